/* What tuning found, for a script. */
#include "commands/tune/text.h"
#include "tool/words/words.h"

#include <inttypes.h>

static void put_json_fields(text *out, const tuned *result)
{
    for (size_t k = 0; k < result->lab->plan.knobs.count; k++) {
        const knob *own = &result->lab->plan.knobs.items[k];
        text_put(out, k ? ",\n{\"field\":" : "\"fields\":[\n{\"field\":");
        put_json(out, own->name);
        text_print(out, ",\"was\":%s,\"value\":%s,\"room\":%s", knob_spell(own, own->current).text,
                   knob_spell(own, result->chosen.values[k]).text, result->found ? "{" : "null");
        if (result->found)
            put_json_room(out, own, result->chosen.rooms[k]);
        text_put(out, result->found ? "}}" : "}");
    }
    text_put(out, "]");
}

/* With no `members`, those that fail. */
static void put_json_outcomes(text *out, const tuned *result, const bool *members)
{
    const char *between = "";
    text_put(out, "[");
    for (size_t i = 0; i < result->lab->expectation_count; i++) {
        const outcome *own = &result->outcomes[i];
        if (members ? !members[i] : !own->verdict.misses)
            continue;
        text message = {0};
        if (own->verdict.misses)
            say_verdict(&message, own->scenario, &own->verdict);
        text_print(out, "%s{\"file\":", between);
        put_json(out, own->scenario->document.name);
        text_print(out, ",\"line\":%zu,\"message\":", line_of_outcome(own));
        put_json(out, message.size ? text_string(&message) : NULL);
        text_put(out, "}");
        text_free(&message);
        between = ",";
    }
    text_put(out, "]");
}

void write_tuning_json(text *out, const tuned *result)
{
    text_print(out, "{\"found\":%s,\"tries\":%" PRIu64 ",\"expectations\":%zu,",
               result->found ? "true" : "false", result->tries, result->lab->expectation_count);
    put_json_fields(out, result);
    text_put(out, ",\n\"before\":{");
    put_json_columns(out, &result->lab->base);
    text_put(out, "},\n\"after\":{");
    put_json_columns(out, &result->measures);
    text_put(out, "},\n\"failed\":");
    put_json_outcomes(out, result, NULL);
    text_put(out, ",\n\"conflicts\":[");
    for (size_t i = 0; i < result->conflict_count; i++) {
        text_put(out, i ? ",\n" : "");
        put_json_outcomes(out, result, result->conflicts[i].members);
    }
    text_put(out, "]}\n");
}
