/* The published figures of the showcase, and what the golden files cover between them. */
#include "support/runs.h"
#include "support/unit.h"
#include "tool/base/base.h"

#include <stdlib.h>

typedef struct expected_change {
    int64_t ms;
    ie_decision_kind kind;
    const char *target;
} expected_change;

static played *play_file(const char *path, const char *const *profile, double hz)
{
    played *p = allocate(1, sizeof *p);
    p->source = source_open(path, &p->problem);
    assert_non_null(p->source);
    p->run = run_open(p->source,
                      &(run_options){{{profile, profile != NULL}, .hz = hz}, .candidates = true},
                      &p->problem);
    assert_non_null(p->run);
    return p;
}

static const char *const stable = "stable", *const greedy = "greedy";

static played *showcase(const char *const *profile)
{
    return play_file("scenarios/showcase.json", profile, 0);
}

static const step *next_change(played *p)
{
    const step *step;
    while ((step = run_next_step(p->run)) && !step_is_change(step))
        continue;
    return step;
}

static void assert_changes(played *p, const expected_change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const step *step = next_change(p);
        assert_int_equal(step->inputs.now_ms, changes[i].ms);
        assert_int_equal(step->decision.kind, changes[i].kind);
        assert_true(same_text(step->named.target, changes[i].target));
    }
    assert_null(next_change(p));
    stop(p);
}

TEST(stable_makes_the_published_8_changes)
{
    static const expected_change changes[] = {
        {4000, IE_ACQUIRE, "Performer"}, {13500, IE_CLEAR, NULL},    {17000, IE_ACQUIRE, "Crates"},
        {21800, IE_CLEAR, NULL},         {40000, IE_ACQUIRE, "Fox"}, {42000, IE_SWITCH, "Crows"},
        {47800, IE_CLEAR, NULL},         {52500, IE_ACQUIRE, "Crow"}};
    assert_changes(showcase(NULL), changes, LENGTH_OF(changes));
}

TEST(greedy_makes_the_published_11_changes)
{
    static const expected_change changes[] = {
        {4000, IE_ACQUIRE, "Performer"}, {7600, IE_SWITCH, "Jogger"},
        {9200, IE_SWITCH, "Performer"},  {13500, IE_CLEAR, NULL},
        {17000, IE_ACQUIRE, "Crates"},   {20200, IE_CLEAR, NULL},
        {40000, IE_ACQUIRE, "Fox"},      {42000, IE_SWITCH, "Crows"},
        {46900, IE_CLEAR, NULL},         {52500, IE_ACQUIRE, "Crow"},
        {61600, IE_CLEAR, NULL}};
    assert_changes(showcase(&greedy), changes, LENGTH_OF(changes));
}

static const ie_values *values_of(const step *step, const char *name)
{
    return &step->trace.values[step_find_name(step, name)];
}

#define assert_two_decimals(found, published) assert_near(found, published, 0.005)

TEST(the_scores_are_the_published_ones)
{
    played *p = showcase(&stable);
    const step *step = step_at(p, 8400);
    assert_int_equal(step->decision.reason, IE_INSUFFICIENT_ADVANTAGE);
    assert_two_decimals(values_of(step, "Jogger")->score, 0.63);
    assert_two_decimals(values_of(step, "Performer")->score, 0.56);
    assert_two_decimals(values_of(step, "Crates")->score, 0.07);
    assert_near(step->trace.challenger_score - step->trace.current_score, 0.068, 0.0005);

    const ie_values *crates = values_of(step_at(p, 17000), "Crates");
    assert_two_decimals(crates->angle_gate, 0.18);
    assert_two_decimals(crates->raw, 0.07);
    assert_two_decimals(crates->novelty, 0.80);
    assert_two_decimals(crates->score, 0.87);
    assert_two_decimals(values_of(step_at(p, 25900), "Performer")->affinity, 0.90);
    assert_two_decimals(values_of(step_at(p, 26000), "Performer")->affinity, 0.10);

    double standing_peak = 0;
    while ((step = run_next_step(p->run))->inputs.now_ms < 40000)
        standing_peak = fmax(standing_peak, values_of(step, "Fox")->score);
    assert_two_decimals(standing_peak, 0.49);
    assert_two_decimals(values_of(step, "Fox")->score, 0.53);
    assert_exactly(values_of(step, "Fox")->novelty, 0);

    const ie_values *crows = values_of(step_at(p, 42000), "Crows");
    assert_two_decimals(crows->raw, 0.58);
    assert_two_decimals(crows->novelty, 0.75);
    assert_exactly(crows->score, 1);
    step = step_at(p, 61600);
    assert_int_equal(step->decision.reason, IE_ABOVE_RELEASE_THRESHOLD);
    assert_near(step->decision.score, 0.498, 0.0005);
    stop(p);
}

