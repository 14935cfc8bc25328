/* What a game's recorder writes. */
#include "support/unit.h"

#include "support/recordings.h"

#include <stdlib.h>

/* One guard, and two things with no position that score 0.6 and 0.5. */
typedef struct game {
    taping tape;
    ie_prepared prepared;
    ie_named_profile profile;
    ie_candidate candidates[2];
    const char *names[2];
    ie_inputs inputs;
    ie_memory memory;
} game;

static void game_begin_with_slots(game *g, ie_detail detail, size_t slots)
{
    ie_profile profile = ie_profile_default();
    profile.attraction_weight = profile.affinity_weight = 0;
    *g = (game){.profile.profile = &g->prepared.profile,
                .names = {"Fox", "Crow"},
                .inputs = {&g->prepared, g->candidates, 2, .observer = ie_observer_default()}};
    ie_prepare(&profile, &g->prepared);
    for (size_t i = 0; i < 2; i++) {
        g->candidates[i] = ie_candidate_default();
        g->candidates[i].id = 20 - 10 * i;
        g->candidates[i].kind = IE_NON_SPATIAL;
    }
    g->candidates[0].salience = 0.6f;
    taping_begin(&g->tape, detail, slots, 2);
    ie_record_profile(g->tape.recorder, &g->profile);
}

static void game_begin(game *g, ie_detail detail)
{
    game_begin_with_slots(g, detail, 1);
}

static ie_status step_at(game *g, int64_t now_ms)
{
    g->inputs.now_ms = now_ms;
    return taping_step(&g->tape,
                       (ie_step_record){0, "Guard", &g->profile, &g->inputs, .names = g->names},
                       &g->memory);
}

/* The trace has these pieces in this order, and passes the audit. */
#define assert_wrote(g, ...) assert_pieces(g, (const char *const[]){__VA_ARGS__, NULL})
static void assert_pieces(game *g, const char *const *pieces)
{
    text trace = taping_end(&g->tape);
    for (const char *at = trace.bytes; at && *pieces; pieces++) {
        if (!(at = strstr(at, *pieces)))
            fail_msg("no %s in\n%s", *pieces, trace.bytes);
    }
    outcome audited = audit_of(&trace, SIZE_MAX);
    assert_false(audited.refused);
    assert_string_equal(audited.first_message, "");
    text_free(&trace);
}

TEST(changes_holds_only_the_changes_and_counts_the_rest)
{
    game g;
    game_begin(&g, IE_DETAIL_CHANGES);
    step_at(&g, 0);
    step_at(&g, 100);
    assert_wrote(&g,
                 "{\"type\":\"header\",\"format\":\"interest-trace\",\"version\":1,"
                 "\"name\":\"Recording\",\"detail\":\"changes\"}\n"
                 "{\"type\":\"step\",\"t_ms\":0,\"observer\":\"Guard\",\"decision\":\"Acquire\","
                 "\"reason\":\"HighestScore\",\"target\":\"Fox\",\"previous\":null}\n"
                 "{\"type\":\"end\",\"steps\":2,\"changes\":1}\n");
}

TEST(full_lists_candidates_by_id_and_quotes_what_is_not_finite)
{
    game g;
    game_begin(&g, IE_DETAIL_FULL);
    g.candidates[1].attraction = NAN;
    g.candidates[1].salience = -INFINITY;
    g.candidates[1].tags = 0x23;
    step_at(&g, 0);
    assert_wrote(
        &g, "\"name\":\"Crow\",\"id\":\"10\"",
        "\"tags\":[\"5\",\"animal\",\"person\"],\"attraction\":\"NaN\",\"salience\":\"-Infinity\"",
        "\"eligibility\":\"InvalidValue\"", "\"name\":\"Fox\",\"id\":\"20\"", "\"score\":0.6}");
}

TEST(inputs_holds_only_what_changed)
{
    game g;
    game_begin(&g, IE_DETAIL_INPUTS);
    step_at(&g, 0);
    step_at(&g, 100);
    g.candidates[0].salience = 0.7f;
    g.inputs.count = 1;
    step_at(&g, 200);
    assert_wrote(&g, "\"t_ms\":100", "\"previous\":\"Fox\"}\n{\"type\":\"step\",\"t_ms\":200",
                 "\"gone\":[\"10\"],\"changed\":1}\n"
                 "{\"type\":\"input\",\"id\":\"20\",\"salience\":0.7}\n{\"type\":\"end\"");
}

