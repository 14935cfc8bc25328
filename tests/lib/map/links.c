/* Links, ways and suspicion, against values worked out from the rules. */
#include "support/maps.h"

#include <interest/map_recorder.h>

enum { YARD = 1, CORNER, GATE, BUNK, ISLAND, DOOR = 3 };

/* The bunk is 3 from the yard, behind a wall, and 11 by the corner and the gate. */
static ie_map *barracks(void)
{
    ie_map *map = fresh_linked_map(5, 4);
    const ie_vector places[] = {{0, 0, 0}, {0, 4, 0}, {3, 4, 0}, {3, 0, 0}, {-9, 0, 0}};
    assert_ok(ie_map_add_all(map, places, NULL, 5, 1, 0, 0, NULL));
    link_up(map, 1, YARD, CORNER);
    link_up(map, 2, CORNER, GATE);
    link_up(map, DOOR, GATE, BUNK);
    return map;
}

static bool wall_at_x_1(__attribute__((unused)) void *user, ie_vector from, ie_vector to)
{
    return (from.x < 1) != (to.x < 1);
}

static bool walled_in(__attribute__((unused)) void *user, __attribute__((unused)) ie_vector from,
                      __attribute__((unused)) ie_vector to)
{
    return true;
}

static ie_query query_at(double x, double y)
{
    ie_query query = ie_query_default();
    query.position = (ie_vector){x, y, 0};
    query.range = 16;
    query.finder = test_finder();
    return query;
}

static ie_factors factors_of(const ie_map *map, ie_query query, uint64_t id)
{
    ie_factors factors = {0};
    assert_ok(ie_map_factors(map, &query, id, 0, &factors));
    return factors;
}

static void assert_strengths(const ie_map *map, int64_t now_ms, const double wanted[4])
{
    for (uint64_t id = YARD; id <= BUNK; id++)
        assert_exactly(point_of(map, id, now_ms).strength, wanted[id - 1]);
}

TEST(distance_is_the_shortest_open_way_from_where_the_position_joins)
{
    ie_map *map = barracks();
    ie_factors bunk = factors_of(map, query_at(0, -1), BUNK);
    assert_exactly(bunk.distance, 1 + 4 + 3 + 4);
    assert_exactly(bunk.score, 1 - 12.0 / 16);
    assert_ok(
        ie_map_link(map, &(ie_link){.id = 4, BUNK, YARD, 2, .has_length = true, .one_way = true}));
    assert_exactly(factors_of(map, query_at(0, 0), BUNK).distance, 11);
    assert_exactly(factors_of(map, query_at(3, 0), YARD).distance, 2);
    assert_ok(ie_map_set_open(map, DOOR, false));
    bunk = factors_of(map, query_at(0, 0), BUNK);
    assert_string_equal(ie_veto_name(bunk.veto), "Unreachable");
    assert_true(isinf(bunk.distance) && bunk.score == 0);
    ie_factors leaders[9];
    ie_ranking ranking = {.leaders = leaders, .capacity = 9};
    ie_query query = query_at(0, 0);
    assert_ok(ie_map_best(map, &query, 0, &(ie_pick){0}, &ranking));
    assert_true(ranking.count == 5 && leaders[3].point.id == BUNK && leaders[4].point.id == ISLAND);
    assert_ok(ie_map_set_open(map, DOOR, true));
    assert_int_equal(factors_of(map, query_at(0, -6), BUNK).veto, IE_VETO_OUT_OF_RANGE);
}

TEST(a_position_joins_at_the_nearest_point_in_sight_or_where_the_game_says)
{
    ie_map *map = barracks();
    assert_int_equal(ie_map_join(map, (ie_vector){1.25, 0, 0}), YARD);
    assert_int_equal(ie_map_join(map, (ie_vector){1.5, 2, 0}), YARD);
    ie_map_use_level(map, &(ie_level){.is_behind_wall = wall_at_x_1});
    assert_int_equal(ie_map_join(map, (ie_vector){1.25, 0, 0}), BUNK);
    ie_query query = query_at(1.25, 0);
    ie_pick pick;
    assert_ok(ie_map_best(map, &query, 0, &pick, NULL));
    assert_true(pick.id == BUNK && pick.joined == BUNK);
    query.joins_at = YARD;
    assert_exactly(factors_of(map, query, BUNK).distance, 1.25 + 11);
    ie_map_use_level(map, &(ie_level){.is_behind_wall = walled_in});
    query.joins_at = 0;
    assert_ok(ie_map_best(map, &query, 0, &pick, NULL));
    assert_true(pick.id == 0 && pick.joined == 0 && ie_map_join(map, query.position) == 0);
    size_t bumped = 9;
    assert_ok(ie_map_heard(map, query.position, 1, IE_PLAIN_NOISE, 0, &bumped));
    assert_int_equal(bumped, 0);
    assert_ok(ie_map_suspect(map, &(ie_suspicion){.speed = 1, .radius = 1}, 0, NULL));
    assert_null(ie_map_suspicion(map));
}

