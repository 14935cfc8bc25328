/* The parts that pictures are made of: curves, names, rows of changes and the Perfetto timeline. */
#include "commands/export/perfetto.h"
#include "commands/plot/plot.h"
#include "commands/report/delta_rows.h"
#include "support/random.h"
#include "support/runs.h"
#include "support/unit.h"
#include "tool/outcomes/outcomes.h"
#include "tool/run/run.h"

#include <cJSON.h>
#include <stdlib.h>

TEST(a_thinned_curve_keeps_the_highest_and_lowest_of_every_slice)
{
    enum { EACH_SLICE = 25 };
    curve curve = {0};
    uint64_t seed = 7;
    for (int slice = 0; slice < CURVE_SLICES; slice++) {
        size_t start = curve.points.count;
        float low = 1, high = 0;
        for (int i = 0; i < EACH_SLICE; i++) {
            float value = (float)random_between(&seed, 0, 1);
            low = fminf(low, value);
            high = fmaxf(high, value);
            curve_add(&curve, (slice + (i + 0.5) / EACH_SLICE) / CURVE_SLICES, value);
        }
        const curve_point *kept = curve.points.items + start;
        assert_int_equal(curve.points.count - start, 3);
        assert_exactly(fminf(kept[0].value, fminf(kept[1].value, kept[2].value)), low);
        assert_exactly(fmaxf(kept[0].value, fmaxf(kept[1].value, kept[2].value)), high);
        assert_true(kept[0].along < kept[1].along && kept[1].along < kept[2].along);
        assert_int_equal(kept[0].begins + kept[1].begins + kept[2].begins, slice == 0);
    }
    free(curve.points.items);
}

