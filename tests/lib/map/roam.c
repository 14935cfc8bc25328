#include "support/maps.h"

#include <string.h>

enum { GUARD = 1, OTHER = 2, PATROL = 7 };

static ie_map *map;
static ie_roamer roamer;
static ie_query query;

/* Points 1, 2 and 3, each further and so worse than the last. */
static void begin_among_three_points(ie_roam_options options, uint64_t seed)
{
    map = fresh_map(3, 3, 2, NULL);
    for (uint64_t id = 1; id <= 3; id++)
        add_at(map, id, 10 * (double)id, 1);
    query = ie_query_default();
    options.then = PATROL;
    assert_ok(ie_roam_begin(&roamer, &options, GUARD, seed, 0));
}

static ie_roam_options claiming(void)
{
    ie_roam_options options = ie_roam_options_default();
    options.claim = true;
    return options;
}

static ie_roam_result step(ie_roam_report report, int64_t now_ms)
{
    ie_roam_result result = {0};
    assert_ok(ie_roam_step(map, &roamer, &query, report, now_ms, &result, NULL));
    return result;
}

#define assert_step(report, now_ms, expected_event, expected_point)                        \
    do {                                                                                   \
        ie_roam_result stepped = step(report, now_ms);                                     \
        assert_int_equal(stepped.event, expected_event);                                   \
        assert_int_equal(stepped.point, expected_point);                                   \
        assert_int_equal(stepped.then, (expected_event) >= IE_ROAM_NO_POINT ? PATROL : 0); \
    } while (0)

TEST(a_roamer_picks_walks_lingers_and_ends_when_no_point_scores)
{
    begin_among_three_points(ie_roam_options_default(), 0);
    for (uint64_t id = 1; id <= 3; id++) {
        int64_t start_ms = 3000 * (int64_t)(id - 1);
        assert_step(IE_REPORT_NOTHING, start_ms, IE_ROAM_PICKED, id);
        assert_exactly(roamer.destination.x, 10 * (double)id);
        assert_int_equal(ie_map_claim_of(map, GUARD), 0);
        assert_step(IE_REPORT_NOTHING, start_ms + 1000, IE_ROAM_NO_CHANGE, 0);
        assert_step(IE_REPORT_ARRIVED, start_ms + 2000, IE_ROAM_ARRIVED, id);
        assert_step(IE_REPORT_ARRIVED, start_ms + 2999, IE_ROAM_NO_CHANGE, 0);
        assert_exactly(since_visit(map, GUARD, id, start_ms + 3000), 1);
    }
    assert_step(IE_REPORT_NOTHING, 9000, IE_ROAM_NO_POINT, 0);
    assert_step(IE_REPORT_NOTHING, 99000, IE_ROAM_NO_CHANGE, 0);
    assert_int_equal(roamer.phase, IE_ROAM_DONE);
}

TEST(the_point_just_looked_at_is_left_out_even_once_its_visit_has_lapsed)
{
    begin_among_three_points(ie_roam_options_default(), 0);
    step(IE_REPORT_NOTHING, 0);
    assert_step(IE_REPORT_UNREACHABLE, 0, IE_ROAM_GAVE_UP, 1);
    assert_exactly(since_visit(map, GUARD, 1, 0), 0);
    assert_step(IE_REPORT_NOTHING, 60000, IE_ROAM_PICKED, 2);
    step(IE_REPORT_ARRIVED, 60000);
    assert_step(IE_REPORT_NOTHING, 61000, IE_ROAM_PICKED, 1);
}

TEST(the_duration_ends_a_walk_but_an_arrival_at_that_moment_still_counts)
{
    ie_roam_options options = claiming();
    options.duration_min_ms = options.duration_max_ms = 5000;
    begin_among_three_points(options, 0);
    step(IE_REPORT_NOTHING, 0);
    assert_step(IE_REPORT_NOTHING, 4999, IE_ROAM_NO_CHANGE, 0);
    ie_roamer walking = roamer;
    assert_step(IE_REPORT_NOTHING, 5000, IE_ROAM_TIMED_OUT, 1);
    assert_int_equal(ie_map_claim_of(map, GUARD), 0);
    roamer = walking;
    assert_step(IE_REPORT_ARRIVED, 5000, IE_ROAM_ARRIVED, 1);
    assert_step(IE_REPORT_NOTHING, 5000, IE_ROAM_TIMED_OUT, 0);
}

TEST(claims_spread_a_group_out_and_end_with_the_walk)
{
    const ie_roam_report endings[] = {IE_REPORT_ARRIVED, IE_REPORT_UNREACHABLE, IE_REPORT_STOP};
    const ie_roam_event events[] = {IE_ROAM_ARRIVED, IE_ROAM_GAVE_UP, IE_ROAM_STOPPED};
    for (size_t i = 0; i < LENGTH_OF(endings); i++) {
        begin_among_three_points(claiming(), 0);
        assert_step(IE_REPORT_NOTHING, 0, IE_ROAM_PICKED, 1);
        assert_ok(ie_roam_begin(&roamer, &roamer.options, OTHER, 0, 0));
        assert_step(IE_REPORT_NOTHING, 0, IE_ROAM_PICKED, 2);
        assert_int_equal(ie_map_claim_of(map, OTHER), 2);
        assert_step(endings[i], 0, events[i], 2);
        assert_int_equal(ie_map_claim_of(map, OTHER), 0);
        assert_int_equal(ie_map_claim_of(map, GUARD), 1);
    }
}

