/* The flight recorder, against a plain recorder that was given the same calls. */
#include "support/playtest.h"
#include "support/runs.h"
#include "support/unit.h"
#include "tool/base/base.h"
#include "tool/run/run.h"
#include "tool/trace/trace.h"

#include <stdlib.h>

typedef struct rig {
    playtest game;
    text whole, dump;
    char *recorder_bytes, *flight_bytes;
} rig;

/* The flight's bytes are misaligned and dirty, and end where the sanitizer would notice. */
static void rig_open(rig *rig, uint64_t seed, size_t history)
{
    ie_recorder_options options = playtest_options();
    size_t size = ie_flight_size(&options, history), skew = seed % 7;
    *rig = (struct rig){.game = {.seed = seed, .unruly = seed % 2}};
    rig->flight_bytes = memset(allocate(size + skew, 1), 0xa5, size + skew);
    rig->game.flight = ie_flight_init(rig->flight_bytes + skew, size, &options);
    assert_non_null(rig->game.flight);
    options.sink = text_sink;
    options.user = &rig->whole;
    rig->recorder_bytes = allocate(ie_recorder_size(&options), 1);
    rig->game.recorder =
        ie_recorder_init(rig->recorder_bytes, ie_recorder_size(&options), &options);
}

static const char *dumped(rig *rig)
{
    rig->dump.size = 0;
    assert_int_equal(ie_flight_dump(rig->game.flight, text_sink, &rig->dump), IE_OK);
    return text_string(&rig->dump);
}

static void rig_close(rig *rig)
{
    text_free(&rig->whole);
    text_free(&rig->dump);
    free(rig->recorder_bytes);
    free(rig->flight_bytes);
}

/* Each step and mark in full, as the kernel works it out again. Returns how many steps. */
static size_t spell_in_full(const text *trace, text *out)
{
    source *source = source_of_text(trace->bytes, trace->size);
    text problem = {0};
    run_options options = {.step_again = true, .with_rolled_back = true};
    run *run = run_open(source, &options, &problem);
    trace_writer writer = trace_record_text_open(run_catalog(run), IE_DETAIL_FULL, out);
    size_t steps = 0;
    for (const record *record; (record = run_next(run));) {
        steps += record->type == RECORD_STEP;
        if (record->type == RECORD_STEP)
            record->step->origin = IE_MEMORY_CONTINUED;
        if (record->type != RECORD_PROFILE)
            trace_write(&writer, record);
    }
    trace_writer_close(&writer, false);
    run_close(run);
    assert_string_equal(text_string(&problem), "");
    text_free(&problem);
    source_close(source);
    return steps;
}

TEST(with_room_for_everything_a_dump_is_the_plain_recording)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        rig rig;
        rig_open(&rig, seed, 1 << 20);
        assert_int_equal(playtest_run(&rig.game, 300), 0);
        ie_recorder_finish(rig.game.recorder);
        assert_string_equal(dumped(&rig), text_string(&rig.whole));
        rig_close(&rig);
    }
}

TEST(a_full_buffer_replays_as_the_end_of_the_whole_recording)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        rig rig;
        size_t history = 2000 + seed * 997;
        rig_open(&rig, seed, history);
        assert_int_equal(playtest_run(&rig.game, 250), 0);
        ie_recorder_finish(rig.game.recorder);
        dumped(&rig);
        text whole = {0}, last = {0};
        size_t kept = spell_in_full(&rig.dump, &last);
        assert_int_equal(spell_in_full(&rig.whole, &whole), 250);
        assert_in_range(kept, history / 1000 - 1, history / 200);
        assert_string_equal(text_string(&last), text_string(&whole) + whole.size - last.size);
        text_free(&whole);
        text_free(&last);
        rig_close(&rig);
    }
}

