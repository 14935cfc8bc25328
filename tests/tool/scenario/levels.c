/* Walls, floors and links, as the loader makes them. */
#include "support/runs.h"
#include "support/unit.h"

static const occluder_note slanted = {
    .is_wall = true, .from = {0, 2, 0}, .to = {10, 12, 0}, .height = 3};

TEST(a_slanted_wall_blocks_only_lines_that_cross_it)
{
    assert_exactly(occluder_met_at(&slanted, UP_Z, (ie_vector){5, 3, 1}, (ie_vector){9, 4, 1}), 1);
    assert_exactly(occluder_met_at(&slanted, UP_Z, (ie_vector){5, 3, 1}, (ie_vector){5, 19, 1}),
                   0.25);
    /* Past its end, over its top, and along its foot. */
    assert_exactly(occluder_met_at(&slanted, UP_Z, (ie_vector){11, 3, 1}, (ie_vector){11, 19, 1}),
                   1);
    assert_exactly(occluder_met_at(&slanted, UP_Z, (ie_vector){5, 3, 1}, (ie_vector){5, 11, 5.1}),
                   1);
    assert_exactly(occluder_met_at(&slanted, UP_Z, (ie_vector){5, 3, 0}, (ie_vector){5, 11, 0}),
                   0.5);
    /* What hangs on it can be seen. */
    assert_exactly(occluder_met_at(&slanted, UP_Z, (ie_vector){5, 3, 1}, (ie_vector){5, 7, 1}), 1);
}

TEST(a_wall_rises_along_the_worlds_up_axis)
{
    occluder_note wall = {.is_wall = true, .from = {0, 0, 2}, .to = {10, 0, 12}, .height = 3};
    assert_exactly(occluder_met_at(&wall, UP_Y, (ie_vector){5, 2, 3}, (ie_vector){5, 2, 11}), 0.5);
    assert_exactly(occluder_met_at(&wall, UP_Y, (ie_vector){5, 4, 3}, (ie_vector){5, 4, 11}), 1);
}

TEST(a_floor_can_be_walked_on_but_not_through)
{
    occluder_note slab = {.min = {-9, -9, 2.8}, .max = {9, 9, 3}},
                  flat = {.min = {1, -1, 0}, .max = {2, 1, 0}};
    assert_false(occluder_bars_way(&slab, UP_Z, (ie_vector){0, 0, 3}, (ie_vector){4, 0, 3}));
    assert_true(occluder_bars_way(&slab, UP_Z, (ie_vector){0, 0, 3}, (ie_vector){4, 0, 0}));
    assert_true(occluder_bars_way(&flat, UP_Z, (ie_vector){0, 0, 0}, (ie_vector){4, 0, 0}));
}

/* Such as "1-2 2>3", or else the messages. */
static void assert_links(const char *links, const char *expected)
{
    text json = {0}, found = {0};
    text_print(&json,
               "{'clock': {'end': 1}, 'occluders': [{'name': 'Wall', 'from': [0.15, -1], 'to': "
               "[0.16, 0.05]}],"
               " 'map': {'points': [{'name': 'P', 'grid': {'min': [0, 0], 'max': [0.2, 0.1], "
               "'spacing': 0.1}}],"
               " 'links': [%s]}, 'events': [{'at': 1, 'type': 'add', 'point': 'Late', 'position': "
               "[0, 0]}]}",
               links);
    source *source = try_scenario(text_string(&json), &found);
    for (size_t i = 0; source && i < source->scenario->map.first_links.count; i++) {
        const ie_link *link = &source->scenario->map.first_links.items[i];
        text_print(&found, "%s%d%s%d%s", i ? " " : "", (int)link->from, link->one_way ? ">" : "-",
                   (int)link->to, link->closed ? "x" : "");
    }
    if (source ? !same_text(text_string(&found), expected) ||
                     !source->scenario->tuning.options.follow_links
               : !strstr(text_string(&found), expected))
        fail_msg("found %s, expected %s", text_string(&found), expected);
    source_close(source);
    text_free(&json);
    text_free(&found);
}

/* The grid is 1 2 3 below 4 5 6, with the wall between 2 and 3. */
TEST(within_links_near_points_with_no_wall_between_unless_they_are_listed)
{
    assert_links("{'within': 0.1}", "1-2 1-4 2-5 3-6 4-5 5-6");
    assert_links("{'within': 0.05}", "");
    assert_links("{'within': 0.1}, {'name': 'Door', 'from': 'P 6', 'to': 'P 5', 'closed': true}, "
                 "['P 2', 'P 3'],"
                 " {'from': 'P 1', 'to': 'P 6', 'one_way': true}",
                 "6-5x 2-3 1>6 1-2 1-4 2-5 3-6 4-5");
}

