/* What tuning found, for a script. */
#include "commands/tune/tune.h"
#include "tool/words/words.h"

static void put_fields(json_writer *json, const tune_result *result)
{
    json_list(json, "fields");
    for (size_t k = 0; k < result->evaluator->plan.parameters.count; k++) {
        const parameter *own = &result->evaluator->plan.parameters.items[k];
        json_object(json_newline(json), NULL);
        json_string(json, "field", own->name);
        put_value_json(json, "was", own, own->current);
        put_value_json(json, "value", own, result->chosen.values[k]);
        put_passing_range_json(json, own, result->found ? &result->chosen.ranges[k] : NULL);
        json_close(json);
    }
    json_close(json);
}

static void put_measures(json_writer *json, const char *key, const measures *measured)
{
    json_object(json_newline(json), key);
    put_measures_json(json, measured);
    json_close(json);
}

/* With no `members`, those that fail. */
static void put_expectations(json_writer *json, const char *key, const tune_result *result,
                             const bool *members)
{
    json_list(json, key);
    for (size_t i = 0; i < result->evaluator->expectations.count; i++) {
        const scenario *scenario = result->evaluator->expectations.items[i];
        const verdict *own = &result->verdicts[i];
        if (members ? !members[i] : !own->misses)
            continue;
        text message = {0};
        if (own->misses)
            say_verdict(&message, scenario, own);
        json_object(json, NULL);
        json_string(json, "file", scenario->document.name);
        json_count(json, "line", line_of(&scenario->document, own->expected->node));
        json_string(json, "message", own->misses ? text_string(&message) : NULL);
        json_close(json);
        text_free(&message);
    }
    json_close(json);
}

void write_tuning_json(text *out, const tune_result *result)
{
    json_writer json = {.out = out};
    json_object(&json, NULL);
    json_bool(&json, "found", result->found);
    json_count(&json, "tries", result->tries);
    json_count(&json, "expectations", result->evaluator->expectations.count);
    put_fields(&json, result);
    put_measures(&json, "before", &result->evaluator->base);
    put_measures(&json, "after", &result->measures);
    put_expectations(json_newline(&json), "failed", result, NULL);
    json_list(json_newline(&json), "conflicts");
    for (size_t i = 0; i < result->conflict_count; i++)
        put_expectations(i ? json_newline(&json) : &json, NULL, result,
                         result->conflicts[i].members);
    json_end(&json);
}
