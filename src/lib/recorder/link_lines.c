/* The records of links, of suspicion, and of what searchers see. */
#include "lib/recorder/map_lines.h"

void ie_put_join(ie_writer *writer, const ie_named_map *map, uint64_t point)
{
    if (map->map && ie_map_options_of(map->map)->follow_links)
        IE_PUT(writer, "joins", named_id, &map->points, point);
}

static void put_link(ie_writer *writer, const ie_named_map *map, const ie_link *link)
{
    IE_PUT(writer, "from", named_id, &map->points, link->from);
    IE_PUT(writer, "to", named_id, &map->points, link->to);
    if (link->has_length)
        IE_PUT(writer, "length", double, link->length);
    if (link->one_way)
        IE_PUT(writer, "one_way", short, "true");
    if (link->closed)
        IE_PUT(writer, "closed", short, "true");
}

static void put_suspicion(ie_writer *writer, const ie_suspicion *suspicion)
{
    IE_PUT(writer, "position", vector, suspicion->position);
    IE_PUT(writer, "seen_ms", signed, suspicion->since_ms);
    IE_PUT(writer, "speed", double, suspicion->speed);
    IE_PUT(writer, "radius", double, suspicion->radius);
    IE_PUT(writer, "amount", double, suspicion->amount);
}

void ie_put_link_keys(ie_writer *writer, const ie_named_map *map, const ie_map_change *change)
{
    if (ie_keys_of_change((ie_map_operation)change->operation).link)
        IE_PUT(writer, "link", named_id, &map->links, change->link->id);
    if (change->operation == IE_MAP_LINK)
        put_link(writer, map, change->link);
    if (change->operation == IE_MAP_SUSPECT)
        put_suspicion(writer, change->suspicion);
    if (change->operation != IE_MAP_SEE)
        return;
    IE_PUT(writer, "seen", short, "[");
    for (size_t i = 0; change->seen && i < change->seen_count; i++) {
        ie_put_short(writer, i ? "," : "");
        ie_put_named_id(writer, &map->points, change->seen[i]);
    }
    ie_put_short(writer, "]");
}

static void put_points_marked(ie_writer *writer, const ie_named_map *map, ie_spread spread)
{
    const char *comma = "";
    ie_put_short(writer, "[");
    for (ie_point point = {0};
         ie_map_get(map->map, ie_map_next(map->map, point.id), INT64_MAX, &point) == IE_OK;) {
        if (point.spread != spread)
            continue;
        ie_put_short(writer, comma);
        ie_put_named_id(writer, &map->points, point.id);
        comma = ",";
    }
    ie_put_short(writer, "]");
}

void ie_write_standing_links(ie_recorder *recorder, const ie_named_map *map, int64_t now_ms)
{
    for (ie_link link = {0}; ie_map_next_link(map->map, &link);) {
        ie_map_change made = {.operation = IE_MAP_LINK, .now_ms = now_ms, .link = &link};
        ie_line_end(ie_begin_change_line(recorder, map, &made));
    }
    const ie_suspicion *suspicion = ie_map_suspicion(map->map);
    if (!suspicion)
        return;
    ie_map_change spreading = {.operation = IE_MAP_SUSPECT,
                               .now_ms = now_ms,
                               .point = suspicion->joins_at,
                               .suspicion = suspicion};
    ie_writer *writer = ie_begin_change_line(recorder, map, &spreading);
    ie_put_key(writer, "through");
    put_points_marked(writer, map, IE_SPREAD_THROUGH);
    ie_put_key(writer, "stopped");
    put_points_marked(writer, map, IE_STOPPED_BY_SIGHT);
    ie_line_end(writer);
}