TEST(a_noise_fades_along_the_links_and_stops_at_a_shut_door)
{
    ie_map *map = barracks();
    size_t bumped;
    assert_ok(ie_map_bump_near(map, (ie_vector){0}, 8, 8, 0, &bumped));
    assert_int_equal(bumped, 3);
    assert_strengths(map, 0, (double[]){1 + 8, 1 + 4, 1 + 1, 1});
    assert_ok(ie_map_bump_near(map, (ie_vector){0}, 0, 8, 0, &bumped));
    assert_int_equal(bumped, 0);
    assert_ok(ie_map_set_open(map, DOOR, false));
    ie_map_change noise = {
        .operation = IE_MAP_HEARD, .position = {3, 1, 0}, .amount = 1, .kind = IE_PLAIN_NOISE};
    assert_ok(ie_map_apply(map, &noise));
    assert_true(noise.point == BUNK && noise.bumped == 1);
    noise.point = GATE;
    assert_ok(ie_map_apply(map, &noise));
    assert_int_equal(noise.bumped, 3);
    noise.point = 99;
    assert_int_equal(ie_map_apply(map, &noise), IE_UNKNOWN_ID);
}

TEST(the_way_is_handed_over_and_changes_when_a_door_shuts)
{
    ie_map *map = barracks();
    uint64_t points[3] = {0};
    ie_way way = {.points = points, 3};
    assert_ok(ie_map_way(map, test_finder(), YARD, BUNK, &way));
    assert_true(way.count == 4 && way.length == 11);
    assert_memory_equal(points, ((uint64_t[]){YARD, CORNER, GATE}), sizeof points);
    assert_ok(ie_map_link(map, &(ie_link){.id = 4, CORNER, BUNK, 9, .has_length = true}));
    assert_ok(ie_map_set_open(map, DOOR, false));
    assert_ok(ie_map_way(map, test_finder(), YARD, BUNK, &way));
    assert_true(way.count == 3 && way.length == 13 && points[2] == BUNK);
    way = (ie_way){0};
    assert_ok(ie_map_way(map, test_finder(), YARD, ISLAND, &way));
    assert_true(way.count == 0 && isinf(way.length));
    map = fresh_map(2, 0, 0, NULL);
    add_at(map, 1, 0, 1);
    add_at(map, 2, 1, 1);
    assert_ok(ie_map_way(map, test_finder(), 1, 2, &way));
    assert_int_equal(way.count, 0);
}

static uint64_t predicted(const ie_map *map, ie_vector velocity, double seconds, double longest)
{
    uint64_t point = 99;
    assert_ok(ie_map_predict(map, test_finder(), (ie_vector){0, -1, 0}, 0, velocity, seconds,
                             longest, &point));
    return point;
}

TEST(a_prediction_is_a_point_that_the_target_could_have_reached)
{
    ie_map *map = barracks();
    assert_int_equal(predicted(map, (ie_vector){4, 0, 0}, 0, INFINITY), YARD);
    assert_int_equal(predicted(map, (ie_vector){4, 0, 0}, 1, INFINITY), YARD);
    assert_int_equal(predicted(map, (ie_vector){4, 0, 0}, 2, INFINITY), GATE);
    assert_int_equal(predicted(map, (ie_vector){4, 0, 0}, 3, INFINITY), BUNK);
    assert_int_equal(predicted(map, (ie_vector){4, 0, 0}, 3, 8), GATE);
    /* Two places at the corner, reached in either order: the lower id wins. */
    for (uint64_t twin = YARD + 4; twin <= BUNK + 1; twin++) {
        assert_ok(ie_map_add(map, twin, (ie_vector){0, 4, 0}, 1, 0, 0));
        link_up(map, 4, YARD, twin);
        assert_int_equal(predicted(map, (ie_vector){0, 5, 0}, 1, INFINITY), CORNER);
    }
    assert_ok(ie_map_link(map, &(ie_link){.id = 4, YARD, ISLAND, 1, .has_length = true}));
    assert_int_equal(predicted(map, (ie_vector){0, 5, 0}, 1, INFINITY), CORNER);
    ie_map_use_level(map, &(ie_level){.is_behind_wall = walled_in});
    assert_int_equal(predicted(map, (ie_vector){4, 0, 0}, 1, INFINITY), 0);
}

