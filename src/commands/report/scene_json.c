#include "commands/report/scene_json.h"

#include <inttypes.h>
#include <math.h>

static void begin_item(text *list, const char *type, const char *name)
{
    text_print(list, "%s\n{\"type\":\"%s\",\"name\":", list->size ? "," : "", type);
    put_json(list, name ? name : "");
}

static spelled in_brief(double number)
{
    return isfinite(number) ? as_rounded(number, 6) : (spelled){"null"};
}

static void put_amount(text *list, const char *key, double number)
{
    text_print(list, ",\"%s\":%s", key, in_brief(number).text);
}

static void put_place(text *list, const char *key, ie_vector place)
{
    text_print(list, ",\"%s\":[%s,%s,%s]", key, in_brief(place.x).text, in_brief(place.y).text,
               in_brief(place.z).text);
}

static void end_item_at(text *list, int64_t time_ms)
{
    text_print(list, ",\"time\":%" PRId64 "}", time_ms);
}

static void put_stage(text *list, fields *note)
{
    if (type_is(note, "world")) {
        begin_item(list, "world", field_text(note, optional(note, "up")));
        put_amount(list, "unitsPerMeter", field_number(note, optional(note, "units_per_meter")));
    } else if (type_is(note, "occluder")) {
        begin_item(list, "occluder", field_text(note, optional(note, "name")));
        put_place(list, "min", field_vector(note, optional(note, "min")));
        put_place(list, "max", field_vector(note, optional(note, "max")));
    } else if (type_is(note, "sight")) {
        begin_item(list, "sight", field_text(note, optional(note, "observer")));
        put_amount(list, "halfAngle", field_number(note, optional(note, "half_angle")));
        put_amount(list, "range", field_number(note, optional(note, "range")));
    } else {
        return;
    }
    text_put(list, "}");
}

static void put_point(text *list, const map_state *map, const map_point *point, int64_t time_ms)
{
    begin_item(list, "point", point->name);
    put_place(list, "at", point->position);
    put_amount(list, "strength", point->present ? point_strength(map, point, time_ms) : NAN);
    put_amount(list, "base", point->base);
    put_amount(list, "decay", map->options.decay);
    end_item_at(list, time_ms);
}

static void put_roamer(text *list, const map_agent *agent, int64_t time_ms)
{
    begin_item(list, "roamer", agent->name);
    put_place(list, "at", agent->position);
    put_place(list, "velocity", agent->velocity);
    text_put(list, ",\"state\":");
    put_json(list, agent->state);
    text_put(list, ",\"goal\":");
    put_json(list, agent->heading_for);
    end_item_at(list, time_ms);
}

static void put_ring(text *list, const char *name, double radius, const map_note *note)
{
    begin_item(list, "ring", name);
    put_place(list, "at", note->position);
    put_amount(list, "radius", radius);
    end_item_at(list, note->time_ms);
}

static void put_map(text *list, const map_state *map, const map_note *note)
{
    EACH (const size_t, place, map->touched)
        put_point(list, map, &map->points.items[*place], note->time_ms);
    if ((note->type == NOTE_ROAM || note->type == NOTE_WALK) && note->agent) {
        put_roamer(list, &map->agents.items[names_find(&map->agent_names, note->agent)],
                   note->time_ms);
    } else if (note->type == NOTE_PREDICT) {
        begin_item(list, "guess", note->prediction.target);
        put_place(list, "from", note->prediction.last_position);
        put_place(list, "at", note->prediction.place);
        end_item_at(list, note->time_ms);
    } else if (note->type == NOTE_CHANGE && note->change.call.operation == IE_MAP_HEARD) {
        put_ring(list, note->change.kind ? note->change.kind : "noise",
                 map_clue_for(map, &note->change).radius, note);
    } else if (note->type == NOTE_CHANGE && note->change.call.operation == IE_MAP_BUMP_NEAR) {
        put_ring(list, NULL, note->change.call.radius, note);
    }
}

void put_scenery(text *list, const glimpse *seen)
{
    if (seen->map_note)
        put_map(list, seen->map, seen->map_note);
    else
        put_stage(list, seen->record->note);
}