TEST(a_target_that_is_gone_keeps_the_name_that_it_was_chosen_under)
{
    rig rig;
    rig_open(&rig, 0, 700);
    ie_profile profile = ie_profile_default();
    ie_candidate thief = {.id = 9};
    ie_inputs inputs = {.candidates = &thief, .count = 1};
    ie_memory memory = {0};
    ie_step_record step = {.profile = &(ie_named_profile){.profile = &profile},
                           .inputs = &inputs,
                           .names = (const char *[]){"Thief"},
                           .before = &memory,
                           .decision = &(ie_decision){.selected = thief.id}};
    for (; inputs.now_ms < 50; inputs.now_ms++, inputs.count = 0) {
        assert_int_equal(ie_flight_step(rig.game.flight, &step), IE_OK);
        memory = (ie_memory){thief.id, .last_step_ms = inputs.now_ms, .has_stepped = true};
    }
    assert_null(strstr(dumped(&rig), "\"type\":\"input\""));
    assert_non_null(strstr(dumped(&rig), "\"target\":\"Thief\",\"last_step_ms\""));
    rig_close(&rig);
}

static bool refuse(void *calls, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    ++*(int *)calls;
    return false;
}

TEST(dumping_uses_nothing_up_even_when_the_sink_fails)
{
    rig quiet, busy;
    rig_open(&quiet, 2, 50000);
    rig_open(&busy, 2, 50000);
    playtest_run(&quiet.game, 400);
    for (int i = 0; i < 4; i++) {
        int calls = 0;
        playtest_run(&busy.game, 100);
        dumped(&busy);
        assert_int_equal(ie_flight_dump(busy.game.flight, refuse, &calls), IE_SINK_FAILED);
        assert_int_equal(calls, 1);
    }
    assert_string_equal(dumped(&busy), dumped(&quiet));
    rig_close(&quiet);
    rig_close(&busy);
}

static ie_status give_profile(rig *rig, const char *name, int64_t dwell_ms)
{
    ie_profile profile = ie_profile_default();
    profile.min_dwell_ms = dwell_ms;
    return ie_flight_profile(rig->game.flight, &(ie_named_profile){name, .profile = &profile});
}

TEST(of_the_profiles_that_fall_out_only_the_latest_of_each_name_is_kept)
{
    rig rig;
    rig_open(&rig, 0, 700);
    assert_int_equal(give_profile(&rig, "still", 7), IE_OK);
    for (int64_t ms = 1; ms <= 500; ms++)
        assert_int_equal(give_profile(&rig, "slider", 1000 + ms), IE_OK);
    for (int64_t ms = 0; ms < 200; ms++)
        assert_int_equal(ie_flight_mark(rig.game.flight, ms, "tick"), IE_OK);
    const char *trace = dumped(&rig);
    assert_non_null(strstr(trace, "\"min_dwell_ms\":7,"));
    assert_non_null(strstr(trace, "\"min_dwell_ms\":1500,"));
    assert_null(strstr(trace, "\"min_dwell_ms\":14"));
    assert_null(strstr(trace, "\"t_ms\":0,"));
    assert_non_null(strstr(trace, "\"t_ms\":199,"));
    rig_close(&rig);
}

TEST(what_could_never_fit_is_refused_and_costs_nothing)
{
    rig rig;
    char long_text[600] = {0};
    rig_open(&rig, 0, 700);
    give_profile(&rig, "calm", 7);
    ie_flight_mark(rig.game.flight, 1, "early");
    char *before = duplicate(dumped(&rig));
    memset(long_text, 'x', sizeof long_text - 1);
    assert_int_equal(ie_flight_mark(rig.game.flight, 2, long_text), IE_INSUFFICIENT_CAPACITY);
    assert_string_equal(dumped(&rig), before);
    free(before);
    rig_close(&rig);
}

TEST(there_is_a_limit_to_the_names_of_profiles_but_not_to_retuning)
{
    rig rig;
    char name[16];
    rig_open(&rig, 0, 1 << 20);
    for (int i = 0; i <= IE_FLIGHT_MAX_PROFILES; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_int_equal(give_profile(&rig, name, 0),
                         i < IE_FLIGHT_MAX_PROFILES ? IE_OK : IE_INSUFFICIENT_CAPACITY);
    }
    assert_int_equal(give_profile(&rig, "0", 5), IE_OK);
    rig_close(&rig);
}

