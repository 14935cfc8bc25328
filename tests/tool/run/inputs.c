/* What a scenario hands to the kernel, against values worked out from the manual. */
#include "support/runs.h"
#include "support/unit.h"

static const ie_candidate *first_at(played *played, int64_t time_ms)
{
    return step_at(played, time_ms)->inputs.candidates;
}

TEST(everything_but_the_end_has_a_default)
{
    played *p = play("{'clock': {'end': 0.25}, 'candidates': [{'name': 'A'}, {'name': 'B', "
                     "'bearing': [0, 2]}]}");
    const step *step = step_at(p, 200);
    assert_string_equal(step->observer_name, "Observer");
    assert_string_equal(step->profile->name, "default");
    assert_string_equal(step->context, "default");
    assert_exactly(step->inputs.observer.forward.x, 1);
    assert_int_equal(step->inputs.candidates[0].kind, IE_NON_SPATIAL);
    assert_int_equal(step->inputs.candidates[1].kind, IE_BEARING);
    assert_int_equal(step->inputs.candidates[1].id, 2);
    assert_exactly(step->trace.values[0].score, 0.5);
    assert_exactly(step->trace.values[1].score, 0.25);
    assert_null(run_next_step(p->run));
    stop(p);
}

TEST(a_track_holds_at_its_ends_and_eases_between)
{
    played *p = play("{'clock': {'hz': 4, 'end': 6}, 'candidates': [{'name': 'A', 'salience': ["
                     "{'at': 1, 'value': 0.25}, {'at': 2, 'value': 0.75, 'ease': 'smooth'},"
                     "{'at': 3, 'value': 0.25, 'ease': 'hold'}, {'at': 4, 'value': 1}, {'at': 4, "
                     "'value': 0.5}]}]}");
    assert_exactly(first_at(p, 0)->salience, 0.25);
    assert_exactly(first_at(p, 1250)->salience, 0.375);
    assert_exactly(first_at(p, 2250)->salience, 0.75 - 0.5 * 0.15625);
    assert_exactly(first_at(p, 3750)->salience, 0.25);
    assert_exactly(first_at(p, 4000)->salience, 0.5);
    assert_exactly(first_at(p, 6000)->salience, 0.5);
    stop(p);
}

TEST(a_loop_repeats_its_keys_from_time_zero)
{
    played *p =
        play("{'clock': {'hz': 1, 'start': -4, 'end': 20}, 'candidates': [{'name': 'A', 'salience':"
             "{'keys': [{'at': 1, 'value': 0}, {'at': 3, 'value': 1}], 'loop': 5}}]}");
    assert_exactly(first_at(p, -3000)->salience, 0.5);
    assert_exactly(first_at(p, 4000)->salience, 1);
    assert_exactly(first_at(p, 5000)->salience, 0);
    assert_exactly(first_at(p, 17000)->salience, 0.5);
    stop(p);
}

TEST(travel_is_the_first_move_before_it_and_the_last_while_standing)
{
    played *p = play("{'clock': {'hz': 1, 'end': 9}, 'observers': [{'name': 'O', 'forward': "
                     "'travel', 'position': ["
                     "{'at': 2, 'value': [0, 0]}, {'at': 3, 'value': [0, 2]}, {'at': 5, 'value': "
                     "[0, 2]}, {'at': 6, 'value': [-3, 2]}]}]}");
    assert_exactly(step_at(p, 0)->inputs.observer.forward.y, 2);
    assert_exactly(step_at(p, 4000)->inputs.observer.forward.y, 2);
    assert_exactly(step_at(p, 5000)->inputs.observer.forward.x, -3);
    assert_exactly(step_at(p, 9000)->inputs.observer.forward.x, -3);
    stop(p);
}

TEST(a_step_gets_the_latest_event_with_its_own_time)
{
    played *p =
        play("{'clock': {'hz': 1, 'end': 3}, 'candidates': [{'name': 'A'}], 'events': ["
             "{'at': 2, 'candidate': 'A', 'strength': 0.25}, {'at': 2, 'candidate': 'A', "
             "'strength': 0.5},"
             "{'at': 0.4, 'candidate': 'A'}, {'at': 3, 'happened': 2.5, 'candidate': 'A'}]}");
    assert_exactly(first_at(p, 0)->event_strength, 0);
    assert_int_equal(first_at(p, 1000)->event_time_ms, 400);
    assert_exactly(first_at(p, 2000)->event_strength, 0.5);
    assert_int_equal(first_at(p, 3000)->event_time_ms, 2500);
    stop(p);
}

