/* Scores, considerations and rankings, against values worked out from the rules. */
#include "support/maps.h"

#include <string.h>

enum { GUARD = 1, OTHER = 2, HIDING = 1, DOOR = 2 };

static ie_query guard_query(void)
{
    ie_query query = ie_query_default();
    query.agent = GUARD;
    query.range = 100;
    return query;
}

/* For guard_query(), the scores are 1/4 * 3/4, 2/4 * 1/2, and 0 for the strongest. */
static ie_map *three_points(void)
{
    ie_map *map = fresh_map(8, 8, 8, NULL);
    assert_ok(ie_map_add(map, 1, along_x(25), 1, HIDING, 0));
    assert_ok(ie_map_add(map, 2, along_x(50), 2, DOOR, 0));
    assert_ok(ie_map_add(map, 3, along_x(500), 4, 0, 0));
    return map;
}

#define assert_picks(map, query, now_ms, expected_id, expected_score) \
    do {                                                              \
        ie_pick pick;                                                 \
        assert_ok(ie_map_best(map, query, now_ms, &pick, NULL));      \
        assert_int_equal(pick.id, expected_id);                       \
        assert_exactly(pick.score, expected_score);                   \
    } while (0)

static ie_factors factors_of(const ie_map *map, const ie_query *query, uint64_t id, int64_t now_ms)
{
    ie_factors factors = {0};
    assert_ok(ie_map_factors(map, query, id, now_ms, &factors));
    return factors;
}

TEST(strength_counts_against_the_strongest_however_far_or_visited)
{
    ie_map *map = three_points();
    ie_query query = guard_query();
    assert_ok(ie_map_visit(map, GUARD, 3, 0));
    assert_picks(map, &query, 0, 2, 0.25);
    query.ignore_strength = true;
    assert_picks(map, &query, 0, 1, 0.75);
}

TEST(tags_and_exclude_also_decide_which_is_strongest)
{
    ie_map *map = three_points();
    ie_query query = guard_query();
    query.tags = HIDING | DOOR;
    assert_picks(map, &query, 0, 2, 0.5);
    assert_int_equal(factors_of(map, &query, 3, 0).veto, IE_VETO_TAGS);
    query.exclude = (uint64_t[]){9, 2};
    query.exclude_count = 2;
    assert_picks(map, &query, 0, 1, 0.75);
    assert_int_equal(factors_of(map, &query, 2, 0).veto, IE_VETO_EXCLUDED);
    assert_exactly(factors_of(map, &query, 2, 0).score, 0);
    query.leave_out = 1;
    assert_picks(map, &query, 0, 0, 0);
}

TEST(with_no_strength_anywhere_there_is_no_pick_even_when_it_is_ignored)
{
    ie_map *map = fresh_map(1, 0, 0, NULL);
    ie_query query = guard_query();
    query.ignore_strength = true;
    assert_picks(map, &query, 0, 0, 0);
    add_at(map, 1, 0, 0);
    assert_picks(map, &query, 0, 0, 0);
    assert_int_equal(factors_of(map, &query, 1, 0).veto, IE_VETO_NO_STRENGTH);
}

TEST(a_tie_goes_to_the_lower_id)
{
    ie_map *map = three_points();
    ie_query query = guard_query();
    add_at(map, 9, 75, 4);
    assert_picks(map, &query, 0, 2, 0.25);
    assert_ok(ie_map_remove(map, 2));
    add_at(map, 8, -50, 2);
    assert_picks(map, &query, 0, 8, 0.25);
}

TEST(a_visit_hides_a_point_from_that_agent_for_exactly_the_visited_time)
{
    ie_map *map = three_points();
    ie_query query = guard_query();
    assert_ok(ie_map_visit(map, GUARD, 2, 1000));
    assert_picks(map, &query, 30999, 1, 0.1875);
    assert_picks(map, &query, 31000, 2, 0.25);
    query.agent = OTHER;
    assert_picks(map, &query, 1000, 2, 0.25);
}

TEST(a_claim_hides_a_point_from_every_other_agent)
{
    ie_map *map = three_points();
    ie_query query = guard_query();
    assert_ok(ie_map_claim(map, GUARD, 2));
    assert_picks(map, &query, 0, 2, 0.25);
    query.agent = OTHER;
    assert_picks(map, &query, 0, 1, 0.1875);
}

