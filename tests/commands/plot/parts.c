/* What charts are made of: polylines, names and timelines. */
#include "commands/plot/plot.h"
#include "support/random.h"
#include "support/unit.h"

#include <stdlib.h>

TEST(a_thinned_polyline_keeps_the_highest_and_lowest_of_every_slice)
{
    enum { EACH_SLICE = 25 };
    polyline polyline = {0};
    uint64_t seed = 7;
    for (int slice = 0; slice < POLYLINE_SLICES; slice++) {
        size_t start = polyline.points.count;
        float low = 1, high = 0;
        for (int i = 0; i < EACH_SLICE; i++) {
            float value = (float)random_between(&seed, 0, 1);
            low = fminf(low, value);
            high = fmaxf(high, value);
            polyline_add(&polyline, (slice + (i + 0.5) / EACH_SLICE) / POLYLINE_SLICES, value);
        }
        const polyline_point *kept = polyline.points.items + start;
        assert_int_equal(polyline.points.count - start, 3);
        assert_exactly(fminf(kept[0].value, fminf(kept[1].value, kept[2].value)), low);
        assert_exactly(fmaxf(kept[0].value, fmaxf(kept[1].value, kept[2].value)), high);
        assert_true(kept[0].along < kept[1].along && kept[1].along < kept[2].along);
        assert_int_equal(kept[0].begins + kept[1].begins + kept[2].begins, slice == 0);
    }
    free(polyline.points.items);
}

TEST(a_polyline_breaks_at_a_value_that_is_no_score)
{
    const float values[] = {0.5f, NAN, 0.5f, 0.6f, -1, 0.7f};
    polyline polyline = {0};
    for (size_t i = 0; i < LENGTH_OF(values); i++)
        polyline_add(&polyline, (double)i / 10, values[i]);
    assert_int_equal(polyline.points.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(polyline.points.items[i].begins, i != 2);
    free(polyline.points.items);
}

TEST(namesakes_are_told_apart_by_id)
{
    labels labels = {0};
    assert_int_equal(labels_number_at(&labels, 0, "Crow", 3), 0);
    assert_int_equal(labels_number_at(&labels, 0, "Crow", 12), 1);
    assert_int_equal(labels_number(&labels, "Crow", 3), 0);
    assert_string_equal(labels.labels.items[0], "Crow");
    assert_string_equal(labels.labels.items[1], "Crow #12");
    labels_free(&labels);
}

TEST(a_timeline_leaves_out_steps_back_in_time)
{
    const int64_t times[] = {100, 300, 200, 300, 400};
    timeline timeline = {0};
    for (size_t i = 0; i < LENGTH_OF(times); i++)
        assert_int_equal(timeline_add(&timeline, &(step){.inputs.now_ms = times[i]}), i != 2);
    assert_int_equal(timeline.steps_back, 1);
    timeline_free(&timeline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thinned_polyline_keeps_the_highest_and_lowest_of_every_slice),
        cmocka_unit_test(a_polyline_breaks_at_a_value_that_is_no_score),
        cmocka_unit_test(namesakes_are_told_apart_by_id),
        cmocka_unit_test(a_timeline_leaves_out_steps_back_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