static double round_the_wall(__attribute__((unused)) void *user,
                             __attribute__((unused)) ie_vector from, ie_vector to)
{
    return to.x < 0 ? INFINITY : to.x > 1 ? 12 : NAN;
}

TEST(a_navmesh_may_give_the_distances_instead)
{
    for (int linked = 0; linked < 2; linked++) {
        ie_map *map = linked ? fresh_linked_map(3, 1) : fresh_map(3, 0, 0, NULL);
        add_at(map, 1, 1, 0.25);
        add_at(map, 2, 2, 0.5);
        add_at(map, 3, -1, 1);
        ie_map_use_level(map, &(ie_level){.distance = round_the_wall});
        ie_query query = query_at(0, 0);
        query.finder = NULL;
        ie_pick pick;
        assert_ok(ie_map_best(map, &query, 0, &pick, NULL));
        assert_exactly(pick.score, 0.25 * (1 - 1.0 / 16));
        assert_exactly(factors_of(map, query, 2).score, 0.5 * (1 - 12.0 / 16));
        assert_int_equal(factors_of(map, query, 3).veto, IE_VETO_UNREACHABLE);
        assert_ok(ie_map_bump_near(map, query.position, 16, 4, 0, NULL));
        assert_true(point_of(map, 2, 0).strength == 1.5 && point_of(map, 3, 0).strength == 1);
    }
}

static const ie_suspicion from_the_yard = {.speed = 2, .radius = 16, .amount = 16};

static size_t see(ie_map *map, uint64_t point, int64_t now_ms)
{
    size_t bumped = 99;
    assert_ok(ie_map_see(map, &point, point != 0, now_ms, &bumped));
    return bumped;
}

TEST(suspicion_travels_at_the_targets_speed_and_fades)
{
    ie_map *map = barracks();
    size_t bumped;
    assert_ok(ie_map_suspect(map, &from_the_yard, 1999, &bumped));
    assert_true(bumped == 1 && ie_map_suspicion(map)->joins_at == YARD);
    assert_int_equal(see(map, 0, 2000), 1);
    assert_strengths(map, 2000, (double[]){17, 13, 1, 1});
    /* He may be past the corner already, so shutting that door behind him is too late. */
    assert_ok(ie_map_set_open(map, 1, false));
    assert_int_equal(see(map, YARD, 5500), 2);
    assert_strengths(map, 5500, (double[]){0, 13, 10, 6});
    assert_int_equal(point_of(map, BUNK, 5500).spread, IE_SPREAD_THROUGH);
    assert_int_equal(see(map, YARD, 8000), 0);
    assert_true(!ie_map_suspicion(map) && point_of(map, BUNK, 8000).spread == IE_NOT_REACHED);
    assert_int_equal(point_of(map, YARD, 8000).written_ms, 5500);
}

TEST(suspicion_does_not_pass_a_point_in_sight_or_a_door_that_is_shut)
{
    ie_map *map = barracks();
    assert_ok(ie_map_suspect(map, &from_the_yard, 0, NULL));
    assert_int_equal(see(map, GATE, 3500), 1);
    assert_int_equal(see(map, 0, 7000), 0);
    assert_strengths(map, 7000, (double[]){17, 13, 0, 1});
    assert_int_equal(point_of(map, GATE, 7000).spread, IE_STOPPED_BY_SIGHT);

    /* Where he vanished is in sight, as it always is at first. */
    map = barracks();
    ie_suspicion nearby = from_the_yard;
    nearby.position.y = -2;
    assert_ok(ie_map_set_open(map, DOOR, false));
    assert_ok(ie_map_suspect(map, &nearby, 0, NULL));
    assert_int_equal(see(map, YARD, 7000), 3);
    assert_strengths(map, 7000, (double[]){0, 11, 8, 1});
    assert_ok(ie_map_remove(map, GATE));
    assert_non_null(ie_map_suspicion(map));
    assert_ok(ie_map_remove(map, YARD));
    assert_true(!ie_map_suspicion(map) && ie_map_count(map).links == 0);
}

static ie_map_counts counts_after(ie_map *map, ie_map_operation operation, uint64_t point)
{
    ie_map_change change = {10, .operation = operation, .agent = 7, .point = point, .amount = 2};
    change.before_ms = 11;
    assert_ok(ie_map_apply(map, &change));
    return ie_map_count(map);
}

