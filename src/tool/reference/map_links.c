/* Changes to links, and Suspicion, of interest-map(7). */
#include "tool/reference/map_model.h"

#include <math.h>

void end_suspicion(map_state *map)
{
    EACH (map_point, point, map->points)
        point->spread = IE_NOT_REACHED;
    map->suspect_join = NULL;
}

static void attach_link(map_point *point, size_t number)
{
    EACH (const size_t, known, point->links) {
        if (*known == number)
            return;
    }
    APPEND(point->links) = number;
}

static void add_link(map_state *map, const change_note *change)
{
    map_point *from = map_find_point(map, change->from), *to = map_find_point(map, change->to);
    const ie_link *link = &change->link;
    if (!from || !to || !change->link_name || (link->has_length && !(link->length >= 0)))
        return;
    size_t number = names_add(&map->link_names, change->link_name);
    AT(map->links, number) = (map_link){
        map->link_names.items[number],
        true,
        link->one_way,
        link->closed,
        (size_t)(from - map->points.items),
        (size_t)(to - map->points.items),
        link->has_length ? link->length : distance_between(from->position, to->position)};
    attach_link(from, number);
    attach_link(to, number);
}

void change_link(map_state *map, const change_note *change)
{
    map_link *link = map_find_link(map, change->link_name);
    if (change->call.operation == IE_MAP_LINK)
        add_link(map, change);
    else if (link && change->call.operation == IE_MAP_UNLINK)
        link->present = false;
    else if (link)
        link->closed = change->call.operation == IE_MAP_CLOSE;
}

typedef struct spreading {
    map_state *map;
    const note *note;
    double reach;
} spreading;

static bool spread_to(void *user, map_point *point, double distance)
{
    const spreading *now = user;
    map_state *map = now->map;
    if (distance > now->reach)
        return false;
    if (!point->spread && point->is_seen && !same_text(point->name, map->suspect_join)) {
        point->spread = IE_STOPPED_BY_SIGHT;
    } else if (!point->spread) {
        point->spread = IE_SPREAD_THROUGH;
        double amount = map->suspicion.amount * (1 - distance / map->suspicion.radius);
        bump_point(map, point, now->note, amount);
        if (amount != 0) {
            point->cause = map->suspected;
            point->cause.amount = amount;
        }
        map->spread_to++;
    }
    return point->spread == IE_SPREAD_THROUGH;
}

static void spread_suspicion(map_state *map, const note *note)
{
    const ie_suspicion *suspicion = &map->suspicion;
    double run = suspicion->speed * ((double)time_since(suspicion->since_ms, note->time_ms) / 1000);
    spreading now = {map, note, fmin(run, suspicion->radius)};
    if (!map->suspect_join)
        return;
    search_ways(map, suspicion->position, map_find_point(map, map->suspect_join), spread_to, &now);
    if (run >= suspicion->radius)
        end_suspicion(map);
}

static void mark_spread(map_state *map, name_list points, ie_spread spread)
{
    for (size_t i = 0; i < points.count; i++) {
        map_point *point = map_find_point(map, points.items[i]);
        if (point)
            point->spread = spread;
    }
}

void begin_suspicion(map_state *map, const note *note)
{
    const map_point *join = map_find_point(map, note->joins);
    end_suspicion(map);
    map->suspicion = note->change.suspicion;
    map->suspect_join = join ? join->name : NULL;
    map->suspected =
        (map_cause){IE_MAP_SUSPECT, note->time_ms, .lost_by = map->predicted.lost_by,
                    .quarry = map->predicted.quarry, .position = map->suspicion.position};
    mark_spread(map, note->change.through, IE_SPREAD_THROUGH);
    mark_spread(map, note->change.stopped, IE_STOPPED_BY_SIGHT);
    if (!note->change.standing)
        spread_suspicion(map, note);
}

void see_points(map_state *map, const note *note)
{
    name_list seen = note->change.seen;
    for (size_t i = 0; i < seen.count; i++) {
        map_point *point = map_find_point(map, seen.items[i]);
        if (point)
            point->is_seen = true;
    }
    spread_suspicion(map, note);
    for (size_t i = 0; i < seen.count; i++) {
        map_point *point = map_find_point(map, seen.items[i]);
        if (!point)
            continue;
        double strength = point_strength(map, point, note->time_ms);
        point->is_seen = false;
        if (strength > 0)
            bump_point(map, point, note, -strength);
    }
}
