/* Follows the audit's advice about mistakes that only a game can make, and no scenario. */
#include "support/unit.h"

#include "support/recordings.h"

#include <interest/map_recorder.h>
#include <stdlib.h>

/* The trace has one warning, with these words in its advice; or with NULL, none. */
static void assert_advice(text trace, const char *words)
{
    playback play;
    playback_open(
        &play, trace.bytes, trace.size,
        (run_options){
            .candidates = true, .as_written = true, .with_damage = true, .with_rolled_back = true});
    assert_non_null(play.run);
    audit_options options = audit_options_default();
    audit *audit = audit_open(&options, run_catalog(play.run)->detail);
    for (const record *record; (record = run_next(play.run));)
        audit_record(audit, record);
    const findings *all = audit_finish(audit).findings;
    assert_int_equal(all->violations.count, 0);
    assert_int_equal(all->warnings.count, words != NULL);
    if (words)
        assert_non_null(strstr(all->warnings.items[0].advice, words));
    audit_close(audit);
    playback_close(&play);
    text_free(&trace);
}

typedef struct game {
    bool bad_profile, small_trace, resets;
    int64_t second_step_ms;
    uint32_t context;
    uint8_t kind;
} game;

static text two_steps_of(game game)
{
    static char room[1 << 12];
    ie_workspace *workspace = ie_workspace_init(room, sizeof room, 1);
    ie_profile profile = ie_profile_default();
    ie_named_profile named = {.profile = &profile};
    ie_candidate candidate = ie_candidate_default();
    ie_prepared prepared;
    ie_memory memory = {0};
    taping tape;
    candidate.id = 1;
    candidate.kind = game.kind;
    candidate.salience = 1;
    profile.release = game.bad_profile ? 1 : profile.release;
    ie_prepare(&profile, &prepared);
    taping_begin(&tape, IE_DETAIL_FULL, 1, 1);
    ie_record_profile(tape.recorder, &named);
    for (int i = 0; i < 2; i++) {
        ie_inputs inputs = {&prepared, &candidate, 1, .now_ms = i * game.second_step_ms,
                            .observer = ie_observer_default()};
        ie_values values;
        ie_trace trace = {.values = &values, .capacity = !game.small_trace};
        ie_decision decision = {0};
        inputs.observer.context = game.context;
        memory = game.resets ? (ie_memory){0} : memory;
        ie_memory before = memory;
        ie_step_record record = {.profile = &named,
                                 .inputs = &inputs,
                                 .before = &before,
                                 .decision = &decision,
                                 .trace = &trace};
        record.status = ie_step(workspace, &inputs, &memory, &decision, &trace);
        assert_int_equal(ie_record_step(tape.recorder, &record), IE_OK);
    }
    return taping_end(&tape);
}

TEST(each_mistake_in_a_step_has_its_own_cure)
{
    assert_advice(two_steps_of((game){.bad_profile = true}), "ie_profile_problem()");
    assert_advice(two_steps_of((game){.small_trace = true}), "the trace larger");
    assert_advice(two_steps_of((game){.context = 1}), "a context that exists");
    assert_advice(two_steps_of((game){.kind = 9}), "pass the kind");
    assert_advice(two_steps_of((game){0}), NULL);
    assert_advice(two_steps_of((game){.second_step_ms = -5}), "reset or restore");
    assert_advice(two_steps_of((game){.second_step_ms = -5, .resets = true}), NULL);
}

/* On a map with room for `room` of each thing, where agent 1 has visited and claimed point 1. */
static text map_after(uint32_t room, ie_map_change first, ie_map_change second)
{
    ie_map_change changes[] = {{.operation = IE_MAP_ADD, .point = 1},
                               {.operation = IE_MAP_VISIT, .point = 1, .agent = 1},
                               {.operation = IE_MAP_CLAIM, .point = 1, .agent = 1},
                               first,
                               second};
    ie_map_counts capacity = {room, room, .claims = room};
    size_t size = ie_map_size(&capacity);
    void *bytes = allocate(size, 1);
    ie_map *map = ie_map_init(bytes, size, &capacity, NULL);
    ie_named_map named = {.map = map};
    taping tape;
    taping_begin(&tape, IE_DETAIL_FULL, 1, 1);
    ie_record_map(tape.recorder, &named, 0);
    for (size_t i = 0; i < LENGTH_OF(changes); i++) {
        ie_map_apply(map, &changes[i]);
        ie_record_map_change(tape.recorder, &named, &changes[i]);
    }
    free(bytes);
    return taping_end(&tape);
}

TEST(each_refused_change_has_its_own_cure)
{
    const ie_map_change nothing = {.operation = IE_MAP_BUMP, .point = 1},
                        add = {.operation = IE_MAP_ADD, .point = 2},
                        visit = {.operation = IE_MAP_VISIT, .point = 1, .agent = 2},
                        forget = {.operation = IE_MAP_FORGET_VISITS, .before_ms = 1},
                        claim_held = {.operation = IE_MAP_CLAIM, .point = 1, .agent = 2},
                        claim_new = {.operation = IE_MAP_CLAIM, .point = 2, .agent = 2},
                        late = {.operation = IE_MAP_BUMP, .point = 1, .now_ms = 5},
                        negative = {.operation = IE_MAP_SET, .point = 1, .amount = -1},
                        zero = {.operation = IE_MAP_SET, .point = 1};
    assert_advice(map_after(1, nothing, add), "make the map larger");
    assert_advice(map_after(2, nothing, add), NULL);
    assert_advice(map_after(1, nothing, visit), "forget old visits");
    assert_advice(map_after(1, forget, visit), NULL);
    assert_advice(map_after(2, nothing, claim_new), "add the point first");
    assert_advice(map_after(2, add, claim_held), "no other agent holds");
    assert_advice(map_after(2, add, claim_new), NULL);
    assert_advice(map_after(2, late, nothing), "no earlier than");
    assert_advice(map_after(2, late, late), NULL);
    assert_advice(map_after(2, nothing, negative), "a strength of 0 or more");
    assert_advice(map_after(2, nothing, zero), NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_in_a_step_has_its_own_cure),
        cmocka_unit_test(each_refused_change_has_its_own_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
