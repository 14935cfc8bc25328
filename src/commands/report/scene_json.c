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
        if (note->occluder.is_wall) {
            json_list(json, "wall");
            write_place(json, NULL, note->occluder.from);
            write_place(json, NULL, note->occluder.to);
            json_close(json);
        }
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
    if (point->cause.amount != 0 && point->cause.time_ms == time_ms) {
        text words = {0};
        text_print(&words, "%s by %s: ", point->cause.amount > 0 ? "Raised" : "Lowered",
                   as_rounded(fabs(point->cause.amount), 2).text);
        say_cause(&words, &point->cause);
        json_words(json, "cause", &words);
    }
    end_item_at(json, time_ms);
}

static void write_link(json_writer *json, const map_state *map, const map_link *link,
                       int64_t time_ms)
{
    begin_item(json, "link", link->name);
    write_place(json, "at", map->points.items[link->from].position);
    write_place(json, "to", map->points.items[link->to].position);
    json_string(json, "state", !link->present ? "gone" : link->closed ? "closed" : "open");
    end_item_at(json, time_ms);
}

/* The one that the note names, and those that went with a point. */
static void write_links(json_writer *json, const map_state *map, const note *note)
{
    size_t named = note->type == NOTE_CHANGE && note->change.link_name
                       ? names_find(&map->link_names, note->change.link_name)
                       : NOT_FOUND;
    if (named < map->links.count)
        write_link(json, map, &map->links.items[named], note->time_ms);
    EACH (const size_t, place, map->touched) {
        const map_point *point = &map->points.items[*place];
        for (size_t i = 0; !point->present && i < point->links.count; i++)
            write_link(json, map, &map->links.items[point->links.items[i]], note->time_ms);
    }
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

static void write_weighed(json_writer *json, const weighed_pick *pick, const weighed_point *weighed)
{
    text words = {0};
    json_object(json_newline(json), NULL);
    json_string(json, "name", weighed->point.name);
    write_amount(json, "score", floor(weighed->factors.score * 10000));
    say_factors(&words, &weighed->factors, pick->note->best.consideration_count);
    json_words(json, "factors", &words);
    say_point_strength(&words, weighed);
    if (!same_text(weighed->point.name, pick->note->point)) {
        text_put(&words, " ");
        say_point_loss(&words, pick, weighed);
    }
    json_words(json, "why", &words);
    json_close(json);
}

static bool is_a_leader(const weighed_pick *pick, const char *point)
{
    for (size_t i = 0; i < pick->leader_count; i++) {
        if (same_text(pick->leaders[i].point.name, point))
            return true;
    }
    return false;
}

/* With a map, which must be as the pick found it, every point of a small one is weighed. */
static void write_pick(json_writer *json, scene_writer *scene, const map_state *map)
{
    enum { SMALL_MAP = 60, FEW_LEADERS = 2 };
    const weighed_pick *pick = &scene->pick;
    text words = {0};
    begin_item(json, "pick", pick->note->agent);
    write_place(json, "at", pick->note->position);
    json_string(json, "point", pick->note->point);
    say_pick_query(&words, pick);
    json_words(json, "query", &words);
    json_list(json, "points");
    for (size_t i = 0; i < pick->leader_count && (scene->detail == MAP_WHOLE || i < FEW_LEADERS);
         i++)
        write_weighed(json, pick, &pick->leaders[i]);
    weighed_pick other = {0};
    for (size_t i = 0; map && scene->detail == MAP_WHOLE && map->points.count <= SMALL_MAP &&
                       i < map->points.count;
         i++) {
        if (!map->points.items[i].present || is_a_leader(pick, map->points.items[i].name))
            continue;
        weigh_pick(&other, map, pick->note, map->points.items[i].name);
        write_weighed(json, &other, &other.featured);
    }
    weighed_pick_free(&other);
    json_close(json);
    end_item_at(json, pick->note->time_ms);
}

static void follow_picks(json_writer *json, scene_writer *scene, const map_state *map,
                         const note *note)
{
    bool was_waiting = scene->pick.awaits_factors;
    weigh_recorded_factors(&scene->pick, note);
    if (was_waiting && !scene->pick.awaits_factors)
        write_pick(json, scene, NULL);
    if (note->type != NOTE_BEST || !map->known)
        return;
    weigh_pick(&scene->pick, map, note, NULL);
    if (!scene->pick.awaits_factors)
        write_pick(json, scene, map);
}

/* A visit or a claim, whether a roam or the game made it. */
static void write_visit_or_claim(json_writer *json, const note *note)
{
    int event = note->type == NOTE_ROAM ? note->roam.event : -1;
    int operation = note->type == NOTE_CHANGE && note->change.call.status == IE_OK
                        ? note->change.call.operation
                        : -1;
    bool visits = event == IE_ROAM_ARRIVED || event == IE_ROAM_GAVE_UP || operation == IE_MAP_VISIT;
    if (!note->point ||
        !(visits || (event == IE_ROAM_PICKED && note->roam.claim) || operation == IE_MAP_CLAIM))
        return;
    begin_item(json, visits ? "visit" : "claim", note->point);
    json_string(json, "agent", note->agent);
    end_item_at(json, operation == IE_MAP_VISIT && note->change.standing ? note->change.since_ms
                                                                         : note->time_ms);
}

static void write_map(json_writer *json, const map_state *map, const note *note)
{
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
    } else if (note->type == NOTE_CHANGE && note->change.call.operation == IE_MAP_SUSPECT) {
        write_ring(json, "suspicion", 0, note);
    }
}

void scene_writer_add(scene_writer *scene, const charted_record *seen)
{
    const note *note = seen->record->note;
    json_writer json = next_item_of(&scene->items);
    if (!note_is_of_the_map(note)) {
        write_world(&json, note);
        return;
    }
    if (scene->detail != MAP_NO_POINTS) {
        follow_picks(&json, scene, seen->map, note);
        EACH (const size_t, place, seen->map->touched)
            write_point(&json, seen->map, &seen->map->points.items[*place], note->time_ms);
        write_links(&json, seen->map, note);
        write_visit_or_claim(&json, note);
    }
    write_map(&json, seen->map, note);
}

void scene_writer_free(scene_writer *scene)
{
    text_free(&scene->items);
    weighed_pick_free(&scene->pick);
}
