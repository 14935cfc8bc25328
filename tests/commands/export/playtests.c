/* Awkward recordings become scenarios that decide the same, by a comparison of the test's own. */
#include "support/playtest.h"
#include "support/random.h"
#include "support/unit.h"
#include "tool/options/options.h"
#include "tool/outcomes/outcomes.h"

#include <stdlib.h>
#include <unistd.h>

extern const command export_command;

static char trace_path[] = "/tmp/interest-playtest-XXXXXX";
static char scenario_path[sizeof trace_path + 8];

static void record_playtest(uint64_t seed, bool unruly, size_t steps)
{
    text trace = {0}, problem = {0};
    ie_recorder_options options = playtest_options();
    options.sink = text_sink;
    options.user = &trace;
    size_t size = ie_recorder_size(&options);
    void *bytes = allocate(size, 1);
    playtest game = {seed, unruly, .recorder = ie_recorder_init(bytes, size, &options)};
    assert_int_equal(playtest_run(&game, steps), 0);
    ie_recorder_finish(game.recorder);
    assert_true(write_file(trace_path, trace.bytes, trace.size, &problem));
    text_free(&trace);
    free(bytes);
}

typedef struct outline {
    uint64_t decisions, scores; /* sums of hashes, since observers may come in another order */
    uint64_t reasons, starts_in_mid_stare;
} outline;

static void count_step(outline *outline, const step *step)
{
    const ie_decision *decision = &step->decision;
    uint64_t hash = (uint64_t)step->inputs.now_ms;
    const uint64_t parts[] = {decision->selected, decision->previous, decision->kind,
                              decision->reason};
    for (size_t i = 0; i < LENGTH_OF(parts); i++)
        hash = random_bits(&hash) ^ parts[i];
    outline->decisions += random_bits(&hash);
    outline->scores += random_bits(&hash) * (uint64_t)(decision->score * 0x1p40);
    outline->reasons |= UINT64_C(1) << decision->reason;
    outline->starts_in_mid_stare += step->origin == IE_MEMORY_LOADED && step->before.target;
}

/* A scenario must meet its own expectations too. */
static outline outline_of(const char *path, int64_t from_ms)
{
    outline found = {0};
    text problem = {0};
    source *source = source_open(path, &problem);
    assert_non_null(source);
    judge *judge = source->scenario ? judge_open(source->scenario, 0, NULL) : NULL;
    window shown = {NULL, from_ms, INT64_MAX, 0, 0};
    window_take_one_part(&shown, source, &problem);
    run_options options = {.window = &shown};
    run *run = run_open(source, &options, &problem);
    for (const step *step; (step = run_next_step(run));) {
        if (step->status == IE_OK)
            count_step(&found, step);
        if (judge)
            judge_step(judge, step);
    }
    if (judge) {
        verdicts verdicts = judge_finish(judge);
        assert_true(verdicts.count > 0);
        assert_int_equal(verdicts.failed, 0);
        judge_close(judge);
    }
    assert_true(run_close(run));
    source_close(source);
    text_free(&problem);
    return found;
}

static void export_playtests(bool unruly, bool exact, uint64_t count)
{
    uint64_t reasons = 0, starts_in_mid_stare = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        int from_ms = seed % 4 ? (int)(seed * 37 % 2000) : -9000;
        char from[32];
        snprintf(from, sizeof from, "--from=%dms", from_ms);
        char *words[] = {
            "interest",    (char *)export_command.name, trace_path, "--as=scenario", from, "-o",
            scenario_path, exact ? "--exact" : NULL,    NULL};
        record_playtest(seed + 1000 * (uint64_t)exact, unruly, 160);
        if (interest_main(7 + exact, words) != EXIT_FINE)
            fail_msg("seed %d does not export", (int)seed);
        outline recorded = outline_of(trace_path, from_ms);
        outline exported = outline_of(scenario_path, INT64_MIN);
        assert_int_equal(exported.decisions, recorded.decisions);
        if (exact)
            assert_int_equal(exported.scores, recorded.scores);
        reasons |= recorded.reasons;
        starts_in_mid_stare += recorded.starts_in_mid_stare;
    }
    const ie_reason rare[] = {IE_LOST_GRACE, IE_STARE_LIMIT, IE_HIGHER_PRIORITY, IE_MINIMUM_DWELL};
    for (size_t i = 0; i < LENGTH_OF(rare); i++)
        assert_true(reasons >> rare[i] & 1);
    assert_true(starts_in_mid_stare >= count);
}

TEST(awkward_recordings_export_to_the_same_decisions)
{
    export_playtests(false, false, 30);
}

TEST(so_do_those_that_roll_back_pause_reuse_ids_and_pass_bad_values)
{
    export_playtests(true, false, 30);
}

TEST(an_exact_export_gives_the_same_scores_too)
{
    export_playtests(false, true, 15);
    export_playtests(true, true, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_recordings_export_to_the_same_decisions),
        cmocka_unit_test(so_do_those_that_roll_back_pause_reuse_ids_and_pass_bad_values),
        cmocka_unit_test(an_exact_export_gives_the_same_scores_too),
    };
    close(mkstemp(trace_path));
    snprintf(scenario_path, sizeof scenario_path, "%s.json", trace_path);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    remove(trace_path);
    remove(scenario_path);
    return failed;
}