TEST(points_visits_and_claims_can_be_changed_as_data)
{
    ie_map *map = fresh_map(2, 2, 1, NULL);
    assert_int_equal(counts_after(map, IE_MAP_ADD, YARD).points, 1);
    assert_int_equal(counts_after(map, IE_MAP_ADD, GATE).points, 2);
    counts_after(map, IE_MAP_BUMP, YARD);
    assert_exactly(point_of(map, YARD, 10).strength, 4);
    counts_after(map, IE_MAP_SET, YARD);
    assert_exactly(point_of(map, YARD, 10).strength, 2);

    ie_visit visit = {0};
    assert_int_equal(counts_after(map, IE_MAP_VISIT, GATE).visits, 1);
    assert_true(ie_map_next_visit(map, &visit) && visit.agent == 7 && visit.point == GATE);
    assert_false(ie_map_next_visit(map, &visit));
    assert_int_equal(counts_after(map, IE_MAP_FORGET_VISITS, 0).visits, 0);
    assert_int_equal(counts_after(map, IE_MAP_CLAIM, GATE).claims, 1);
    assert_int_equal(counts_after(map, IE_MAP_RELEASE, 0).claims, 0);
    assert_int_equal(counts_after(map, IE_MAP_CLAIM, GATE).claims, 1);
    assert_int_equal(counts_after(map, IE_MAP_REMOVE_AGENT, 0).claims, 0);

    assert_int_equal(counts_after(map, IE_MAP_REMOVE, GATE).points, 1);
    assert_int_equal(counts_after(map, IE_MAP_CLEAR, 0).points, 0);
    assert_string_equal(ie_map_operation_name(IE_MAP_SEE), "see");
    assert_null(ie_map_operation_name(IE_MAP_SEE + 1));
}

TEST(each_change_can_be_made_as_data)
{
    ie_map *map = barracks();
    ie_link link = {.id = 4, YARD, BUNK};
    const ie_map_operation operations[] = {IE_MAP_LINK, IE_MAP_CLOSE, IE_MAP_OPEN, IE_MAP_UNLINK};
    for (size_t i = 0; i < LENGTH_OF(operations); i++) {
        assert_ok(ie_map_apply(map, &(ie_map_change){.operation = operations[i], .link = &link}));
        assert_exactly(factors_of(map, query_at(0, 0), BUNK).distance, i % 2 ? 11 : 3);
    }
    ie_suspicion suspicion = from_the_yard;
    ie_map_change change = {2000, .operation = IE_MAP_SUSPECT, .suspicion = &suspicion};
    assert_ok(ie_map_apply(map, &change));
    assert_true(change.point == YARD && change.bumped == 2);
    suspicion.joins_at = BUNK;
    assert_ok(ie_map_apply(map, &change));
    assert_true(change.point == BUNK && change.bumped == 1);
    change =
        (ie_map_change){2000, .operation = IE_MAP_SEE, .seen = (uint64_t[]){BUNK}, .seen_count = 1};
    assert_ok(ie_map_apply(map, &change));
    assert_exactly(point_of(map, BUNK, 2000).strength, 0);
    ie_map_clear(map);
    assert_true(!ie_map_suspicion(map) && !ie_map_next_link(map, &(ie_link){0}));
}