TEST(a_curve_breaks_at_a_value_that_is_no_score)
{
    const float values[] = {0.5f, NAN, 0.5f, 0.6f, -1, 0.7f};
    curve curve = {0};
    for (size_t i = 0; i < LENGTH_OF(values); i++)
        curve_add(&curve, (double)i / 10, values[i]);
    assert_int_equal(curve.points.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(curve.points.items[i].begins, i != 2);
    free(curve.points.items);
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

TEST(a_row_is_written_as_only_what_changed)
{
    const struct {
        double number;
        const char *words, *written;
    } rows[] = {{NAN, NULL, "0"},
                {1.5, "12 degrees off forward", "5,1.5,\"12 degrees off forward\""},
                {1.5, "13 degrees off forward", "4,[0,\"13\"]"},
                {2, "13 degrees off forward", "1,2"},
                {2, "13 degrees off forward now", "4,\"13 degrees off forward now\""},
                {INFINITY, NULL, "5,null,null"}};
    last_row last = {0};
    row_writer writer = {.last = &last};
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        text out = {0};
        set_number(&writer, 0, rows[i].number);
        set_words(&writer, 2, rows[i].words);
        put_changes(&out, &writer);
        assert_string_equal(text_string(&out), rows[i].written);
        text_free(&out);
    }
    last_row_free(&last);
    row_writer_free(&writer);
}

static cJSON *exported(const char *scenario)
{
    played *played = play(scenario);
    text out = {0};
    perfetto *timeline = perfetto_open(&out);
    for (const record *record; (record = run_next(played->run));)
        assert_true(perfetto_add(timeline, record));
    assert_true(perfetto_close(timeline, run_catalog(played->run)->name, &played->problem));
    assert_false(run_failed(played->run));
    cJSON *json = cJSON_Parse(text_string(&out));
    assert_non_null(json);
    text_free(&out);
    stop(played);
    return json;
}

static const cJSON *value_of(const cJSON *event, const char *key)
{
    const cJSON *own = cJSON_GetObjectItem(event, key);
    return own ? own : cJSON_GetObjectItem(cJSON_GetObjectItem(event, "args"), key);
}

/* Those members of each event of a phase, with spaces between them and ; after each event. */
static void assert_events(const cJSON *json, const char *phase, const char *const *keys,
                          const char *expected)
{
    text found = {0};
    for (const cJSON *event = value_of(json, "traceEvents")->child; event; event = event->next) {
        for (size_t i = 0; same_text(value_of(event, "ph")->valuestring, phase) && keys[i]; i++) {
            const cJSON *value = value_of(event, keys[i]);
            if (cJSON_IsNumber(value))
                text_print(&found, "%.10g", value->valuedouble);
            else
                text_put(&found, value ? value->valuestring : "-");
            text_put(&found, keys[i + 1] ? " " : ";");
        }
    }
    assert_string_equal(text_string(&found), expected);
    text_free(&found);
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BY_SALIENCE "'attraction_weight': 0, 'affinity_weight': 0"

TEST(perfetto_gets_a_slice_for_each_target_and_a_counter_for_each_score)
{
    cJSON *json = exported(
        "{'clock': {'end': 3}, 'profiles': {'p': {" BY_SALIENCE "}}, 'candidates': ["
        "{'name': 'Cat', 'salience': 0.75, 'present': [{'at': 0, 'value': true},"
        " {'at': 2.5, 'value': false}]},"
        "{'name': 'Dog', 'priority': 2, 'salience': [{'at': 0, 'value': 0, 'ease': 'hold'},"
        " {'at': 1, 'value': 0.5}]}]}");
    assert_events(json, "X", KEYS("name", "ts", "dur", "reason", "priority", "end_reason"),
                  "Cat 0 1000000 HighestScore - HigherPriority;"
                  "Dog 1000000 2000000 HigherPriority 2 -;");
    assert_events(json, "C", KEYS("name", "ts", "score"),
                  "Cat 0 0.75;Dog 1000000 0.5;Cat 2500000 0;");
    cJSON_Delete(json);
}

TEST(perfetto_gets_a_process_for_each_observer_with_its_own_events)
{
    cJSON *json = exported("{'clock': {'end': 2}, 'observers': [{'name': 'A'}, {'name': 'B'}],"
                           "'candidates': [{'name': 'Bell'}], 'events': [{'at': 1.05,"
                           "'candidate': 'Bell', 'strength': 0.5, 'observer': 'B'}]}");
    assert_events(json, "i", KEYS("pid", "name", "ts", "strength"), "20 Bell 1050000 0.5;");
    int named = 0;
    for (const cJSON *event = value_of(json, "traceEvents")->child; event; event = event->next) {
        if (!same_text(value_of(event, "name")->valuestring, "process_name"))
            continue;
        assert_string_equal(value_of(value_of(event, "args"), "name")->valuestring,
                            named ? "B" : "A");
        assert_int_equal(value_of(event, "pid")->valueint, 10 * ++named);
    }
    assert_int_equal(named, 2);
    cJSON_Delete(json);
}

TEST(perfetto_gets_grace_and_rest_and_no_negative_time)
{
    cJSON *json = exported(
        "{'clock': {'start': -2, 'end': 3}, 'profiles': {'p': {'lost_grace': 1, 'max_stare': 2,"
        "'look_away': 1}}, 'candidates': [{'name': 'Fish', 'salience': 1, 'present': ["
        "{'at': -2, 'value': true}, {'at': -1.5, 'value': false}, {'at': -1, 'value': true},"
        "{'at': 2.5, 'value': false}]}]}");
    assert_events(json, "X", KEYS("ts", "dur"), "0 2000000;3000000 2000000;");
    assert_events(json, "b", KEYS("name", "ts"),
                  "lost: Fish 500000;resting: Fish 2000000;lost: Fish 4500000;context: default 0;");
    assert_events(json, "e", KEYS("ts"), "1000000;3000000;5000000;5000000;");
    assert_int_equal(value_of(value_of(json, "otherData"), "shifted_by_ms")->valueint, 2000);
    cJSON_Delete(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thinned_curve_keeps_the_highest_and_lowest_of_every_slice),
        cmocka_unit_test(a_curve_breaks_at_a_value_that_is_no_score),
        cmocka_unit_test(namesakes_are_told_apart_by_id),
        cmocka_unit_test(a_timeline_leaves_out_steps_back_in_time),
        cmocka_unit_test(a_row_is_written_as_only_what_changed),
        cmocka_unit_test(perfetto_gets_a_slice_for_each_target_and_a_counter_for_each_score),
        cmocka_unit_test(perfetto_gets_a_process_for_each_observer_with_its_own_events),
        cmocka_unit_test(perfetto_gets_grace_and_rest_and_no_negative_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