TEST(the_profiles_differ_on_91_of_666_steps_and_dwell_decides_none)
{
    played *a = showcase(&stable), *b = showcase(&greedy);
    int steps = 0, differing = 0;
    for (const step *first; (first = run_next_step(a->run)); steps++) {
        differing += first->decision.selected != run_next_step(b->run)->decision.selected;
        assert_true(first->profile->prepared.profile.min_dwell_ms > 0);
        assert_true(first->decision.reason != IE_MINIMUM_DWELL &&
                    first->decision.reason != IE_DWELL_OVERRIDE);
    }
    assert_int_equal(steps, 666);
    assert_int_equal(differing, 91);
    stop(a);
    stop(b);
}

TEST(grace_rest_and_priority_make_the_same_changes_at_any_rate)
{
    static const char *const paths[] = {"scenarios/grace.json", "scenarios/stare.json",
                                        "scenarios/priority.json"};
    static const double rates[] = {30, 144, 17};
    for (size_t i = 0; i < LENGTH_OF(paths) * LENGTH_OF(rates); i++) {
        played *usual = play_file(paths[i % 3], NULL, 10),
               *other = play_file(paths[i % 3], NULL, rates[i / 3]);
        for (const step *expected; (expected = next_change(usual));) {
            const step *found = next_change(other);
            assert_int_equal(found->decision.reason, expected->decision.reason);
            assert_int_equal(found->decision.selected, expected->decision.selected);
            assert_near((double)found->inputs.now_ms, (double)expected->inputs.now_ms, 100);
        }
        assert_null(next_change(other));
        stop(usual);
        stop(other);
    }
}

TEST(every_decision_reason_and_eligibility_is_in_some_golden_file)
{
    unsigned kinds = 0, reasons = 0, eligibilities = 0;
    arena arena = {0};
    path_list files = {0};
    text problem = {0};
    assert_true(find_files(&arena, "golden", ".jsonl", &files, &problem));
    EACH (const char *, path, files) {
        played *p = play_file(*path, NULL, 0);
        for (const step *step; (step = run_next_step(p->run));) {
            if (step_is_unwritten(step))
                continue;
            kinds |= (unsigned)(step->status == IE_OK) << step->decision.kind;
            reasons |= (unsigned)(step->status == IE_OK) << step->decision.reason;
            for (size_t i = 0; step->trace.values && i < step->inputs.count; i++)
                eligibilities |= 1u << step->trace.values[i].eligibility;
        }
        stop(p);
    }
    assert_int_equal(kinds, (2u << IE_CLEAR) - 1);
    assert_int_equal(reasons, (2u << IE_REACTING) - 1);
    assert_int_equal(eligibilities, (2u << IE_TAKEN) - 1);
    free(files.items);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stable_makes_the_published_8_changes),
        cmocka_unit_test(greedy_makes_the_published_11_changes),
        cmocka_unit_test(the_scores_are_the_published_ones),
        cmocka_unit_test(the_profiles_differ_on_91_of_666_steps_and_dwell_decides_none),
        cmocka_unit_test(grace_rest_and_priority_make_the_same_changes_at_any_rate),
        cmocka_unit_test(every_decision_reason_and_eligibility_is_in_some_golden_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