TEST(a_ranking_gives_each_factor_and_why_a_point_scored_zero)
{
    ie_map *map = three_points();
    add_at(map, 4, 10, 4);
    add_at(map, 5, 5, 4);
    assert_ok(ie_map_visit(map, GUARD, 4, 0));
    assert_ok(ie_map_claim(map, OTHER, 5));
    uint64_t before = fresh_map_digest();
    ie_query query = guard_query();
    ie_factors leaders[6];
    ie_ranking ranking = {.leaders = leaders, .capacity = LENGTH_OF(leaders)};
    ie_pick pick;
    assert_ok(ie_map_best(map, &query, 2000, &pick, &ranking));
    assert_int_equal(fresh_map_digest(), before);
    assert_exactly(pick.strongest, 4);
    assert_exactly(pick.position.x, 50);
    assert_int_equal(ranking.count, 5);
    /* id, veto, distance, since the visit, the four factors, and the score */
    const double rows[][9] = {{2, IE_VETO_NONE, 50, INFINITY, 0.5, 0.5, 1, 1, 0.25},
                              {1, IE_VETO_NONE, 25, INFINITY, 0.25, 0.75, 1, 1, 0.1875},
                              {5, IE_VETO_CLAIMED, 5, INFINITY, 1, 0.95, 1, 0, 0},
                              {4, IE_VETO_VISITED, 10, 2, 1, 0.9, 0, 1, 0},
                              {3, IE_VETO_OUT_OF_RANGE, 500, INFINITY, 1, 0, 1, 1, 0}};
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const ie_factors *f = &leaders[i];
        const double found[] = {(double)f->point.id,
                                f->veto,
                                f->distance,
                                f->since_visit,
                                f->strength_factor,
                                f->distance_factor,
                                f->visit_factor,
                                f->claim_factor,
                                f->score};
        assert_memory_equal(found, rows[i], sizeof found);
    }
}

TEST(each_curve_has_its_shape)
{
    const double edge = 1 / (1 + exp(5)), logistic = (1 / (1 + exp(2.5)) - edge) / (1 - 2 * edge);
    const double at_a_quarter[] = {0.25, 0.0625, 0.5, 0.015625, 0, logistic};
    ie_consideration c = ie_consideration_default();
    c.min = 10;
    c.max = 18;
    c.exponent = 3;
    for (c.curve = 0; c.curve <= IE_CURVE_LOGISTIC; c.curve++) {
        assert_null(ie_consideration_problem(&c));
        c.invert = false;
        assert_near(ie_consider(&c, 12), at_a_quarter[c.curve], 1e-13);
        assert_exactly(ie_consider(&c, -INFINITY), 0);
        assert_exactly(ie_consider(&c, 19), 1);
        c.invert = true;
        assert_near(ie_consider(&c, 16), at_a_quarter[c.curve], 1e-13);
        assert_exactly(ie_consider(&c, NAN), 0);
    }
}

TEST(a_threshold_is_one_from_its_value_up)
{
    ie_consideration c = ie_consideration_default();
    c.curve = IE_CURVE_THRESHOLD;
    assert_exactly(ie_consider(&c, 0.5), 1);
    assert_exactly(ie_consider(&c, nextafter(0.5, 0)), 0);
}

TEST(a_logistic_curve_too_flat_to_rescale_scores_zero)
{
    ie_consideration c = ie_consideration_default();
    c.curve = IE_CURVE_LOGISTIC;
    c.midpoint = -1000;
    assert_exactly(ie_consider(&c, 0.5), 0);
}

static double read_by_id(void *user, uint64_t agent, const ie_point *point)
{
    assert_int_equal(agent, GUARD);
    return ((const double *)user)[point->id];
}

TEST(each_input_reads_its_own_number_and_the_factors_multiply)
{
    ie_map *map = fresh_map(1, 1, 0, NULL);
    assert_ok(ie_map_add(map, 1, (ie_vector){30, 0, 40}, 8, 0, 0));
    assert_ok(ie_map_visit(map, GUARD, 1, 0));
    double by_id[] = {0, 16}, inputs[] = {50, 4, 8, 32, 40, 16}, score = 0.5;
    ie_consideration all[LENGTH_OF(inputs)];
    for (size_t i = 0; i < LENGTH_OF(all); i++)
        all[i] = (ie_consideration){read_by_id, by_id,     {30, 4, 40},
                                    {0, 0, 1},  .max = 64, .input = (uint8_t)i};
    ie_query query = guard_query();
    query.considerations = all;
    query.consideration_count = LENGTH_OF(all);
    ie_factors factors = factors_of(map, &query, 1, 32000);
    for (size_t i = 0; i < LENGTH_OF(all); i++) {
        assert_exactly(factors.inputs[i], inputs[i]);
        assert_exactly(factors.considerations[i], inputs[i] / 64);
        score *= inputs[i] / 64;
    }
    assert_picks(map, &query, 32000, 1, score);
    by_id[1] = NAN;
    assert_picks(map, &query, 32000, 0, 0);
    assert_int_equal(factors_of(map, &query, 1, 32000).veto, IE_VETO_CONSIDERATION);
}

