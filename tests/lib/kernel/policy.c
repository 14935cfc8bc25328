/* Each row of the policy table, on both sides of its boundaries. */
#include "support/one_observer.h"
#include "support/unit.h"

static kernel_rig rig;

/* Candidate 1 becomes the target at the given time. */
static void hold_first(int64_t now_ms, int64_t min_dwell_ms)
{
    rig_start_policy(&rig, 2);
    rig.profile.min_dwell_ms = min_dwell_ms;
    assert_step(&rig, now_ms, 0.75f, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
}

TEST(with_nobody_eligible_nothing_is_chosen)
{
    rig_start_policy(&rig, 0);
    assert_step(&rig, 0, 1, 1, IE_NONE, 0, IE_NO_ELIGIBLE_CANDIDATE);
    rig_start_policy(&rig, 1);
    rig.candidates[0].enabled = false;
    assert_step(&rig, 0, 1, 1, IE_NONE, 0, IE_NO_ELIGIBLE_CANDIDATE);
    assert_int_equal(rig.trace.leader, 0);
}

TEST(a_score_of_zero_is_still_eligible)
{
    rig_start_policy(&rig, 2);
    assert_step(&rig, 0, 0, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    assert_int_equal(rig.trace.leader, 1);
}

TEST(a_score_equal_to_acquire_is_enough)
{
    rig_start_policy(&rig, 2);
    assert_step(&rig, 0, 0.25f, just_below(0.5f), IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    assert_exactly(rig.decision.score, 0);
    assert_step(&rig, 7, 0.25f, 0.5f, IE_ACQUIRE, 2, IE_HIGHEST_SCORE);
    assert_exactly(rig.decision.raw, 0.5);
    assert_exactly(rig.decision.score, 0.5);
    assert_int_equal(rig.memory.chosen_ms, 7);
}

TEST(the_lower_id_wins_a_tie)
{
    rig_start_policy(&rig, 2);
    rig.candidates[0].id = UINT64_MAX;
    assert_step(&rig, 0, 0.75f, 0.75f, IE_ACQUIRE, 2, IE_HIGHEST_SCORE);
}

TEST(an_absent_target_gives_way_even_during_dwell)
{
    hold_first(0, 1000);
    rig.candidates[0].id = 9;
    assert_step(&rig, 1, 0, 0.5f, IE_SWITCH, 2, IE_CURRENT_INVALID);
    assert_int_equal(rig.decision.previous, 1);
    assert_false(rig.trace.current_present);
}

TEST(an_ineligible_target_is_cleared_when_nobody_qualifies)
{
    hold_first(5, 1000);
    rig.candidates[0].perception = 0;
    assert_step(&rig, 6, 1, just_below(0.5f), IE_CLEAR, 0, IE_CURRENT_INVALID);
    assert_true(rig.trace.current_present);
    assert_false(rig.trace.current_eligible);
    assert_int_equal(rig.trace.current_eligibility, IE_NOT_PERCEIVED);
    assert_int_equal(rig.memory.chosen_ms, 0);
    assert_exactly(rig.decision.score, 0);
}

TEST(a_target_whose_id_is_repeated_is_invalid)
{
    hold_first(0, 0);
    rig.candidates[1].id = 1;
    assert_step(&rig, 1, 1, 1, IE_CLEAR, 0, IE_CURRENT_INVALID);
    assert_int_equal(rig.trace.current_eligibility, IE_DUPLICATE_ID);
}

TEST(a_target_is_kept_down_to_release)
{
    hold_first(0, 0);
    assert_step(&rig, 1, 0.5f, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 2, just_below(0.5f), 0, IE_KEEP, 1, IE_ABOVE_RELEASE_THRESHOLD);
    assert_step(&rig, 3, 0.25f, 0, IE_KEEP, 1, IE_ABOVE_RELEASE_THRESHOLD);
    assert_int_equal(rig.memory.chosen_ms, 0);
    assert_step(&rig, 4, just_below(0.25f), 0.4f, IE_CLEAR, 0, IE_BELOW_RELEASE_THRESHOLD);
}

TEST(a_target_below_release_gives_way_without_a_margin)
{
    hold_first(0, 0);
    rig.profile.switch_margin = rig.profile.override_margin = 1;
    assert_step(&rig, 1, 0.2f, 0.5f, IE_SWITCH, 2, IE_BELOW_RELEASE_THRESHOLD);
}

TEST(a_lead_equal_to_the_margin_is_enough)
{
    hold_first(0, 0);
    assert_step(&rig, 1, 0.5f, just_below(0.625f), IE_KEEP, 1, IE_INSUFFICIENT_ADVANTAGE);
    assert_step(&rig, 2, 0.5f, 0.625f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
    assert_int_equal(rig.memory.chosen_ms, 2);
}

TEST(a_lead_is_taken_in_double)
{
    /* 0.75 - (0.125 + 2^-26) rounds to 0.625 as a float, but is less. */
    hold_first(0, 0);
    rig.profile.release = 0.125f;
    rig.profile.switch_margin = rig.profile.override_margin = 0.625f;
    assert_step(&rig, 1, just_above(0.125f), 0.75f, IE_KEEP, 1, IE_INSUFFICIENT_ADVANTAGE);
}

TEST(a_leader_below_acquire_displaces_nobody)
{
    hold_first(0, 0);
    assert_step(&rig, 1, 0.25f, just_below(0.5f), IE_KEEP, 1, IE_INSUFFICIENT_ADVANTAGE);
}

TEST(a_tied_target_leads_only_with_the_lower_id)
{
    hold_first(0, 0);
    assert_step(&rig, 1, 0.75f, 0.75f, IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 2, 0.5f, 0.75f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
    assert_step(&rig, 3, 0.75f, 0.75f, IE_KEEP, 2, IE_INSUFFICIENT_ADVANTAGE);
}

TEST(dwell_ends_at_exactly_min_dwell)
{
    hold_first(100, 1000);
    assert_step(&rig, 1099, 0.5f, 0.75f, IE_KEEP, 1, IE_MINIMUM_DWELL);
    assert_int_equal(rig.trace.dwell_left_ms, 1);
    assert_step(&rig, 1100, 0.5f, 0.75f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
    assert_int_equal(rig.trace.dwell_left_ms, 0);
}

TEST(dwell_holds_a_target_below_release)
{
    hold_first(0, 1000);
    assert_step(&rig, 1, 0, just_below(0.5f), IE_KEEP, 1, IE_MINIMUM_DWELL);
    assert_step(&rig, 2, 0.2f, 0.5f, IE_KEEP, 1, IE_MINIMUM_DWELL);
}

TEST(a_lead_equal_to_the_override_margin_breaks_dwell)
{
    hold_first(0, 1000);
    assert_step(&rig, 1, 0.5f, just_below(0.875f), IE_KEEP, 1, IE_MINIMUM_DWELL);
    assert_step(&rig, 2, 0.5f, 0.875f, IE_SWITCH, 2, IE_DWELL_OVERRIDE);
    assert_step(&rig, 3, 0.75f, 0.5f, IE_KEEP, 2, IE_MINIMUM_DWELL);
    assert_int_equal(rig.trace.dwell_left_ms, 999);
}

TEST(a_dwell_that_starts_in_the_future_is_over)
{
    hold_first(0, 1000);
    rig.memory.chosen_ms = 500;
    assert_step(&rig, 1, 0.5f, 0.75f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
}

TEST(dwell_works_at_the_ends_of_int64)
{
    hold_first(INT64_MIN, INT64_MAX);
    assert_step(&rig, -2, 0.5f, 0.75f, IE_KEEP, 1, IE_MINIMUM_DWELL);
    assert_int_equal(rig.trace.dwell_left_ms, 1);
    assert_step(&rig, INT64_MAX, 0.5f, 0.75f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
    assert_step(&rig, INT64_MAX, 0.75f, 0.5f, IE_KEEP, 2, IE_MINIMUM_DWELL);
}

TEST(the_trace_names_the_leader_and_the_challenger)
{
    hold_first(0, 0);
    rig_add(&rig, IE_NON_SPATIAL)->attraction = 0.375f;
    assert_step(&rig, 1, 0.75f, 0.25f, IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_int_equal(rig.trace.leader, 1);
    assert_int_equal(rig.trace.challenger, 3);
    assert_exactly(rig.trace.leader_score, 0.75);
    assert_exactly(rig.trace.challenger_score, 0.375);
    assert_exactly(rig.trace.current_score, 0.75);
    assert_true(rig.trace.current_eligible);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_nobody_eligible_nothing_is_chosen),
        cmocka_unit_test(a_score_of_zero_is_still_eligible),
        cmocka_unit_test(a_score_equal_to_acquire_is_enough),
        cmocka_unit_test(the_lower_id_wins_a_tie),
        cmocka_unit_test(an_absent_target_gives_way_even_during_dwell),
        cmocka_unit_test(an_ineligible_target_is_cleared_when_nobody_qualifies),
        cmocka_unit_test(a_target_whose_id_is_repeated_is_invalid),
        cmocka_unit_test(a_target_is_kept_down_to_release),
        cmocka_unit_test(a_target_below_release_gives_way_without_a_margin),
        cmocka_unit_test(a_lead_equal_to_the_margin_is_enough),
        cmocka_unit_test(a_lead_is_taken_in_double),
        cmocka_unit_test(a_leader_below_acquire_displaces_nobody),
        cmocka_unit_test(a_tied_target_leads_only_with_the_lower_id),
        cmocka_unit_test(dwell_ends_at_exactly_min_dwell),
        cmocka_unit_test(dwell_holds_a_target_below_release),
        cmocka_unit_test(a_lead_equal_to_the_override_margin_breaks_dwell),
        cmocka_unit_test(a_dwell_that_starts_in_the_future_is_over),
        cmocka_unit_test(dwell_works_at_the_ends_of_int64),
        cmocka_unit_test(the_trace_names_the_leader_and_the_challenger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
