/* What `diff` found, for a script. */
#include "commands/diff/private.h"

static const char *const side_keys[SIDES] = {"a", "b"};

static void put_part(json_writer *json, const comparison *found, const char *key, size_t part)
{
    if (found->has_parts)
        json_count(json, key, part);
}

static void put_both(json_writer *json, const char *const values[SIDES])
{
    for (int side = 0; side < SIDES; side++)
        json_string(json, side_keys[side], values[side]);
}

static void put_sides(json_writer *json, const compared_side sides[SIDES])
{
    json_list(json, "changes");
    for (int side = 0; side < SIDES; side++)
        json_count(json, NULL, changes_among(sides[side].decisions));
    json_close(json);
    json_list(json_newline(json), "sides");
    for (const compared_side *own = sides; own < sides + SIDES; own++) {
        json_object(json_newline(json), NULL);
        json_string(json, "name", own->name);
        json_string(json, "detail", ie_detail_name(own->detail));
        json_bool(json, "cut", own->is_truncated);
        json_count(json, "steps", own->steps);
        json_count(json, "acquires", own->decisions[IE_ACQUIRE]);
        json_count(json, "switches", own->decisions[IE_SWITCH]);
        json_count(json, "clears", own->decisions[IE_CLEAR]);
        if (sides[SIDE_A].rolled_back || sides[SIDE_B].rolled_back)
            json_count(json, "rolled_back", own->rolled_back);
        if (own->uncompared_picks)
            json_count(json, "picks_not_compared", own->uncompared_picks);
        json_close(json);
    }
    json_close(json);
}

static void put_causes(json_writer *json, const comparison *found)
{
    json_object(json_newline(json), "causes");
    EACH (const cause_total, total, found->causes)
        json_count(json, total->cause, total->steps);
    json_close(json);
    json_count(json_newline(json), "roughly_explained", found->roughly_explained);
    json_list(json_newline(json), "settings");
    EACH (const differing_setting, setting, found->settings) {
        json_object(json_newline(json), NULL);
        json_string(json, "name", setting->name);
        put_both(json, setting->values);
        json_bool(json, "is_a_cause", setting->is_a_cause);
        json_close(json);
    }
    json_close(json);
}

static void put_spans(json_writer *json, const comparison *found)
{
    json_list(json_newline(json), "spans");
    EACH (const differing_span, span, found->spans) {
        json_object(json_newline(json), NULL);
        json_string(json, "observer", span->observer);
        put_part(json, found, "part", span->part);
        json_int(json, "from_ms", span->from_ms);
        json_int(json, "to_ms", span->to_ms);
        json_count(json, "steps", span->steps);
        put_both(json, span->targets);
        json_string(json, "cause", span->cause);
        json_count(json, "inherited", span->inherited_steps);
        json_close(json);
    }
    json_close(json);
}

static void put_first_difference(json_writer *json, const comparison *found)
{
    const field_difference *first = &found->first_difference;
    if (!first->type) {
        json_null(json_newline(json), "first_difference");
        return;
    }
    json_object(json_newline(json), "first_difference");
    json_string(json, "record", first->type);
    put_part(json, found, "part", first->when.part);
    json_int_or_null(json, "t_ms", first->timed, first->time_ms);
    json_string(json, "observer", first->observer);
    json_string(json, "name", first->name);
    json_string(json, "field", first->key);
    put_both(json, first->values);
    json_bool(json, "is_input", first->is_input);
    json_close(json);
}

static void put_gaps(json_writer *json, const comparison *found)
{
    json_bool(json_newline(json), "complete", comparison_is_complete(found));
    json_list(json, "not_compared");
    for (int i = 0; i < SIDES * GAPS; i++) {
        const uncompared *skipped = &found->sides[i / GAPS].gaps[i % GAPS];
        if (!skipped->steps)
            continue;
        json_object(json_newline(json), NULL);
        json_string(json, "side", side_keys[i / GAPS]);
        json_string(json, "why",
                    WORD_AT(i % GAPS, "before", "between", "after", "observer", "part"));
        json_count(json, "steps", skipped->steps);
        json_int(json, "from_ms", skipped->from.ms);
        json_int(json, "to_ms", skipped->to.ms);
        put_part(json, found, "from_part", skipped->from.part);
        put_part(json, found, "to_part", skipped->to.part);
        json_close(json);
    }
    json_close(json);
}

static void put_pick(json_writer *json, const char *key, const kept_pick *pick)
{
    if (!pick) {
        json_null(json, key);
        return;
    }
    json_object(json, key);
    json_int(json, "t_ms", pick->time_ms);
    json_string(json, "point", pick->point);
    json_double(json, "score", pick->score);
    json_close(json);
}

static void put_picks(json_writer *json, const comparison *found)
{
    json->spaced = false;
    json_count(json, "picks", found->picks);
    json_count(json, "differing_picks", found->differing_picks);
    json_list(json, "agents");
    EACH (const compared_agent, agent, found->agents) {
        if (!agent->differing)
            continue;
        json_object(json, NULL);
        json_string(json, "agent", agent->name);
        put_part(json, found, "part", agent->part);
        json_count(json, "differing", agent->differing);
        json_count(json, "first", agent->first_differing + 1);
        for (int side = 0; side < SIDES; side++)
            put_pick(json, side_keys[side], first_differing_pick(agent, side));
        json_string(json, "cause", agent->cause);
        json_close(json);
    }
    json_close(json);
    if (found->picks_are_asked_again)
        json_bool(json, "asked_again", true);
}

void put_comparison_json(text *out, const comparison *found)
{
    json_writer json = {out, .spaced = true, .indent = 1};
    json_object(&json, NULL);
    json_count(&json, "steps", found->steps);
    json_count(&json, "differing", found->differing);
    put_sides(&json, found->sides);
    put_causes(&json, found);
    put_spans(&json, found);
    put_first_difference(&json, found);
    put_gaps(&json, found);
    if (found->picks && !found->picks_are_recorded)
        put_picks(&json, found);
    json_end(&json);
}
