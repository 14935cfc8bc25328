/* Suspicion that spreads along the links, and drains from what searchers see. */
#include "lib/map/index.h"
#include "lib/map/ways.h"

void ie_end_suspicion(ie_map *map)
{
    for (uint32_t entry = 1; map->suspicion.joins_at && entry <= map->points.capacity; entry++)
        map->junctions[entry].spread = IE_NOT_REACHED;
    map->suspicion = (ie_suspicion){0};
}

/* The ways are found afresh each time, so that all there is to keep is a mark on each point. */
static size_t spread_until(ie_map *map, int64_t now_ms)
{
    const ie_suspicion *suspicion = &map->suspicion;
    const ie_spot *origin = ie_slot_of(map, suspicion->joins_at);
    if (!origin)
        return 0;
    double run = suspicion->speed * ie_seconds_between(suspicion->since_ms, now_ms);
    double reach = ie_lesser(run, suspicion->radius), distance;
    size_t bumped = 0;
    ie_ways_begin(map, map->finder, suspicion->position, origin);
    for (ie_spot *slot; (slot = ie_ways_next(map, map->finder, &distance)) && distance <= reach;) {
        ie_junction *junction = &map->junctions[slot->entry];
        if (junction->spread == IE_NOT_REACHED && junction->is_seen && slot != origin) {
            junction->spread = IE_STOPPED_BY_SIGHT;
        } else if (junction->spread == IE_NOT_REACHED) {
            junction->spread = IE_SPREAD_THROUGH;
            ie_bump_slot(map, slot, ie_mul(suspicion->amount, 1 - distance / suspicion->radius),
                         now_ms);
            ie_index_update(map, slot);
            bumped++;
        }
        if (junction->spread == IE_SPREAD_THROUGH)
            ie_ways_go_on(map, map->finder, slot, true);
    }
    if (run >= suspicion->radius)
        ie_end_suspicion(map);
    return bumped;
}

bool ie_suspicion_is_valid(const ie_suspicion *s, int64_t now_ms)
{
    return ie_vector_is_finite(s->position) && s->since_ms <= now_ms && ie_is_amount(s->amount) &&
           ie_is_amount(s->speed) && ie_is_amount(s->radius) && ie_lesser(s->speed, s->radius) > 0;
}

ie_status ie_map_suspect(ie_map *map, const ie_suspicion *suspicion, int64_t now_ms, size_t *bumped)
{
    ie_suspicion given = *suspicion; /* which may be the map's own */
    ie_status status =
        ie_map_admit(map, ie_follows_links(map) && ie_suspicion_is_valid(&given, now_ms), now_ms);
    if (status != IE_OK)
        return status;
    const ie_spot *origin = ie_joining_slot(map, given.position, given.joins_at);
    if (given.joins_at && !origin)
        return IE_UNKNOWN_ID;
    ie_end_suspicion(map);
    if (origin) {
        map->suspicion = given;
        map->suspicion.joins_at = ie_id_in(map, origin);
    }
    return ie_map_see(map, NULL, 0, now_ms, bumped);
}

static void mark_seen(ie_map *map, const uint64_t *seen, size_t count, bool is_seen)
{
    for (size_t i = 0; i < count; i++)
        map->junctions[ie_slot_of(map, seen[i])->entry].is_seen = is_seen;
}

ie_status ie_map_see(ie_map *map, const uint64_t *seen, size_t count, int64_t now_ms,
                     size_t *bumped)
{
    ie_status status = ie_map_admit(map, seen || count == 0, now_ms);
    for (size_t i = 0; i < count && status == IE_OK; i++)
        status = ie_slot_of(map, seen[i]) ? IE_OK : IE_UNKNOWN_ID;
    if (status != IE_OK)
        return status;
    size_t marked = map->suspicion.joins_at ? count : 0;
    mark_seen(map, seen, marked, true);
    size_t reached = spread_until(map, now_ms);
    mark_seen(map, seen, marked, false);
    for (size_t i = 0; i < count; i++) {
        ie_spot *slot = ie_slot_of(map, seen[i]);
        if (ie_strength_at(map, slot, now_ms) > 0) {
            ie_bump_slot(map, slot, -DBL_MAX, now_ms);
            ie_index_update(map, slot);
        }
    }
    map->time_ms = now_ms;
    if (bumped)
        *bumped = reached;
    return IE_OK;
}

const ie_suspicion *ie_map_suspicion(const ie_map *map)
{
    return map->suspicion.joins_at ? &map->suspicion : NULL;
}
