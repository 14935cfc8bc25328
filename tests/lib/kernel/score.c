/* Eligibility and the sum, against values worked out from the rules. */
#include "support/one_observer.h"
#include "support/unit.h"

#include <float.h>

static kernel_rig rig;
static ie_candidate *const it = &rig.candidates[0];

static void start_with(ie_kind kind, double x, double y)
{
    rig_start(&rig);
    rig_add(&rig, kind);
    it->position = (ie_vector){x, y, 0};
    it->bearing = (ie_direction){(float)x, (float)y, 0};
}

static ie_values values_at(int64_t now_ms)
{
    assert_int_equal(rig_step(&rig, now_ms), IE_OK);
    return rig.values[0];
}

#define assert_eligibility(wanted) assert_int_equal(values_at(0).eligibility, wanted)

TEST(eligibility_is_the_first_fault_that_applies)
{
    start_with(IE_POINT, 1, 0);
    assert_eligibility(IE_ELIGIBLE);
    rig.memory = (ie_memory){.resting = {{.id = 1}}};
    assert_eligibility(IE_RESTING);
    it->position.x = 31;
    assert_eligibility(IE_OUT_OF_RANGE);
    it->tags = rig.context.excluded_tags = 1;
    assert_eligibility(IE_EXCLUDED_TAG);
    rig.context.required_tags = 2;
    assert_eligibility(IE_MISSING_REQUIRED_TAG);
    it->perception = 0;
    assert_eligibility(IE_NOT_PERCEIVED);
    it->enabled = false;
    assert_eligibility(IE_DISABLED);
    it->event_strength = 2;
    assert_eligibility(IE_INVALID_EVENT);
    it->position.z = NAN;
    assert_eligibility(IE_INVALID_GEOMETRY);
    it->salience = -1;
    assert_eligibility(IE_INVALID_VALUE);
    rig_add(&rig, IE_POINT)->id = 1;
    assert_eligibility(IE_DUPLICATE_ID);
    assert_int_equal(rig.values[1].eligibility, IE_DUPLICATE_ID);
    it->id = rig.candidates[1].id = 0;
    assert_eligibility(IE_INVALID_ID);
}

TEST(every_unit_field_is_rejected_outside_0_to_1)
{
    float *const fields[] = {&it->attraction, &it->salience, &it->perception, &it->event_strength,
                             &it->event_directionality};
    const float bad[] = {-FLT_MIN, just_above(1), INFINITY, NAN};
    for (size_t i = 0; i < LENGTH_OF(fields) * LENGTH_OF(bad); i++) {
        start_with(IE_NON_SPATIAL, 0, 0);
        rig_add(&rig, IE_NON_SPATIAL);
        *fields[i / LENGTH_OF(bad)] = bad[i % LENGTH_OF(bad)];
        assert_eligibility(i / LENGTH_OF(bad) < 3 ? IE_INVALID_VALUE : IE_INVALID_EVENT);
        assert_int_equal(rig.decision.selected, 2);
    }
}

TEST(only_a_point_has_its_position_and_max_distance_read)
{
    const float bad[] = {-1, INFINITY, NAN};
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        start_with(IE_POINT, 1, 0);
        it->max_distance = bad[i];
        assert_eligibility(IE_INVALID_VALUE);
        it->kind = IE_BEARING;
        it->position.y = INFINITY;
        assert_eligibility(IE_ELIGIBLE);
        it->kind = IE_POINT;
        it->max_distance = 0;
        assert_eligibility(IE_INVALID_GEOMETRY);
    }
}

TEST(an_unknown_kind_or_a_bearing_without_direction_is_rejected)
{
    start_with(IE_BEARING, 0, 0);
    assert_eligibility(IE_INVALID_GEOMETRY);
    it->bearing.z = FLT_TRUE_MIN;
    assert_eligibility(IE_ELIGIBLE);
    it->bearing.x = -INFINITY;
    assert_eligibility(IE_INVALID_GEOMETRY);
    it->kind = 3;
    assert_eligibility(IE_INVALID_VALUE);
}