TEST(a_roamer_follows_a_point_that_moves_and_picks_again_if_it_or_the_claim_goes)
{
    begin_among_three_points(claiming(), 0);
    step(IE_REPORT_NOTHING, 0);
    add_at(map, 1, -5, 1);
    assert_step(IE_REPORT_NOTHING, 0, IE_ROAM_NO_CHANGE, 0);
    assert_exactly(roamer.destination.x, -5);
    assert_ok(ie_map_remove(map, 1));
    assert_step(IE_REPORT_ARRIVED, 0, IE_ROAM_POINT_LOST, 1);
    assert_step(IE_REPORT_NOTHING, 0, IE_ROAM_PICKED, 2);
    ie_map_release(map, GUARD);
    assert_ok(ie_map_claim(map, OTHER, 2));
    assert_step(IE_REPORT_NOTHING, 0, IE_ROAM_POINT_LOST, 2);
    assert_step(IE_REPORT_NOTHING, 0, IE_ROAM_PICKED, 3);
}

TEST(ranges_are_drawn_from_end_to_end)
{
    ie_roam_options options = {10, 12, 20, 22, .stray = 0};
    unsigned durations = 0, lingers = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        begin_among_three_points(options, seed);
        step(IE_REPORT_NOTHING, 0);
        step(IE_REPORT_ARRIVED, 0);
        durations |= 1U << roamer.duration_ms;
        lingers |= 1U << roamer.linger_ms;
    }
    assert_int_equal(durations, 7 << 10);
    assert_int_equal(lingers, 7 << 20);
    begin_among_three_points((ie_roam_options){.duration_max_ms = INT64_MAX}, 0);
    assert_int_equal(roamer.duration_ms, 0x6220a8397b1dcdaf); /* SplitMix64's first, less 2^63 */
}

TEST(picks_stray_as_often_as_asked_and_can_be_asked_again_from_the_result)
{
    int strays = 0, weak_picks = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        begin_among_three_points((ie_roam_options){.stray = 0.25}, seed);
        add_at(map, 3, 30, 1000);
        ie_roam_result result = step(IE_REPORT_NOTHING, 0);
        ie_pick again;
        assert_ok(ie_map_best(map, &result.query, 0, &again, NULL));
        assert_memory_equal(&again, &result.pick, sizeof again);
        assert_int_equal(result.query.ignore_strength, result.query.stray);
        double luck = result.query.stray ? ie_stray_factor(result.query.stray_seed, again.id) : 1;
        assert_exactly(again.score, (1 - again.position.x / 120) * luck);
        strays += result.query.stray;
        weak_picks += again.id != 3;
    }
    assert_in_range(strays, 210, 290);
    assert_in_range(weak_picks, strays / 2, strays - 1);
}

static void assert_step_fails(ie_roam_report report, int64_t now_ms, ie_ranking *ranking,
                              ie_status expected)
{
    ie_roamer before = roamer;
    uint64_t digest = fresh_map_digest();
    ie_roam_result result;
    assert_int_equal(ie_roam_step(map, &roamer, &query, report, now_ms, &result, ranking),
                     expected);
    assert_memory_equal(&roamer, &before, sizeof roamer);
    assert_int_equal(fresh_map_digest(), digest);
}

TEST(a_step_that_fails_changes_neither_the_roamer_nor_the_map)
{
    begin_among_three_points(claiming(), 0);
    map = fresh_map(1, 0, 0, NULL);
    add_at(map, 1, 0, 1);
    assert_step_fails(IE_REPORT_NOTHING, 0, NULL, IE_INSUFFICIENT_CAPACITY);
    assert_step_fails(IE_REPORT_NOTHING, 0, &(ie_ranking){.capacity = 1}, IE_INVALID_ARGUMENT);
    roamer.options.claim = false;
    step(IE_REPORT_NOTHING, 100);
    assert_step_fails(IE_REPORT_ARRIVED, 200, NULL, IE_INSUFFICIENT_CAPACITY);
    assert_step_fails(IE_REPORT_NOTHING, 99, NULL, IE_TIME_WENT_BACKWARDS);
    assert_step_fails((ie_roam_report)4, 200, NULL, IE_INVALID_ARGUMENT);
    roamer.options.stray = 2;
    assert_step_fails(IE_REPORT_NOTHING, 200, NULL, IE_INVALID_ARGUMENT);
    roamer.options.stray = 0;
    query.position.x = NAN;
    assert_step_fails(IE_REPORT_NOTHING, 200, NULL, IE_INVALID_ARGUMENT);
}

TEST(bad_options_are_refused_by_name)
{
    const ie_roam_options cases[] = {{.duration_min_ms = -1},
                                     {.duration_min_ms = 1},
                                     {.linger_min_ms = -1},
                                     {.linger_min_ms = 1},
                                     {.stray = NAN}};
    const char *const words[] = {"duration", "linger", "stray"};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_non_null(strstr(ie_roam_options_problem(&cases[i]), words[i / 2]));
        assert_invalid(ie_roam_begin(&roamer, &cases[i], GUARD, 0, 0));
    }
    assert_invalid(ie_roam_begin(&roamer, &(ie_roam_options){0}, 0, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roamer_picks_walks_lingers_and_ends_when_no_point_scores),
        cmocka_unit_test(the_point_just_looked_at_is_left_out_even_once_its_visit_has_lapsed),
        cmocka_unit_test(the_duration_ends_a_walk_but_an_arrival_at_that_moment_still_counts),
        cmocka_unit_test(claims_spread_a_group_out_and_end_with_the_walk),
        cmocka_unit_test(
            a_roamer_follows_a_point_that_moves_and_picks_again_if_it_or_the_claim_goes),
        cmocka_unit_test(ranges_are_drawn_from_end_to_end),
        cmocka_unit_test(picks_stray_as_often_as_asked_and_can_be_asked_again_from_the_result),
        cmocka_unit_test(a_step_that_fails_changes_neither_the_roamer_nor_the_map),
        cmocka_unit_test(bad_options_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
