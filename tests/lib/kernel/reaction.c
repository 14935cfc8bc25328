/* Reaction, variety, habituation and urgency, against values worked out from the rules. */
#include "support/one_observer.h"
#include "support/random.h"
#include "support/unit.h"

#include <interest/state.h>

static kernel_rig rig;

static void start(int64_t reaction_ms)
{
    rig_start_policy(&rig, 2);
    rig.profile.reaction_ms = reaction_ms;
}

static void assert_noticing(uint64_t id, double awareness)
{
    assert_int_equal(rig.decision.noticing, id);
    assert_exactly(rig.decision.awareness, awareness);
}

TEST(a_candidate_is_taken_once_it_has_been_the_one_for_long_enough)
{
    start(400);
    assert_step(&rig, 0, 0.75f, 0, IE_NONE, 0, IE_REACTING);
    assert_noticing(1, 0);
    assert_step(&rig, 300, 0.75f, 0, IE_NONE, 0, IE_REACTING);
    assert_noticing(1, 0.75);
    assert_step(&rig, 350, 0.25f, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    assert_noticing(0, 0);
    assert_step(&rig, 400, 0.75f, 0, IE_NONE, 0, IE_REACTING);
    assert_step(&rig, 799, 0.75f, 0, IE_NONE, 0, IE_REACTING);
    assert_step(&rig, 800, 0.75f, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_noticing(0, 0);
    assert_true(rig.memory.noticing_ms == 0 && rig.memory.reacting_ms == 0);
}

TEST(meanwhile_the_target_fares_as_if_there_were_no_challenger)
{
    start(0);
    assert_step(&rig, 0, 0.5f, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    rig.profile.reaction_ms = 400;
    rig.profile.lost_grace_ms = 1000;
    assert_step(&rig, 100, 0.5f, 1, IE_KEEP, 1, IE_REACTING);
    rig.candidates[0].perception = 0;
    assert_step(&rig, 150, 0.5f, 1, IE_KEEP, 1, IE_REACTING);
    assert_true(rig.decision.lost);
    rig.candidates[0].perception = 1;
    assert_step(&rig, 200, 0.125f, 1, IE_CLEAR, 0, IE_BELOW_RELEASE_THRESHOLD);
    assert_noticing(2, 0.25);
    assert_step(&rig, 500, 0.125f, 1, IE_ACQUIRE, 2, IE_HIGHEST_SCORE);
}

TEST(a_higher_score_hurries_it)
{
    start(400);
    rig.profile.reaction_hurry = 0.5f;
    assert_step(&rig, 0, 0.5f, 0, IE_NONE, 0, IE_REACTING);
    assert_step(&rig, 150, 0.5f, 0, IE_NONE, 0, IE_REACTING);
    assert_noticing(1, 150.0 / 400);
    assert_step(&rig, 150, 0.75f, 0, IE_NONE, 0, IE_REACTING);
    assert_noticing(1, 150.0 / 300);
    assert_step(&rig, 200, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    start(400);
    rig.profile.reaction_hurry = rig.profile.acquire = 1;
    assert_step(&rig, 0, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
}

TEST(two_that_trade_the_lead_delay_it_to_twice_the_wait_and_no_more)
{
    start(400);
    for (int64_t now_ms = 0; now_ms < 800; now_ms += 100) {
        bool first_leads = now_ms % 200 == 0;
        assert_step(&rig, now_ms, 0.75f, first_leads ? 0.5f : 1, IE_NONE, 0, IE_REACTING);
        assert_noticing(first_leads ? 1 : 2, (double)now_ms / 800);
    }
    assert_step(&rig, 800, 0.75f, 0.5f, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
}

TEST(the_meter_never_reads_1_before_the_wait_is_over)
{
    start(INT64_C(1) << 40);
    assert_step(&rig, 0, 1, 0, IE_NONE, 0, IE_REACTING);
    assert_step(&rig, (INT64_C(1) << 40) - 1, 1, 0, IE_NONE, 0, IE_REACTING);
    assert_noticing(1, just_below(1));
}

/* The formula of interest(7), for candidate 1. */
static int64_t varied(uint64_t seed, int64_t start_ms, int64_t duration_ms)
{
    uint64_t hash = ie_mix(ie_mix(seed) ^ 1) ^ (uint64_t)start_ms;
    double unit = (double)(random_bits(&hash) >> 11) / 0x1p53;
    return (int64_t)((double)duration_ms * (1 + 0.5 * (2 * unit - 1)));
}

TEST(variety_stretches_each_timer_by_a_hash)
{
    int64_t least = INT64_MAX, most = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        start(1000);
        rig.observer.seed = seed;
        rig.profile.variety = 0.5f;
        rig.profile.min_dwell_ms = 500;
        rig.profile.max_stare_ms = 2000;
        int64_t taken = 7 + varied(seed, 7, 1000), let_go = taken + varied(seed, taken, 2000);
        int64_t rested = let_go + varied(seed, let_go, 1000);
        assert_step(&rig, 7, 1, 0, IE_NONE, 0, IE_REACTING);
        assert_step(&rig, taken - 1, 1, 0, IE_NONE, 0, IE_REACTING);
        assert_step(&rig, taken, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
        assert_step(&rig, taken, 1, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
        assert_int_equal(rig.trace.dwell_left_ms, varied(seed, taken, 500));
        assert_step(&rig, let_go - 1, 1, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
        assert_step(&rig, let_go, 1, 0, IE_CLEAR, 0, IE_STARE_LIMIT);
        assert_step(&rig, rested - 1, 1, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
        assert_step(&rig, rested, 1, 0, IE_NONE, 0, IE_REACTING);
        least = taken - 7 < least ? taken - 7 : least;
        most = taken - 7 > most ? taken - 7 : most;
    }
    assert_true(least >= 500 && least < 550 && most > 1450 && most < 1500);
}

TEST(each_repeat_takes_a_share_off_an_event_until_it_is_forgotten)
{
    start(0);
    rig.profile.habituation = 0.25f;
    ie_candidate *drip = &rig.candidates[0];
    const int64_t times[] = {0, 100, 599, 1099};
    const double strengths[] = {0.5, 0.375, 0.28125, 0.5};
    for (size_t i = 0; i < LENGTH_OF(times); i++) {
        ie_candidate_event(drip, times[i], 0.5f, 500);
        assert_int_equal(rig_step(&rig, times[i]), IE_OK);
        assert_exactly(rig.values[0].event_novelty, strengths[i]);
    }
    drip->event_repeats = UINT16_MAX;
    ie_candidate_event(drip, INT64_MAX, 1, 0);
    assert_int_equal(drip->event_repeats, UINT16_MAX);
}

TEST(an_urgent_candidate_knows_no_reaction_stare_limit_or_rest)
{
    start(0);
    rig.profile.max_stare_ms = 100;
    rig.profile.urgent_priority = 5;
    rig.candidates[0].priority = 4;
    assert_step(&rig, 0, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_step(&rig, 100, 1, 0, IE_CLEAR, 0, IE_STARE_LIMIT);
    assert_step(&rig, 150, 1, 0, IE_NONE, 0, IE_BELOW_ACQUIRE_THRESHOLD);
    rig.profile.reaction_ms = 400;
    rig.candidates[0].priority = 5;
    assert_step(&rig, 200, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    assert_int_equal(rig.memory.resting[0].id, 0);
    assert_step(&rig, 9000, 1, 0, IE_KEEP, 1, IE_HIGHEST_SCORE);
    const float bad[] = {-1, 2.5f, 256};
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        rig.profile.urgent_priority = bad[i];
        assert_string_equal(ie_profile_problem(&rig.profile),
                            "urgent_priority must be a whole number from 0 to 255");
    }
}

TEST(a_reaction_under_way_is_saved)
{
    unsigned char bytes[256];
    start(400);
    assert_step(&rig, 5, 1, 0, IE_NONE, 0, IE_REACTING);
    assert_step(&rig, 9, 0, 1, IE_NONE, 0, IE_REACTING);
    assert_true(ie_memory_save(&rig.memory, bytes, sizeof bytes) == 182 + 24 && bytes[5] == 2);
    ie_memory loaded;
    assert_int_equal(ie_memory_load(&loaded, bytes, 182 + 24), IE_OK);
    assert_true(loaded.noticing == 2 && loaded.noticing_ms == 9 && loaded.reacting_ms == 5);
    loaded.noticing_ms = 10;
    ie_memory_save(&loaded, bytes, sizeof bytes);
    assert_int_equal(ie_memory_load(&loaded, bytes, 182 + 24), IE_DAMAGED_STATE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_candidate_is_taken_once_it_has_been_the_one_for_long_enough),
        cmocka_unit_test(meanwhile_the_target_fares_as_if_there_were_no_challenger),
        cmocka_unit_test(a_higher_score_hurries_it),
        cmocka_unit_test(two_that_trade_the_lead_delay_it_to_twice_the_wait_and_no_more),
        cmocka_unit_test(the_meter_never_reads_1_before_the_wait_is_over),
        cmocka_unit_test(variety_stretches_each_timer_by_a_hash),
        cmocka_unit_test(each_repeat_takes_a_share_off_an_event_until_it_is_forgotten),
        cmocka_unit_test(an_urgent_candidate_knows_no_reaction_stare_limit_or_rest),
        cmocka_unit_test(a_reaction_under_way_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
