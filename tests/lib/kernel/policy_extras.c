/* Grace, rest and priority. */
#include "support/one_observer.h"
#include "support/unit.h"

static kernel_rig rig;
static ie_candidate *const first = &rig.candidates[0];
static ie_candidate *const second = &rig.candidates[1];

/* The target is seen at x = 1 and, half a second later, at x = 2. Then it hides at x = 9. */
static void see_then_hide(void)
{
    rig_start_policy(&rig, 2);
    rig.profile.lost_grace_ms = 1000;
    rig.profile.full_range = 30;
    first->kind = IE_POINT;
    first->position.x = 1;
    assert_step(&rig, 0, 0.5f, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_exactly(rig.decision.last_velocity.x, 0);
    first->position.x = 2;
    assert_step(&rig, 500, 0.75f, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    first->position.x = 9;
    first->perception = 0;
}

static void assert_last_seen_at_2_moving_at_2(void)
{
    assert_true(rig.decision.lost);
    assert_int_equal(rig.decision.last_seen, 1);
    assert_exactly(rig.decision.last_position.x, 2);
    assert_exactly(rig.decision.last_velocity.x, 2);
}

TEST(grace_runs_from_the_first_step_that_finds_the_target_lost)
{
    see_then_hide();
    assert_step(&rig, 800, 0, 0, IE_KEEP, 1, IE_LOST_GRACE);
    assert_exactly(rig.decision.score, 0.75);
    assert_last_seen_at_2_moving_at_2();
    first->id = 7;
    assert_step(&rig, 1799, 0, 0, IE_KEEP, 1, IE_LOST_GRACE);
    assert_int_equal(rig.trace.grace_left_ms, 1);
    assert_true(rig.trace.current_eligible);
    assert_step(&rig, 1800, 0, 0, IE_CLEAR, 0, IE_CURRENT_INVALID);
    assert_last_seen_at_2_moving_at_2();
}

TEST(a_target_seen_again_gets_its_whole_grace_back)
{
    see_then_hide();
    assert_step(&rig, 600, 1, 0, IE_KEEP, 1, IE_LOST_GRACE);
    first->perception = 1;
    assert_step(&rig, 1500, 1, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_exactly(rig.decision.last_velocity.x, 7);
    first->perception = 0;
    assert_step(&rig, 1700, 1, 0, IE_KEEP, 1, IE_LOST_GRACE);
    assert_int_equal(rig.trace.grace_left_ms, 1000);
}

TEST(a_lost_target_defends_the_score_that_it_last_had)
{
    see_then_hide();
    assert_step(&rig, 600, 0, just_below(0.875f), IE_KEEP, 1, IE_LOST_GRACE);
    assert_step(&rig, 700, 0, 0.875f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
    assert_last_seen_at_2_moving_at_2();
    assert_step(&rig, 800, 0, 0.875f, IE_KEEP, 2, IE_HIGHEST_SCORE);
    assert_int_equal(rig.decision.last_seen, 0);
}

TEST(a_disabled_target_gets_no_grace)
{
    see_then_hide();
    first->enabled = false;
    assert_step(&rig, 600, 1, 0, IE_CLEAR, 0, IE_CURRENT_INVALID);
    assert_false(rig.decision.lost);
}

TEST(two_sightings_at_one_time_give_no_velocity)
{
    see_then_hide();
    first->perception = 1;
    assert_step(&rig, 500, 1, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_exactly(rig.decision.last_position.x, 9);
    assert_exactly(rig.decision.last_velocity.x, 0);
}

/* Candidate 1 is chosen at 0 s and let go at 4 s, to rest for 2 s. */
static void stare_until_the_limit(void)
{
    rig_start_policy(&rig, 2);
    rig.profile.max_stare_ms = 4000;
    rig.profile.look_away_ms = 2000;
    rig.profile.min_dwell_ms = 9000;
    assert_step(&rig, 0, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 3999, 1, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 4000, 1, 0, IE_CLEAR, 0, IE_STARE_LIMIT);
}

TEST(a_target_rests_for_exactly_look_away)
{
    stare_until_the_limit();
    assert_step(&rig, 5999, 1, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    assert_int_equal(rig.values[0].eligibility, IE_RESTING);
    assert_step(&rig, 6000, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 10000, 1, 0.5f, IE_SWITCH, 2, IE_STARE_LIMIT);
}

TEST(only_an_event_after_it_was_let_go_ends_a_rest)
{
    stare_until_the_limit();
    first->event_time_ms = 4001;
    assert_step(&rig, 4001, 1, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    first->event_strength = 1;
    first->event_time_ms = 9000;
    assert_step(&rig, 4002, 1, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    first->event_time_ms = 4000;
    assert_step(&rig, 4003, 1, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    first->event_time_ms = 4001;
    assert_step(&rig, 4004, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
}

TEST(the_latest_four_rest)
{
    static const uint64_t turns[] = {1, 2, 3, 4, 5, 6, 1, 2};
    rig_start_policy(&rig, 6);
    rig.profile.max_stare_ms = 1;
    for (size_t i = 0; i < rig.count; i++)
        rig.candidates[i].attraction = 1;
    for (size_t i = 0; i < LENGTH_OF(turns); i++) {
        rig_step(&rig, (int64_t)i);
        assert_int_equal(rig.decision.selected, turns[i]);
    }
}

TEST(a_higher_priority_takes_over_during_dwell_once_it_qualifies)
{
    rig_start_policy(&rig, 2);
    rig.profile.min_dwell_ms = 1000;
    second->priority = 1;
    assert_step(&rig, 0, 0.9f, just_below(0.5f), IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 1, 0.9f, just_below(0.5f), IE_KEEP, 1, IE_HIGHEST_SCORE);
    assert_int_equal(rig.trace.challenger_priority, 0);
    assert_step(&rig, 2, 0.9f, 0.5f, IE_SWITCH, 2, IE_HIGHER_PRIORITY);
    assert_int_equal(rig.trace.challenger_priority, 1);
}

TEST(a_targets_priority_counts_down_to_release)
{
    rig_start_policy(&rig, 2);
    first->priority = 255;
    second->priority = 254;
    assert_step(&rig, 0, 0.5f, 1, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 1, 0.25f, 1, IE_KEEP, 1, IE_ABOVE_RELEASE_THRESHOLD);
    assert_int_equal(rig.trace.current_priority, 255);
    assert_step(&rig, 2, just_below(0.25f), 1, IE_SWITCH, 2, IE_HIGHER_PRIORITY);
}

TEST(equal_priorities_leave_it_to_the_margin)
{
    rig_start_policy(&rig, 2);
    first->priority = second->priority = 3;
    assert_step(&rig, 0, 0.5f, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 1, 0.5f, 0.6f, IE_KEEP, 1, IE_INSUFFICIENT_ADVANTAGE);
    assert_step(&rig, 2, 0.5f, 0.7f, IE_SWITCH, 2, IE_BETTER_CANDIDATE);
}

TEST(priority_tells_apart_two_that_are_otherwise_alike)
{
    rig_start_policy(&rig, 3);
    /* The third looks best, so that an untraced step meets the other two in order. */
    rig.candidates[2] = (ie_candidate){
        .enabled = true, .perception = 1, .attraction = 1, .priority = 9, .id = 3, .salience = -1};
    second->priority = 1;
    assert_step(&rig, 0, 0.75f, 0.75f, IE_ACQUIRE, 2, IE_HIGHEST_SCORE);
}

TEST(a_lost_target_keeps_its_priority)
{
    see_then_hide();
    first->perception = 1;
    first->priority = 1;
    assert_step(&rig, 600, 0.5f, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    first->perception = 0;
    assert_step(&rig, 700, 0, 1, IE_KEEP, 1, IE_LOST_GRACE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grace_runs_from_the_first_step_that_finds_the_target_lost),
        cmocka_unit_test(a_target_seen_again_gets_its_whole_grace_back),
        cmocka_unit_test(a_lost_target_defends_the_score_that_it_last_had),
        cmocka_unit_test(a_disabled_target_gets_no_grace),
        cmocka_unit_test(two_sightings_at_one_time_give_no_velocity),
        cmocka_unit_test(a_target_rests_for_exactly_look_away),
        cmocka_unit_test(only_an_event_after_it_was_let_go_ends_a_rest),
        cmocka_unit_test(the_latest_four_rest),
        cmocka_unit_test(a_higher_priority_takes_over_during_dwell_once_it_qualifies),
        cmocka_unit_test(a_targets_priority_counts_down_to_release),
        cmocka_unit_test(equal_priorities_leave_it_to_the_margin),
        cmocka_unit_test(priority_tells_apart_two_that_are_otherwise_alike),
        cmocka_unit_test(a_lost_target_keeps_its_priority),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