TEST(within_finds_what_a_plain_scan_does)
{
    text problem = {0};
    source *source = try_scenario(
        "{'clock': {'end': 0}, 'map': {'links': [{'within': 2.5}], 'points': ["
        " {'name': 'A', 'grid': {'min': [-4.3, -3, -2], 'max': [4, 4, 2], 'spacing': 1.3}},"
        " {'name': 'B', 'grid': {'min': [-1, -5.1, 0], 'max': [6, 1, 3], 'spacing': 1.7}},"
        " {'name': 'Far', 'position': [1e300, 0, 0]}, {'name': 'Far too', 'position': [1e300, 1, "
        "0]}]}}",
        &problem);
    const map_spec *map = &source->scenario->map;
    const ie_link *next = map->first_links.items;
    EACH (const ie_map_change, a, map->first_points) {
        EACH (const ie_map_change, b, map->first_points) {
            if (a >= b || !(ie_length(ie_subtract(a->position, b->position)) <= 2.5))
                continue;
            assert_true(next < map->first_links.items + map->first_links.count);
            assert_int_equal(next->from, a->point);
            assert_int_equal(next++->to, b->point);
        }
    }
    assert_int_equal(next - map->first_links.items, map->first_links.count);
    assert_true(map->first_links.count > 1000);
    source_close(source);
}

TEST(a_bad_link_is_refused_with_its_place)
{
    assert_links("['P 1', 'P 7']", "map.links[0][1]: unknown point \"P 7\"");
    assert_links("['P 1']", "map.links[0]: found [\"P 1\"], expected two points");
    assert_links("['P 1', 'P 1']", "a link joins two different points");
    assert_links("['P 1', 'Late']", "\"Late\" is not on the map at the start");
    assert_links("{'from': 'P 1', 'to': 'P 2', 'length': -1}", "map.links[0].length: found -1");
    assert_links("{'from': 'P 1', 'to': 'P 2', 'length': inf}", "map.links[0].length: found inf");
    assert_links(
        "{'name': 'D', 'from': 'P 1', 'to': 'P 2'}, {'name': 'D', 'from': 'P 1', 'to': 'P 4'}",
        "another link is called \"D\" too");
}

TEST(a_within_that_would_pass_the_limit_is_refused)
{
    text problem = {0};
    assert_null(
        try_scenario("{'clock': {'end': 0}, 'map': {'links': [{'within': 1000}], 'points':"
                     " [{'name': 'A', 'grid': {'min': [0, 0], 'max': [99, 99], 'spacing': 1}}]}}",
                     &problem));
    assert_non_null(strstr(text_string(&problem),
                           "map.links[0].within: at this distance the map "
                           "could have more links than the limit of 4000000"));
    text_free(&problem);
}

TEST(each_observer_has_a_seed_from_its_name_unless_it_is_given_one)
{
    text problem = {0};
    source *source =
        try_scenario("{'clock': {'end': 0}, 'observers': [{'name': 'A'}, {'name': 'B', 'seed': 7}],"
                     " 'actors': [{'name': 'C', 'seed': 7}, {'name': 'D', 'count': 2, 'seed': 7}]}",
                     &problem);
    const observer *all = source->scenario->observers.items;
    assert_int_equal(all[0].seed.id, ie_hash_text("A"));
    assert_int_equal(all[1].seed.id, 7);
    assert_int_equal(all[2].seed.id, 7);
    assert_int_not_equal(all[3].seed.id, all[4].seed.id);
    source_close(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slanted_wall_blocks_only_lines_that_cross_it),
        cmocka_unit_test(a_wall_rises_along_the_worlds_up_axis),
        cmocka_unit_test(a_floor_can_be_walked_on_but_not_through),
        cmocka_unit_test(within_links_near_points_with_no_wall_between_unless_they_are_listed),
        cmocka_unit_test(within_finds_what_a_plain_scan_does),
        cmocka_unit_test(a_bad_link_is_refused_with_its_place),
        cmocka_unit_test(a_within_that_would_pass_the_limit_is_refused),
        cmocka_unit_test(each_observer_has_a_seed_from_its_name_unless_it_is_given_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