TEST(names_are_escaped_mended_and_cut_between_characters)
{
    char longest[300];
    memset(longest, 'x', sizeof longest);
    memcpy(longest + IE_MAX_NAME - 1, "\xc3\xa9", 3);
    game g;
    game_begin(&g, IE_DETAIL_FULL);
    g.names[0] = "a\"b\\c\n\x1b\xc2\x9b\xff\xc3\xa9";
    g.names[1] = longest;
    step_at(&g, 0);
    g.names[1] = NULL;
    step_at(&g, 100);
    assert_wrote(&g, "\"target\":\"a\\\"b\\\\c\\u000a\\u001b\\u009b\xef\xbf\xbd\xc3\xa9\"",
                 "xx\",\"id\":\"10\"", "\"name\":\"10\",\"id\":\"10\"");
}

TEST(namesakes_are_told_apart_by_id)
{
    for (ie_detail detail = IE_DETAIL_CHANGES; detail <= IE_DETAIL_FULL; detail++) {
        game g;
        game_begin(&g, detail);
        g.names[0] = "10"; /* which is what the other goes by */
        g.names[1] = NULL;
        step_at(&g, 0);
        g.candidates[1].salience = 1;
        step_at(&g, 100);
        assert_wrote(
            &g,
            "\"target\":\"10\",\"target_id\":\"10\",\"previous\":\"10\",\"previous_id\":\"20\"");
    }
}

TEST(a_target_keeps_its_name_once_the_game_has_destroyed_it)
{
    game g;
    game_begin(&g, IE_DETAIL_STEPS);
    step_at(&g, 0);
    g.inputs.count = 0;
    step_at(&g, 100);
    assert_wrote(&g, "\"reason\":\"CurrentInvalid\",\"target\":null,\"previous\":\"Fox\"");
}

TEST(after_a_reset_a_target_is_chosen_under_its_new_name)
{
    game g;
    game_begin(&g, IE_DETAIL_FULL);
    step_at(&g, 0);
    g.memory = (ie_memory){0};
    g.names[0] = "Vixen";
    step_at(&g, 100);
    assert_wrote(&g, "{\"type\":\"reset\",\"t_ms\":100,\"observer\":\"Guard\"}\n",
                 "\"target\":\"Vixen\"");
}

TEST(a_rollback_or_another_memory_is_written_out)
{
    game g;
    game_begin(&g, IE_DETAIL_FULL);
    step_at(&g, 0);
    ie_memory saved = g.memory;
    step_at(&g, 100);
    step_at(&g, 200);
    g.memory = saved;
    step_at(&g, 100);
    g.memory.chosen_ms = 50;
    step_at(&g, 200);
    assert_wrote(
        &g,
        "{\"type\":\"memory\",\"t_ms\":100,\"observer\":\"Guard\",\"target\":\"Fox\","
        "\"last_step_ms\":0,\"target_id\":\"20\",\"chosen_ms\":0,\"raw\":0.6,\"score\":0.6}\n",
        "\"chosen_ms\":50", "\"others\":2}");
}

TEST(a_failed_step_is_recorded_and_the_next_goes_on)
{
    game g;
    game_begin(&g, IE_DETAIL_STEPS);
    step_at(&g, 100);
    step_at(&g, 50);
    step_at(&g, 200);
    assert_wrote(&g, "\"status\":\"TimeWentBackwards\"", "\"decision\":\"Keep\"",
                 "\"steps\":2,\"changes\":1,\"others\":1}");
}

TEST(a_step_beyond_the_limits_is_left_out_and_the_trace_stays_valid)
{
    game g;
    game_begin(&g, IE_DETAIL_FULL);
    ie_step_record record = {1, "Other", &g.profile, .inputs = &g.inputs};
    assert_int_equal(ie_record_step(g.tape.recorder, &record), IE_INVALID_ARGUMENT);
    assert_int_equal(taping_step(&g.tape, record, &g.memory), IE_INSUFFICIENT_CAPACITY);
    assert_int_equal(ie_record_mark(g.tape.recorder, 0, NULL), IE_INVALID_ARGUMENT);
    assert_int_equal(step_at(&g, 100), IE_OK);
    assert_wrote(&g, "\"type\":\"memory\"", "\"steps\":1,");
}

