#include "commands/export/export.h"
#include "support/runs.h"
#include "support/unit.h"

#include <cJSON.h>

static cJSON *exported(const char *scenario)
{
    text out = {0}, problem = {0};
    source *source = try_scenario(scenario, &problem);
    assert_non_null(source);
    invocation call = {.out = &out, .problem = &problem};
    assert_int_equal(export_perfetto(&call, source, &WHOLE_RUN), EXIT_FINE);
    cJSON *json = cJSON_Parse(text_string(&out));
    assert_non_null(json);
    text_free(&out);
    text_free(&problem);
    source_close(source);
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
        cmocka_unit_test(perfetto_gets_a_slice_for_each_target_and_a_counter_for_each_score),
        cmocka_unit_test(perfetto_gets_a_process_for_each_observer_with_its_own_events),
        cmocka_unit_test(perfetto_gets_grace_and_rest_and_no_negative_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
