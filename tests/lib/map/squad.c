/* Shared visits and interruptions, against values worked out from the rules. */
#include "support/maps.h"

enum { WEST = 1, EAST, NORTH, AGENT = 7 };

typedef struct hunt {
    ie_map *map;
    ie_roamer roamer;
    ie_query query;
    ie_roam_result result;
    int64_t now_ms;
} hunt;

static int step(hunt *h, ie_roam_report report)
{
    assert_ok(ie_roam_step(h->map, &h->roamer, &h->query, report, h->now_ms, &h->result, NULL));
    return h->result.event;
}

/* Three points half the range away, so that a score is half of strength / strongest. */
static hunt heading_west(ie_roam_options options)
{
    hunt h = {fresh_linked_map(4, 3), .query = ie_query_default()};
    const ie_vector places[] = {{-10, 0, 0}, {10, 0, 0}, {0, 10, 0}, {0, 0, 0}};
    assert_ok(ie_map_add_all(h.map, places, NULL, 4, 0, 0, 0, NULL));
    for (uint64_t id = WEST; id <= NORTH; id++)
        link_up(h.map, id, 4, id);
    h.query.range = 20;
    assert_ok(ie_map_bump(h.map, WEST, 1, 0));
    assert_ok(ie_roam_begin(&h.roamer, &options, AGENT, 1, 0));
    assert_true(step(&h, IE_REPORT_NOTHING) == IE_ROAM_PICKED && h.roamer.point == WEST);
    return h;
}

/* Gives a point that strength, and returns where the roamer then heads. */
static uint64_t after_clue(hunt *h, uint64_t point, double strength)
{
    assert_ok(ie_map_set(h->map, point, strength, ++h->now_ms));
    if (step(h, IE_REPORT_NOTHING) == IE_ROAM_INTERRUPTED) {
        assert_int_equal(ie_map_claim_of(h->map, AGENT), 0);
        step(h, IE_REPORT_NOTHING);
    }
    return h->roamer.point;
}

TEST(a_walker_turns_for_a_lead_of_the_margin_and_not_less)
{
    hunt h = heading_west((ie_roam_options){.interrupt = 0.25, .claim = true});
    h.query.finder = test_finder();
    assert_int_equal(step(&h, IE_REPORT_NOTHING), IE_ROAM_NO_CHANGE);
    assert_int_equal(after_clue(&h, EAST, 1.99), WEST);
    assert_int_equal(after_clue(&h, EAST, 2), EAST);
    assert_true(h.roamer.abandoned == WEST && h.roamer.picked_ms == 2);
    h = heading_west((ie_roam_options){0});
    assert_int_equal(after_clue(&h, EAST, 100), WEST);
    assert_string_equal(ie_roam_event_name(IE_ROAM_INTERRUPTED), "Interrupted");
    assert_string_equal(ie_roam_options_problem(&(ie_roam_options){.interrupt = 1.5}),
                        "interrupt must be within 0..1");
}

TEST(no_run_of_noises_keeps_it_turning)
{
    hunt h = heading_west((ie_roam_options){.interrupt = 0.125});
    h.roamer.options.stray = 1;
    assert_int_equal(after_clue(&h, EAST, 4), EAST);
    assert_false(h.result.query.stray);
    assert_int_equal(after_clue(&h, WEST, 8), EAST); /* it has just been turned from there */
    assert_int_equal(after_clue(&h, NORTH, 16), NORTH);
    /* The margin is now 0.5, and no lead here can be so large. */
    assert_int_equal(after_clue(&h, WEST, 1000), NORTH);
    assert_int_equal(step(&h, IE_REPORT_ARRIVED), IE_ROAM_ARRIVED);
    assert_true(h.roamer.interruptions == 0 && h.roamer.abandoned == 0);
}

