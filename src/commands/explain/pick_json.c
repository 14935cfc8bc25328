#include "commands/explain/pick_text.h"

#include <inttypes.h>

static void put_name(text *out, const char *key, const char *name)
{
    text_print(out, ",\"%s\":", key);
    put_json(out, name);
}

static void put_number(text *out, const char *key, double number)
{
    text_print(out, ",\"%s\":", key);
    put_json_number(out, number);
}

static void put_cause(text *out, const map_cause *cause)
{
    if (cause->amount == 0) {
        text_put(out, ",\"last_bump\":null");
        return;
    }
    text_print(out, ",\"last_bump\":{\"t_ms\":%" PRId64, cause->time_ms);
    put_name(out, "type", operation_word((int)cause->operation));
    put_number(out, "amount", cause->amount);
    put_name(out, "kind", cause->kind);
    put_name(out, "lost", cause->quarry);
    text_put(out, "}");
}

static void put_point(text *out, const pick_story *story, const told_point *told)
{
    const ie_factors *f = &told->factors;
    if (!told->point.name) {
        text_put(out, "null");
        return;
    }
    text_put(out, "{\"point\":");
    put_json(out, told->point.name);
    put_number(out, "score", f->score);
    text_print(out, ",\"at_most\":%s", told->is_a_bound ? "true" : "false");
    put_name(out, "veto", f->veto ? veto_word(f->veto) : NULL);
    put_number(out, "strength", f->point.strength);
    put_number(out, "base", told->point.base);
    put_number(out, "distance", f->distance);
    put_number(out, "strength_factor", f->strength_factor);
    put_number(out, "distance_factor", f->distance_factor);
    put_number(out, "visit_factor", f->visit_factor);
    put_number(out, "claim_factor", f->claim_factor);
    put_number(out, "stray_factor", f->stray_factor);
    text_put(out, ",\"considerations\":[");
    for (size_t i = 0; i < story->pick->best.consideration_count; i++) {
        text_put(out, i ? "," : "");
        put_json_number(out, f->considerations[i]);
    }
    text_put(out, "]");
    put_name(out, "claimant", told->point.claimant);
    put_cause(out, &told->point.cause);
    text_put(out, "}");
}

void put_pick_json(text *out, const pick_story *story)
{
    const map_note *pick = story->pick;
    text_print(out, "{\"t_ms\":%" PRId64, pick->time_ms);
    put_name(out, "agent", pick->agent);
    put_name(out, "state", story->state);
    put_name(out, "point", pick->point);
    put_number(out, "score", pick->best.score);
    put_number(out, "strongest", pick->best.strongest);
    text_put(out, ",\"points\":[");
    for (size_t i = 0; i < story->leader_count; i++) {
        text_put(out, i ? "," : "");
        put_point(out, story, &story->leaders[i]);
    }
    text_put(out, "],\"asked\":");
    put_point(out, story, &story->featured);
    text_put(out, "}\n");
}