TEST(an_event_may_not_be_in_the_future_unless_it_has_no_strength)
{
    start_with(IE_NON_SPATIAL, 0, 0);
    it->event_time_ms = 1;
    assert_eligibility(IE_ELIGIBLE);
    it->event_strength = 1;
    assert_eligibility(IE_INVALID_EVENT);
}

TEST(every_required_tag_is_needed)
{
    start_with(IE_NON_SPATIAL, 0, 0);
    rig.context.required_tags = 5;
    it->tags = 6;
    assert_eligibility(IE_MISSING_REQUIRED_TAG);
    it->tags = 7;
    assert_eligibility(IE_ELIGIBLE);
}

TEST(a_distance_equal_to_the_cutoff_is_in_range)
{
    start_with(IE_POINT, 18, 24);
    assert_eligibility(IE_ELIGIBLE);
    assert_exactly(rig.values[0].distance_gate, 0);
    it->max_distance = just_below(30);
    ie_values only_distance = {.distance = 30, .eligibility = IE_OUT_OF_RANGE};
    values_at(0);
    assert_memory_equal(&rig.values[0], &only_distance, sizeof only_distance);
}

TEST(the_distance_gate_is_a_smoothstep_from_full_range_to_the_cutoff)
{
    static const double gates[][2] = {{5, 1}, {10, 1}, {15, 27 / 32.0}, {20, 0.5}, {25, 5 / 32.0}};
    for (size_t i = 0; i < LENGTH_OF(gates); i++) {
        start_with(IE_POINT, gates[i][0], 0);
        rig.profile.full_range = 10;
        assert_exactly(values_at(0).distance_gate, gates[i][1]);
    }
    it->max_distance = 70;
    assert_exactly(values_at(0).distance_gate, 27 / 32.0);
    rig.profile.full_range = 70;
    it->position.x = 70;
    assert_exactly(values_at(0).distance_gate, 1);
}

TEST(the_angle_gate_falls_from_1_ahead_to_the_floor_behind)
{
    static const double gates[][4] = {
        /* x, y, sharpness, gate */
        {4, 0, 3, 1},       {0, 4, 1, 0.625}, {0, -4, 2, 0.4375},
        {0, 4, 3, 0.34375}, {-4, 0, 3, 0.25}, {-4, 0, 0, 1},
    };
    for (size_t i = 0; i < 2 * LENGTH_OF(gates); i++) {
        const double *row = gates[i / 2];
        start_with(i % 2 ? IE_POINT : IE_BEARING, row[0], row[1]);
        rig.observer.forward.x = 1e30f;
        rig.profile.angle_floor = 0.25f;
        rig.profile.angle_sharpness = (float)row[2];
        assert_exactly(values_at(0).angle_gate, row[3]);
    }
}

TEST(what_has_no_direction_counts_as_straight_ahead)
{
    start_with(IE_NON_SPATIAL, -99, 0);
    assert_exactly(values_at(0).gate, 1);
    start_with(IE_POINT, 0, 0);
    assert_exactly(values_at(0).gate, 1);
    start_with(IE_POINT, -1e-200, 0); /* its square is 0 */
    assert_exactly(values_at(0).gate, 1);
}

TEST(a_distance_too_large_for_a_double_is_out_of_range)
{
    start_with(IE_POINT, DBL_MAX, 0);
    rig.observer.position.x = -DBL_MAX;
    assert_eligibility(IE_OUT_OF_RANGE);
}