TEST(an_event_for_one_observer_gives_way_to_a_later_one_for_all)
{
    played *p = play("{'clock': {'hz': 1, 'end': 2}, 'observers': [{'name': 'X'}, {'name': 'Y'}], "
                     "'candidates': [{'name': 'A'}],"
                     "'events': [{'at': 1, 'candidate': 'A', 'observer': 'Y', 'strength': 0.5}, "
                     "{'at': 2, 'candidate': 'A'}]}");
    assert_exactly(first_at(p, 1000)->event_strength, 0);
    assert_exactly(first_at(p, 1000)->event_strength, 0.5);
    assert_exactly(first_at(p, 2000)->event_strength, 1);
    assert_exactly(first_at(p, 2000)->event_strength, 1);
    stop(p);
}

TEST(a_reset_clears_one_memory_before_the_next_step)
{
    played *p = play("{'clock': {'hz': 1, 'end': 2}, 'observers': [{'name': 'X'}, {'name': 'Y'}], "
                     "'candidates': [{'name': 'A'}],"
                     "'events': [{'at': 0.5, 'type': 'reset', 'observer': 'Y'}]}");
    assert_int_equal(step_at(p, 1000)->decision.kind, IE_KEEP);
    assert_int_equal(step_at(p, 1000)->decision.kind, IE_ACQUIRE);
    stop(p);
}

TEST(an_observer_scales_perception_and_is_never_shown_its_self)
{
    played *p = play("{'clock': {'end': 0}, 'observers': [{'name': 'X', 'self': 'A', 'perception': "
                     "{'B': 0.5}}, {'name': 'Y'}],"
                     "'candidates': [{'name': 'A'}, {'name': 'B', 'perception': 0.5}, {'name': "
                     "'C', 'present': false}]}");
    const step *step = step_at(p, 0);
    assert_int_equal(step->inputs.count, 1);
    assert_exactly(step->inputs.candidates[0].perception, 0.25);
    step = step_at(p, 0);
    assert_int_equal(step->inputs.count, 2);
    assert_exactly(step->inputs.candidates[1].perception, 0.5);
    stop(p);
}

TEST(a_profile_extends_another_whatever_the_order_of_keys)
{
    played *p = play(
        "{'clock': {'end': 0}, 'profiles': {'default': {'extends': 'b', 'acquire': 0.75},"
        "'b': {'extends': 'a', 'min_dwell': '250ms'}, 'a': {'acquire': 0.625, 'release': 0.125}}}");
    const ie_profile *profile = &step_at(p, 0)->profile->prepared.profile;
    assert_exactly(profile->acquire, 0.75);
    assert_exactly(profile->release, 0.125);
    assert_int_equal(profile->min_dwell_ms, 250);
    stop(p);
}

TEST(own_ticks_are_merged_with_the_clock_in_the_order_of_observers)
{
    static const struct {
        int64_t ms;
        size_t observer;
    } order[] = {{0, 1}, {17, 0}, {1000, 0}, {1000, 0}, {1000, 1}, {1000, 2}};
    played *p = play("{'clock': {'hz': 1, 'end': 1}, 'observers': [{'name': 'X', 'ticks': [0.017, "
                     "1, 1]}, {'name': 'Y'}, {'name': 'Z', 'ticks': [1]}]}");
    for (size_t i = 0; i < LENGTH_OF(order); i++)
        assert_int_equal(step_at(p, order[i].ms)->observer, order[i].observer);
    assert_null(run_next_step(p->run));
    stop(p);
}

TEST(a_starting_memory_begins_in_mid_stare)
{
    played *p = play("{'clock': {'start': 10, 'end': 10}, 'profiles': {'p': {'min_dwell': 2}},"
                     "'observers': [{'name': 'O', 'memory': {'target': 'A', 'chosen_at': 9.5}}],"
                     "'candidates': [{'name': 'A'}, {'name': 'B', 'salience': 1}]}");
    const step *step = step_at(p, 10000);
    assert_int_equal(step->decision.reason, IE_MINIMUM_DWELL);
    assert_string_equal(step->named.target, "A");
    assert_int_equal(step->trace.dwell_left_ms, 1500);
    stop(p);
}