TEST(the_stray_factor_is_that_of_the_manual)
{
    /* mix(0) is 0, and this is the published first output of SplitMix64 from the seed 0. */
    double unit = (double)(UINT64_C(0xe220a8397b1dcdaf) >> 11) / 0x1p53;
    const uint64_t mix_of_one = UINT64_C(0x5692161d100b05e5);
    assert_exactly(ie_stray_factor(0, 0), 0.05 + 0.95 * unit);
    assert_exactly(ie_stray_factor(mix_of_one, 1), 0.05 + 0.95 * unit);
    ie_query query = guard_query();
    query.stray = true;
    query.stray_seed = mix_of_one;
    assert_exactly(factors_of(three_points(), &query, 1, 0).score, 0.1875 * (0.05 + 0.95 * unit));
}

static void assert_query_refused(const ie_query *query, const char *word)
{
    ie_pick pick;
    ie_factors factors;
    assert_non_null(strstr(ie_query_problem(query), word));
    assert_invalid(ie_map_best(three_points(), query, 0, &pick, NULL));
    assert_invalid(ie_map_factors(three_points(), query, 1, 0, &factors));
}

TEST(a_bad_query_is_refused_by_name)
{
    ie_consideration many[IE_MAX_CONSIDERATIONS + 1] = {0};
    assert_query_refused(&(ie_query){.range = 1, .position.y = NAN}, "position");
    assert_query_refused(&(ie_query){.range = 0}, "range");
    assert_query_refused(&(ie_query){.range = INFINITY}, "range");
    assert_query_refused(&(ie_query){.range = 1, .exclude_count = 1}, "exclude");
    assert_query_refused(&(ie_query){.range = 1, .consideration_count = 1}, "missing");
    assert_query_refused(
        &(ie_query){.range = 1, .considerations = many, .consideration_count = LENGTH_OF(many)},
        "at most 16");
}

TEST(a_bad_consideration_is_refused_by_name)
{
    const struct {
        ie_consideration consideration;
        const char *word;
    } cases[] = {
        {{.max = 1, .input = 99}, "input"},
        {{.max = 1, .input = IE_INPUT_CALLBACK}, "callback"},
        {{.max = 1, .input = IE_INPUT_DISTANCE_FROM, .position.x = NAN}, "position"},
        {{.max = 1, .input = IE_INPUT_HEIGHT, .up.x = NAN}, "up"},
        {{.max = 0}, "min"},
        {{.max = INFINITY}, "min"},
        {{.max = 1, .curve = 99}, "curve"},
        {{.max = 1, .curve = IE_CURVE_POWER, .exponent = -1}, "exponent"},
        {{.max = 1, .curve = IE_CURVE_THRESHOLD, .threshold = NAN}, "threshold"},
        {{.max = 1, .curve = IE_CURVE_LOGISTIC}, "steepness"},
        {{.max = 1, .curve = IE_CURVE_LOGISTIC, .steepness = NAN}, "steepness"},
        {{.max = 1, .curve = IE_CURVE_LOGISTIC, .steepness = 1, .midpoint = NAN}, "midpoint"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        ie_consideration pair[] = {cases[i].consideration, ie_consideration_default()};
        assert_query_refused(
            &(ie_query){.range = 1, .considerations = pair, .consideration_count = 2},
            cases[i].word);
    }
}

TEST(a_query_needs_a_time_in_order_a_known_point_and_room_for_its_ranking)
{
    ie_map *map = three_points();
    ie_query query = guard_query();
    ie_pick pick;
    ie_factors factors;
    assert_int_equal(ie_map_best(map, &query, -1, &pick, NULL), IE_TIME_WENT_BACKWARDS);
    assert_int_equal(ie_map_factors(map, &query, 9, 0, &factors), IE_UNKNOWN_ID);
    assert_invalid(ie_map_best(map, &query, 0, &pick, &(ie_ranking){.capacity = 1}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strength_counts_against_the_strongest_however_far_or_visited),
        cmocka_unit_test(tags_and_exclude_also_decide_which_is_strongest),
        cmocka_unit_test(with_no_strength_anywhere_there_is_no_pick_even_when_it_is_ignored),
        cmocka_unit_test(a_tie_goes_to_the_lower_id),
        cmocka_unit_test(a_visit_hides_a_point_from_that_agent_for_exactly_the_visited_time),
        cmocka_unit_test(a_claim_hides_a_point_from_every_other_agent),
        cmocka_unit_test(a_ranking_gives_each_factor_and_why_a_point_scored_zero),
        cmocka_unit_test(each_curve_has_its_shape),
        cmocka_unit_test(a_threshold_is_one_from_its_value_up),
        cmocka_unit_test(a_logistic_curve_too_flat_to_rescale_scores_zero),
        cmocka_unit_test(each_input_reads_its_own_number_and_the_factors_multiply),
        cmocka_unit_test(the_stray_factor_is_that_of_the_manual),
        cmocka_unit_test(a_bad_query_is_refused_by_name),
        cmocka_unit_test(a_bad_consideration_is_refused_by_name),
        cmocka_unit_test(a_query_needs_a_time_in_order_a_known_point_and_room_for_its_ranking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
