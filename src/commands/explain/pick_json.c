#include "commands/explain/internal.h"

static void put_cause(json_writer *json, const map_cause *cause)
{
    if (cause->amount == 0) {
        json_null(json, "last_bump");
        return;
    }
    json_object(json, "last_bump");
    json_int(json, "t_ms", cause->time_ms);
    json_string(json, "type", operation_word((int)cause->operation));
    json_double(json, "amount", cause->amount);
    json_string(json, "kind", cause->kind);
    json_string(json, "lost", cause->quarry);
    json_close(json);
}

static void put_point(json_writer *json, const char *key, const weighed_pick *pick,
                      const weighed_point *weighed)
{
    const ie_factors *f = &weighed->factors;
    if (!weighed->point.name) {
        json_null(json, key);
        return;
    }
    json_object(json, key);
    json_string(json, "point", weighed->point.name);
    json_double(json, "score", f->score);
    json_bool(json, "at_most", weighed->is_a_bound);
    json_string(json, "veto", f->veto ? veto_word(f->veto) : NULL);
    json_double(json, "strength", f->point.strength);
    json_double(json, "base", weighed->point.base);
    json_double(json, "distance", f->distance);
    if (weighed->is_by_links) {
        json_double(json, "straight_distance", weighed->straight_distance);
        json_strings(json, "way", weighed->way.items, weighed->way.count);
    }
    json_double(json, "strength_factor", f->strength_factor);
    json_double(json, "distance_factor", f->distance_factor);
    json_double(json, "visit_factor", f->visit_factor);
    json_double(json, "claim_factor", f->claim_factor);
    json_double(json, "stray_factor", f->stray_factor);
    json_list(json, "considerations");
    for (size_t i = 0; i < pick->note->best.consideration_count; i++)
        json_double(json, NULL, f->considerations[i]);
    json_close(json);
    json_string(json, "claimant", weighed->point.claimant);
    put_cause(json, &weighed->point.cause);
    json_close(json);
}

void put_pick_json(text *out, const weighed_pick *pick, const what_ifs *changes, size_t part)
{
    json_writer json = {.out = out};
    json_object(&json, NULL);
    json_int(&json, "t_ms", pick->note->time_ms);
    if (part)
        json_count(&json, "part", part);
    json_string(&json, "agent", pick->note->agent);
    json_string(&json, "state", pick->state);
    json_string(&json, "point", pick->note->point);
    json_double(&json, "score", pick->note->best.score);
    json_double(&json, "strongest", pick->note->best.strongest);
    json_list(&json, "points");
    for (size_t i = 0; i < pick->leader_count; i++)
        put_point(&json, NULL, pick, &pick->leaders[i]);
    json_close(&json);
    put_point(&json, "asked", pick, &pick->featured);
    put_what_ifs_json(&json, changes);
    json_end(&json);
}