TEST(candidates_of_different_observers_may_share_a_name_and_an_id)
{
    played *p =
        play("{'clock': {'end': 0}, 'observers': [{'name': 'X'}, {'name': 'Y'}], 'candidates': ["
             "{'name': 'A', 'id': '18446744073709551615', 'observer': 'Y', 'salience': 1},"
             "{'name': 'A', 'id': '18446744073709551615', 'observer': 'X', 'salience': 0}]}");
    assert_exactly(first_at(p, 0)->salience, 0);
    const step *step = step_at(p, 0);
    assert_int_equal(step->inputs.count, 1);
    assert_true(step->decision.selected == UINT64_MAX);
    stop(p);
}

TEST(candidates_for_one_for_many_and_for_all_come_in_the_order_written)
{
    static const char *const shown[] = {"ACD", "CD", "BCD"}; /* to the first, the many, the last */
    played *p = play("{'clock': {'end': 0}, 'observers': [{'name': 'X'}], 'actors': ["
                     "{'name': 'Guard', 'count': 100}], 'candidates': ["
                     "{'name': 'A', 'observer': 'Guard 1'}, {'name': 'B', 'observer': 'Guard 100'},"
                     "{'name': 'C', 'observer': 'Guard*'}, {'name': 'D'},"
                     "{'name': 'E', 'observer': 'X'}]}");
    for (size_t observer = 0; observer <= 100; observer++) {
        const step *step = step_at(p, 0);
        const char *wanted = observer ? shown[(observer > 1) + (observer == 100)] : "DE";
        char found[8] = "";
        for (size_t i = 0; i < step->inputs.count && strlen(found) < 7; i++) {
            if (!starts_with(step->names[i], "Guard"))
                found[strlen(found)] = step->names[i][0];
        }
        assert_string_equal(found, wanted);
    }
    stop(p);
}

TEST(a_hidden_target_is_reported_where_it_was_last_seen)
{
    played *p =
        play("{'clock': {'end': 2}, 'profiles': {'p': {'lost_grace': 1, 'full_range': 30, "
             "'angle_floor': 1}}, 'candidates': [{'name': 'A',"
             "'position': [{'at': 0, 'value': [5, 0]}, {'at': 2, 'value': [5, 5]}],"
             "'perception': [{'at': 0, 'value': 1, 'ease': 'hold'}, {'at': 0.9, 'value': 0}]}]}");
    for (int64_t ms = 900; ms <= 1900; ms += 100) {
        const ie_decision *decision = &step_at(p, ms)->decision;
        assert_int_equal(decision->reason, ms < 1900 ? IE_LOST_GRACE : IE_CURRENT_INVALID);
        assert_exactly(decision->last_position.y, 2);
        assert_near(decision->last_velocity.y, 2.5, 1e-12);
    }
    stop(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_but_the_end_has_a_default),
        cmocka_unit_test(a_track_holds_at_its_ends_and_eases_between),
        cmocka_unit_test(a_loop_repeats_its_keys_from_time_zero),
        cmocka_unit_test(travel_is_the_first_move_before_it_and_the_last_while_standing),
        cmocka_unit_test(a_step_gets_the_latest_event_with_its_own_time),
        cmocka_unit_test(an_event_for_one_observer_gives_way_to_a_later_one_for_all),
        cmocka_unit_test(a_reset_clears_one_memory_before_the_next_step),
        cmocka_unit_test(an_observer_scales_perception_and_is_never_shown_its_self),
        cmocka_unit_test(a_profile_extends_another_whatever_the_order_of_keys),
        cmocka_unit_test(own_ticks_are_merged_with_the_clock_in_the_order_of_observers),
        cmocka_unit_test(a_starting_memory_begins_in_mid_stare),
        cmocka_unit_test(candidates_of_different_observers_may_share_a_name_and_an_id),
        cmocka_unit_test(candidates_for_one_for_many_and_for_all_come_in_the_order_written),
        cmocka_unit_test(a_hidden_target_is_reported_where_it_was_last_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
