/* The world and the map, as the items that the page draws its scene from. */
#include "commands/report/report.h"

#include <math.h>

static void begin_item(json_writer *json, const char *type, const char *name)
{
    json_object(json_newline(json), NULL);
    json_string(json, "type", type);
    json_string(json, "name", name ? name : "");
}

static void write_amount(json_writer *json, const char *key, double number)
{
    json_raw(json, key, isfinite(number) ? as_rounded(number, 6).text : "null");
}

static void write_place(json_writer *json, const char *key, ie_vector place)
{
    json_list(json, key);
    write_amount(json, NULL, place.x);
    write_amount(json, NULL, place.y);
    write_amount(json, NULL, place.z);
    json_close(json);
}

static void end_item_at(json_writer *json, int64_t time_ms)
{
    json_int(json, "time", time_ms);
    json_close(json);
}

static void write_world(json_writer *json, const note *note)
{
    if (note->type == NOTE_WORLD) {
        begin_item(json, "world", note->world.up);
        write_amount(json, "unitsPerMeter", note->world.units_per_meter);
    } else if (note->type == NOTE_OCCLUDER) {
        begin_item(json, "occluder", note->occluder.name);
        write_place(json, "min", note->occluder.min);
        write_place(json, "max", note->occluder.max);
    } else if (note->type == NOTE_SIGHT) {
        begin_item(json, "sight", note->observer);
        write_amount(json, "halfAngle", note->sight.half_angle);
        write_amount(json, "range", note->sight.range);
    } else {
        return;
    }
    json_close(json);
}

static void write_point(json_writer *json, const map_state *map, const map_point *point,
                        int64_t time_ms)
{
    begin_item(json, "point", point->name);
    write_place(json, "at", point->position);
    write_amount(json, "strength", point->present ? point_strength(map, point, time_ms) : NAN);
    write_amount(json, "base", point->base);
    write_amount(json, "decay", map->options.values.decay);
    end_item_at(json, time_ms);
}

static void write_roamer(json_writer *json, const map_agent *agent, int64_t time_ms)
{
    begin_item(json, "roamer", agent->name);
    write_place(json, "at", agent->position);
    write_place(json, "velocity", agent->velocity);
    json_string(json, "state", agent->state);
    json_string(json, "goal", agent->heading_for);
    end_item_at(json, time_ms);
}

static void write_ring(json_writer *json, const char *name, double radius, const note *note)
{
    begin_item(json, "ring", name);
    write_place(json, "at", note->position);
    write_amount(json, "radius", radius);
    end_item_at(json, note->time_ms);
}

static void write_map(json_writer *json, const map_state *map, const note *note)
{
    EACH (const size_t, place, map->touched)
        write_point(json, map, &map->points.items[*place], note->time_ms);
    if ((note->type == NOTE_ROAM || note->type == NOTE_WALK) && note->agent) {
        write_roamer(json, &map->agents.items[names_find(&map->agent_names, note->agent)],
                     note->time_ms);
    } else if (note->type == NOTE_PREDICT) {
        begin_item(json, "prediction", note->prediction.target);
        write_place(json, "from", note->prediction.last_position);
        write_place(json, "at", note->prediction.place);
        end_item_at(json, note->time_ms);
    } else if (note->type == NOTE_CHANGE && note->change.call.operation == IE_MAP_HEARD) {
        write_ring(json, note->change.kind ? note->change.kind : "noise",
                   map_clue_for(map, &note->change).radius, note);
    } else if (note->type == NOTE_CHANGE && note->change.call.operation == IE_MAP_BUMP_NEAR) {
        write_ring(json, NULL, note->change.call.radius, note);
    }
}

void add_scene_items(text *items, const charted_record *seen)
{
    json_writer json = next_item_of(items);
    if (map_note_of(seen->record))
        write_map(&json, seen->map, seen->record->note);
    else
        write_world(&json, seen->record->note);
}