TEST(a_lingerer_leaves_for_a_new_clue_only)
{
    hunt h = heading_west(
        (ie_roam_options){.linger_min_ms = 900, .linger_max_ms = 900, .interrupt = 0.25});
    assert_ok(ie_map_set(h.map, EAST, 50, 0));
    h.now_ms = 100;
    assert_int_equal(step(&h, IE_REPORT_ARRIVED), IE_ROAM_ARRIVED);
    assert_int_equal(step(&h, IE_REPORT_NOTHING), IE_ROAM_NO_CHANGE);
    assert_int_equal(after_clue(&h, EAST, 0), 0);
    assert_int_equal(after_clue(&h, NORTH, 2), NORTH);
}

TEST(a_walker_that_sees_its_point_empty_picks_again)
{
    hunt h = heading_west((ie_roam_options){.interrupt = 1});
    assert_ok(ie_map_set(h.map, NORTH, 0.5, 0));
    assert_ok(ie_map_see(h.map, (uint64_t[]){WEST}, 1, h.now_ms = 250, NULL));
    assert_true(step(&h, IE_REPORT_NOTHING) == IE_ROAM_INTERRUPTED && h.result.point == WEST);
    assert_true(step(&h, IE_REPORT_NOTHING) == IE_ROAM_PICKED && h.roamer.point == NORTH);
    /* One that chose an empty point, by ignoring strength, goes on. */
    h.query.ignore_strength = true;
    assert_ok(ie_roam_begin(&h.roamer, &h.roamer.options, AGENT, 1, h.now_ms));
    assert_true(step(&h, IE_REPORT_NOTHING) == IE_ROAM_PICKED && h.roamer.point == 4);
    assert_int_equal(after_clue(&h, NORTH, 1), 4);
}

TEST(an_interrupted_roamer_is_saved_whole_and_others_as_before)
{
    unsigned char bytes[256];
    hunt h = heading_west((ie_roam_options){0});
    assert_true(ie_roamer_save(&h.roamer, bytes, sizeof bytes) == 152 && bytes[5] == 1);
    h = heading_west((ie_roam_options){.interrupt = 0.25});
    after_clue(&h, EAST, 4);
    ie_roamer loaded;
    assert_true(ie_roamer_save(&h.roamer, bytes, sizeof bytes) == 152 + 25 && bytes[5] == 2);
    assert_ok(ie_roamer_load(&loaded, bytes, 152 + 25));
    assert_true(loaded.options.interrupt == 0.25 && loaded.interruptions == 1 &&
                loaded.abandoned == WEST && loaded.picked_ms == 1);
}

TEST(with_shared_visits_the_latest_by_anyone_counts)
{
    ie_map *map = fresh_map(2, 4, 0, NULL);
    add_at(map, 1, 1, 1);
    add_at(map, 2, 2, 1);
    assert_ok(ie_map_visit(map, 2, 1, 1000));
    assert_ok(ie_map_visit(map, UINT64_MAX, 1, 2000));
    assert_ok(ie_map_visit(map, 3, 1, 3000));
    assert_ok(ie_map_visit(map, 1, 2, 3000));
    ie_query query = ie_query_default();
    query.agent = AGENT;
    ie_factors factors;
    assert_ok(ie_map_factors(map, &query, 1, 32999, &factors));
    assert_int_equal(factors.veto, IE_VETO_NONE);
    query.shared_visits = true;
    assert_ok(ie_map_factors(map, &query, 1, 32999, &factors));
    assert_true(factors.veto == IE_VETO_VISITED && factors.since_visit == 29.999);
    ie_pick pick;
    assert_ok(ie_map_best(map, &query, 33000, &pick, NULL));
    assert_int_equal(pick.id, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_turns_for_a_lead_of_the_margin_and_not_less),
        cmocka_unit_test(no_run_of_noises_keeps_it_turning),
        cmocka_unit_test(a_lingerer_leaves_for_a_new_clue_only),
        cmocka_unit_test(a_walker_that_sees_its_point_empty_picks_again),
        cmocka_unit_test(an_interrupted_roamer_is_saved_whole_and_others_as_before),
        cmocka_unit_test(with_shared_visits_the_latest_by_anyone_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