TEST(bad_links_and_suspicions_change_nothing)
{
    ie_map *map = barracks();
    link_up(map, 4, YARD, ISLAND);
    assert_ok(ie_map_see(map, NULL, 0, 10, NULL));
    uint64_t digest = fresh_map_digest();
    assert_invalid(ie_map_link(map, &(ie_link){.id = 0, YARD, BUNK}));
    assert_invalid(ie_map_link(map, &(ie_link){.id = 1, YARD, YARD}));
    assert_invalid(ie_map_link(map, &(ie_link){.id = 1, YARD, BUNK, -1, .has_length = true}));
    assert_invalid(ie_map_link(map, &(ie_link){.id = 1, YARD, BUNK, INFINITY, .has_length = true}));
    assert_int_equal(ie_map_link(map, &(ie_link){.id = 1, 9, BUNK}), IE_UNKNOWN_ID);
    assert_int_equal(ie_map_link(map, &(ie_link){.id = 1, YARD, 9}), IE_UNKNOWN_ID);
    assert_int_equal(ie_map_link(map, &(ie_link){.id = 5, YARD, BUNK}), IE_INSUFFICIENT_CAPACITY);
    assert_int_equal(ie_map_unlink(map, 5), IE_UNKNOWN_ID);
    assert_int_equal(ie_map_set_open(map, 5, true), IE_UNKNOWN_ID);
    const ie_suspicion bad[] = {
        {.position = {NAN}, 0, 0, 1, 1, 1}, {.position = {0}, 0, 11, 1, 1, 1},
        {.position = {0}, 0, 0, 0, 1, 1},   {.position = {0}, 0, 0, -1, 1, 1},
        {.position = {0}, 0, 0, 1, NAN, 1}, {.position = {0}, 0, 0, 1, 0, 1},
        {.position = {0}, 0, 0, 1, 1, -1}};
    for (size_t i = 0; i < LENGTH_OF(bad); i++)
        assert_invalid(ie_map_suspect(map, &bad[i], 10, NULL));
    assert_int_equal(ie_map_suspect(map, &(ie_suspicion){.position = {0}, 9, 0, 1, 1, 1}, 10, NULL),
                     IE_UNKNOWN_ID);
    assert_invalid(ie_map_apply(map, &(ie_map_change){10, .operation = IE_MAP_OPEN}));
    assert_invalid(ie_map_apply(map, &(ie_map_change){10, .operation = IE_MAP_SEE + 1}));
    assert_invalid(ie_map_see(map, NULL, 1, 10, NULL));
    assert_int_equal(ie_map_see(map, (uint64_t[]){YARD, 9, BUNK}, 3, 10, NULL), IE_UNKNOWN_ID);
    assert_int_equal(ie_map_see(map, NULL, 0, 9, NULL), IE_TIME_WENT_BACKWARDS);
    assert_int_equal(fresh_map_digest(), digest);
    assert_invalid(ie_map_suspect(fresh_map(1, 0, 0, NULL), &from_the_yard, 0, NULL));
}

TEST(queries_need_a_finder_and_points_that_exist)
{
    ie_map *map = barracks();
    char bytes[512];
    ie_way_finder *small = ie_way_finder_init(bytes, sizeof bytes, 4), *finder = test_finder();
    ie_query query = query_at(0, 0);
    ie_vector zero = {0};
    uint64_t point;
    query.joins_at = 9;
    assert_int_equal(ie_map_best(map, &query, 0, &(ie_pick){0}, NULL), IE_UNKNOWN_ID);
    query.finder = small;
    assert_invalid(ie_map_best(map, &query, 0, &(ie_pick){0}, NULL));
    assert_invalid(ie_map_way(map, NULL, YARD, BUNK, &(ie_way){0}));
    assert_invalid(ie_map_way(map, finder, YARD, BUNK, &(ie_way){.capacity = 1}));
    assert_int_equal(ie_map_way(map, finder, 9, BUNK, &(ie_way){0}), IE_UNKNOWN_ID);
    assert_int_equal(ie_map_way(map, finder, YARD, 9, &(ie_way){0}), IE_UNKNOWN_ID);
    assert_invalid(ie_map_predict(map, small, zero, 0, zero, 1, 1, &point));
    assert_invalid(ie_map_predict(map, finder, zero, 0, zero, -1, 1, &point));
    assert_int_equal(ie_map_predict(map, finder, zero, 9, zero, 1, 1, &point), IE_UNKNOWN_ID);
    assert_ok(ie_map_predict(map, finder, zero, GATE, zero, 1, 1, &point));
    assert_int_equal(point, GATE);
    assert_null(fresh_linked_map(1, 0));
    assert_int_equal(ie_map_size(&(ie_map_counts){.links = (1 << 24) + 1}), 0);
    assert_int_equal(ie_way_finder_size((1 << 24) + 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_is_the_shortest_open_way_from_where_the_position_joins),
        cmocka_unit_test(a_position_joins_at_the_nearest_point_in_sight_or_where_the_game_says),
        cmocka_unit_test(a_noise_fades_along_the_links_and_stops_at_a_shut_door),
        cmocka_unit_test(the_way_is_handed_over_and_changes_when_a_door_shuts),
        cmocka_unit_test(a_prediction_is_a_point_that_the_target_could_have_reached),
        cmocka_unit_test(a_navmesh_may_give_the_distances_instead),
        cmocka_unit_test(suspicion_travels_at_the_targets_speed_and_fades),
        cmocka_unit_test(suspicion_does_not_pass_a_point_in_sight_or_a_door_that_is_shut),
        cmocka_unit_test(points_visits_and_claims_can_be_changed_as_data),
        cmocka_unit_test(each_change_can_be_made_as_data),
        cmocka_unit_test(bad_links_and_suspicions_change_nothing),
        cmocka_unit_test(queries_need_a_finder_and_points_that_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