static bool fail_second_write(void *calls, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return ++*(int *)calls < 2;
}

TEST(a_failed_sink_is_reported_from_then_on_and_never_called_again)
{
    int calls = 0, recorded = 0;
    game g;
    game_begin(&g, IE_DETAIL_FULL);
    ie_recorder_options options = g.tape.recorder->options;
    options.sink = fail_second_write;
    options.user = &calls;
    size_t size = ie_recorder_size(&options);
    assert_null(ie_recorder_init(g.tape.bytes, size - 1, &options));
    g.tape.recorder = ie_recorder_init(g.tape.bytes, size, &options);
    for (int64_t now_ms = 0; now_ms < 40; now_ms++) {
        recorded += step_at(&g, now_ms) == IE_OK;
        assert_int_equal(recorded == now_ms + 1, calls < 2);
    }
    assert_int_equal(ie_record_mark(g.tape.recorder, 0, "late"), IE_SINK_FAILED);
    assert_int_equal(ie_recorder_finish(g.tape.recorder), IE_SINK_FAILED);
    assert_int_equal(calls, 2);
    free(g.tape.bytes);
}

TEST(a_slot_may_pass_to_another_name_and_a_name_to_another_slot)
{
    static const struct {
        size_t slot, who, candidates;
        bool is_reset;
    } turns[] = {
        {0, 0, 2, false}, {0, 0, 2, false}, /* Ann */
        {0, 1, 2, false}, {0, 1, 2, false}, /* Bob takes her slot */
        {1, 0, 1, true},                    /* she is back in another, afresh */
        {2, 1, 1, false}, {0, 1, 2, false}, /* he moves with his memory, and back */
        {0, 0, 2, false},
    };
    static const char *const people[] = {"Ann", "Bob"};
    for (ie_detail detail = IE_DETAIL_CHANGES; detail <= IE_DETAIL_FULL; detail++) {
        game g;
        ie_memory memories[2] = {0};
        game_begin_with_slots(&g, detail, 3);
        for (size_t i = 0; i < LENGTH_OF(turns); i++) {
            ie_memory *memory = &memories[turns[i].who];
            ie_step_record step = {turns[i].slot, people[turns[i].who], &g.profile, &g.inputs,
                                   .names = g.names};
            g.inputs.now_ms = 100 * (int64_t)i;
            g.inputs.count = turns[i].candidates;
            if (turns[i].is_reset)
                *memory = (ie_memory){0};
            assert_int_equal(taping_step(&g.tape, step, memory), IE_OK);
        }
        assert_wrote(&g, "\"reset\",\"t_ms\":400,\"observer\":\"Ann\"",
                     detail == IE_DETAIL_INPUTS ? "\"afresh\":true,\"changed\":1}" : "",
                     "\"memory\",\"t_ms\":500,\"observer\":\"Bob\",\"target\":\"Fox\"",
                     "\"memory\",\"t_ms\":600,\"observer\":\"Bob\",\"target\":\"Fox\"");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_holds_only_the_changes_and_counts_the_rest),
        cmocka_unit_test(full_lists_candidates_by_id_and_quotes_what_is_not_finite),
        cmocka_unit_test(inputs_holds_only_what_changed),
        cmocka_unit_test(names_are_escaped_mended_and_cut_between_characters),
        cmocka_unit_test(namesakes_are_told_apart_by_id),
        cmocka_unit_test(a_target_keeps_its_name_once_the_game_has_destroyed_it),
        cmocka_unit_test(after_a_reset_a_target_is_chosen_under_its_new_name),
        cmocka_unit_test(a_rollback_or_another_memory_is_written_out),
        cmocka_unit_test(a_failed_step_is_recorded_and_the_next_goes_on),
        cmocka_unit_test(a_step_beyond_the_limits_is_left_out_and_the_trace_stays_valid),
        cmocka_unit_test(a_failed_sink_is_reported_from_then_on_and_never_called_again),
        cmocka_unit_test(a_slot_may_pass_to_another_name_and_a_name_to_another_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