TEST(affinity_is_the_largest_given_even_if_that_is_0)
{
    start_with(IE_NON_SPATIAL, 0, 0);
    ie_context_set_affinity(&rig.context, 0, 0);
    ie_context_set_affinity(&rig.context, 5, 0.25f);
    ie_context_set_affinity(&rig.context, 63, 0.125f);
    it->tags = 2;
    assert_exactly(values_at(0).affinity, 0.5);
    it->tags = 3;
    assert_exactly(values_at(0).affinity, 0);
    it->tags = UINT64_C(1) << 63;
    assert_exactly(values_at(0).affinity, 0.125);
    it->tags = UINT64_MAX;
    assert_exactly(values_at(0).affinity, 0.25);
}

TEST(a_whole_sum_has_each_value_that_the_rules_give)
{
    start_with(IE_POINT, 0, 15);
    rig.profile.attraction_weight = 5;
    rig.profile.salience_weight = 2;
    it->attraction = 1;
    it->salience = 0.25f;
    it->perception = it->event_strength = it->event_directionality = 0.5f;
    ie_values wanted = {.distance = 15,
                        .distance_gate = 0.5f,
                        .angle_gate = 0.5f,
                        .gate = 0.125f,
                        .affinity = 0.5f,
                        .preference = 0.75f,
                        .raw = 3 / 32.0f,
                        .novelty_gate = 3 / 16.0f,
                        .event_novelty = 0.125,
                        .novelty = 3 / 256.0,
                        .score = 27 / 256.0f};
    values_at(2000);
    assert_memory_equal(&rig.values[0], &wanted, sizeof wanted);
}

TEST(an_event_without_directionality_is_noticed_from_behind)
{
    start_with(IE_BEARING, -1, 0);
    it->event_strength = 1;
    assert_exactly(values_at(0).score, 0);
    it->event_directionality = 0;
    assert_exactly(values_at(0).score, 0.5);
    assert_exactly(rig.decision.raw, 0);
}

TEST(a_score_stops_at_1)
{
    start_with(IE_NON_SPATIAL, 0, 0);
    it->attraction = it->event_strength = 1;
    assert_exactly(values_at(0).score, 1);
}

TEST(an_event_is_forgotten_after_256_half_lives)
{
    start_with(IE_NON_SPATIAL, 0, 0);
    it->event_strength = 1;
    assert_exactly(values_at(255000).event_novelty, 0x1p-255);
    assert_exactly(values_at(256000).event_novelty, 0);
}

TEST(an_events_age_may_span_all_of_int64)
{
    start_with(IE_NON_SPATIAL, 0, 0);
    rig.profile.novelty_half_life_ms = INT64_MAX;
    it->event_strength = 1;
    it->event_time_ms = INT64_MIN;
    assert_exactly(values_at(INT64_MAX).event_novelty, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eligibility_is_the_first_fault_that_applies),
        cmocka_unit_test(every_unit_field_is_rejected_outside_0_to_1),
        cmocka_unit_test(only_a_point_has_its_position_and_max_distance_read),
        cmocka_unit_test(an_unknown_kind_or_a_bearing_without_direction_is_rejected),
        cmocka_unit_test(an_event_may_not_be_in_the_future_unless_it_has_no_strength),
        cmocka_unit_test(every_required_tag_is_needed),
        cmocka_unit_test(a_distance_equal_to_the_cutoff_is_in_range),
        cmocka_unit_test(the_distance_gate_is_a_smoothstep_from_full_range_to_the_cutoff),
        cmocka_unit_test(the_angle_gate_falls_from_1_ahead_to_the_floor_behind),
        cmocka_unit_test(what_has_no_direction_counts_as_straight_ahead),
        cmocka_unit_test(a_distance_too_large_for_a_double_is_out_of_range),
        cmocka_unit_test(affinity_is_the_largest_given_even_if_that_is_0),
        cmocka_unit_test(a_whole_sum_has_each_value_that_the_rules_give),
        cmocka_unit_test(an_event_without_directionality_is_noticed_from_behind),
        cmocka_unit_test(a_score_stops_at_1),
        cmocka_unit_test(an_event_is_forgotten_after_256_half_lives),
        cmocka_unit_test(an_events_age_may_span_all_of_int64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