TEST(bad_arguments_are_refused)
{
    rig rig;
    rig_open(&rig, 0, 5000);
    ie_flight *flight = rig.game.flight;
    ie_profile profile = ie_profile_default();
    ie_named_profile named = {.profile = &profile};
    ie_inputs inputs = {.count = PROPS + 1};
    ie_memory memory = {0};
    ie_step_record step = {.profile = &named, .inputs = &inputs, .before = &memory};
    assert_int_equal(ie_flight_step(flight, &step), IE_INVALID_ARGUMENT);
    step.status = IE_INVALID_PROFILE;
    assert_int_equal(ie_flight_step(flight, &step), IE_INSUFFICIENT_CAPACITY);
    inputs.count = 0;
    assert_int_equal(ie_flight_step(flight, &step), IE_OK);
    step.observer = PLAYERS;
    assert_int_equal(ie_flight_step(flight, &step), IE_INSUFFICIENT_CAPACITY);
    assert_int_equal(ie_flight_mark(flight, 0, NULL), IE_INVALID_ARGUMENT);
    assert_int_equal(ie_flight_profile(flight, &(ie_named_profile){0}), IE_INVALID_ARGUMENT);
    assert_int_equal(ie_flight_dump(flight, NULL, NULL), IE_INVALID_ARGUMENT);

    ie_recorder_options options = playtest_options();
    assert_null(ie_flight_init(rig.flight_bytes, ie_flight_size(&options, 0), &options));
    assert_null(ie_flight_init(NULL, SIZE_MAX, &options));
    assert_int_equal(ie_flight_size(&options, SIZE_MAX), 0);
    options.detail = IE_DETAIL_FULL;
    assert_int_equal(ie_flight_size(&options, 1000), 0);
    rig_close(&rig);
}

TEST(a_slot_that_passes_to_another_name_starts_afresh)
{
    rig rig;
    rig_open(&rig, 0, 4000);
    ie_profile profile = ie_profile_default();
    ie_candidate thief = {.id = 9};
    ie_memory memory = {0};
    ie_step_record step = {.observer_name = "Ann",
                           .profile = &(ie_named_profile){.profile = &profile},
                           .inputs = &(ie_inputs){.candidates = &thief, .count = 1},
                           .names = (const char *[]){"Thief"},
                           .before = &memory,
                           .decision = &(ie_decision){.selected = thief.id}};
    assert_int_equal(ie_flight_step(rig.game.flight, &step), IE_OK);
    step.observer_name = "Bob";
    memory = (ie_memory){thief.id, .has_stepped = true};
    assert_int_equal(ie_flight_step(rig.game.flight, &step), IE_OK);
    const char *bob = strstr(dumped(&rig), "\"observer\":\"Bob\",\"target\":\"Thief\"");
    assert_non_null(bob);
    assert_non_null(strstr(bob, "\"profile\":\"default\""));
    assert_non_null(strstr(bob, "{\"type\":\"input\",\"id\":\"9\",\"name\":\"Thief\""));
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_room_for_everything_a_dump_is_the_plain_recording),
        cmocka_unit_test(a_full_buffer_replays_as_the_end_of_the_whole_recording),
        cmocka_unit_test(a_target_that_is_gone_keeps_the_name_that_it_was_chosen_under),
        cmocka_unit_test(dumping_uses_nothing_up_even_when_the_sink_fails),
        cmocka_unit_test(of_the_profiles_that_fall_out_only_the_latest_of_each_name_is_kept),
        cmocka_unit_test(what_could_never_fit_is_refused_and_costs_nothing),
        cmocka_unit_test(there_is_a_limit_to_the_names_of_profiles_but_not_to_retuning),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_slot_that_passes_to_another_name_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
