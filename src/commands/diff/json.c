#include "commands/diff/pick_differences.h"
#include "commands/diff/text.h"

#include <inttypes.h>

static void put_sides(text *out, const comparison *found)
{
    for (int side = 0; side < SIDES; side++) {
        const compared_side *own = &found->sides[side];
        put_text_member(out, side ? ",\n  {" : ",\n \"sides\": [\n  {", "name", own->name);
        put_name_member(out, "detail", detail_word((int)own->detail));
        put_flag_member(out, "cut", own->cut);
        put_count_member(out, "steps", own->steps);
        put_count_member(out, "acquires", own->decisions[IE_ACQUIRE]);
        put_count_member(out, "switches", own->decisions[IE_SWITCH]);
        put_count_member(out, "clears", own->decisions[IE_CLEAR]);
        text_put(out, "}");
    }
    text_put(out, "]");
}

static void put_causes(text *out, const comparison *found)
{
    text_put(out, ",\n \"causes\": {");
    EACH (const cause_total, total, found->causes) {
        text_put(out, total == found->causes.items ? "" : ", ");
        put_json(out, total->cause);
        text_print(out, ": %" PRIu64, total->steps);
    }
    text_print(out, "},\n \"roughly_explained\": %" PRIu64 ",\n \"settings\": [",
               found->roughly_explained);
    EACH (const differing_setting, setting, found->settings) {
        put_text_member(out, setting == found->settings.items ? "\n  {" : ",\n  {", "name",
                        setting->name);
        put_name_member(out, "a", setting->values[SIDE_A]);
        put_name_member(out, "b", setting->values[SIDE_B]);
        put_flag_member(out, "is_a_cause", setting->is_a_cause);
        text_put(out, "}");
    }
    text_put(out, "]");
}

static void put_spans(text *out, const comparison *found)
{
    text_put(out, ",\n \"spans\": [");
    EACH (const differing_span, span, found->spans) {
        put_text_member(out, span == found->spans.items ? "\n  {" : ",\n  {", "observer",
                        span->observer);
        put_whole_member(out, "from_ms", span->from_ms);
        put_whole_member(out, "to_ms", span->to_ms);
        put_count_member(out, "steps", span->steps);
        put_name_member(out, "a", span->targets[SIDE_A]);
        put_name_member(out, "b", span->targets[SIDE_B]);
        put_name_member(out, "cause", span->cause);
        put_count_member(out, "inherited", span->inherited_steps);
        text_put(out, "}");
    }
    text_put(out, "]");
}

static void put_field_difference(text *out, const field_difference *first)
{
    text_put(out, ",\n \"first_difference\": ");
    if (!first->type) {
        text_put(out, "null");
        return;
    }
    put_text_member(out, "{", "record", first->type);
    put_whole_or_null(out, "t_ms", first->timed, first->time_ms);
    put_name_member(out, "observer", first->observer);
    put_name_member(out, "name", first->name);
    put_name_member(out, "field", first->key);
    put_name_member(out, "a", first->values[SIDE_A]);
    put_name_member(out, "b", first->values[SIDE_B]);
    put_flag_member(out, "is_input", first->is_input);
    text_put(out, "}");
}

static void put_gaps(text *out, const comparison *found)
{
    static const char *const words[GAPS] = {"before", "between", "after", "observer"};
    const char *before = "\n  {";
    text_print(out, ",\n \"complete\": %s, \"not_compared\": [",
               comparison_is_complete(found) ? "true" : "false");
    for (int i = 0; i < SIDES * GAPS; i++) {
        const uncompared *skipped = &found->sides[i / GAPS].gaps[i % GAPS];
        if (!skipped->steps)
            continue;
        put_text_member(out, before, "side", i < GAPS ? "a" : "b");
        put_name_member(out, "why", words[i % GAPS]);
        put_count_member(out, "steps", skipped->steps);
        put_whole_member(out, "from_ms", skipped->from_ms);
        put_whole_member(out, "to_ms", skipped->to_ms);
        text_put(out, "}");
        before = ",\n  {";
    }
    text_put(out, "]");
}

void put_comparison_json(text *out, const comparison *found, const pick_comparison *picks)
{
    text_print(out,
               "{\"steps\": %" PRIu64 ", \"differing\": %" PRIu64 ", \"changes\": [%" PRIu64
               ", %" PRIu64 "]",
               found->steps, found->differing, changes_among(found->sides[SIDE_A].decisions),
               changes_among(found->sides[SIDE_B].decisions));
    put_sides(out, found);
    put_causes(out, found);
    put_spans(out, found);
    put_field_difference(out, &found->first_field_difference);
    put_gaps(out, found);
    put_pick_differences_json(out, picks);
    text_put(out, "}\n");
}
