/* Adding, removing and reading points. */
#include "lib/map/index.h"
#include "lib/map/ways.h"

#include <string.h>

static void put_point(ie_map *map, uint64_t id, ie_vector position, double strength, uint64_t tags,
                      int64_t now_ms)
{
    strength = fabs(strength); /* so that -0 is 0 */
    ie_spot fresh = {position, strength, strength, now_ms, tags, 0, 0};
    ie_spot *old = ie_slot_of(map, id);
    if (old) {
        fresh.entry = old->entry;
        fresh.claim = old->claim;
        ie_index_remove(map, old);
    } else {
        fresh.entry = ie_table_index(&map->points, ie_table_insert(&map->points, (ie_pair){id, 0}));
    }
    ie_index_insert(map, &fresh);
}

ie_status ie_map_add(ie_map *map, uint64_t id, ie_vector position, double strength, uint64_t tags,
                     int64_t now_ms)
{
    bool valid = id != 0 && ie_vector_is_finite(position) && ie_is_amount(strength);
    ie_status status = ie_map_admit(map, valid, now_ms);
    if (status != IE_OK)
        return status;
    if (ie_table_is_full(&map->points) && !ie_slot_of(map, id))
        return IE_INSUFFICIENT_CAPACITY;
    put_point(map, id, position, strength, tags, now_ms);
    map->time_ms = now_ms;
    return IE_OK;
}

ie_status ie_map_add_all(ie_map *map, const ie_vector *positions, const bool *skip, size_t count,
                         double strength, uint64_t tags, int64_t now_ms, size_t *added)
{
    bool valid = ie_is_amount(strength) && (positions || count == 0);
    size_t given = 0, unknown = 0;
    for (size_t i = 0; valid && i < count; i++) {
        if (skip && skip[i])
            continue;
        valid = ie_vector_is_finite(positions[i]);
        given++;
        unknown += !ie_slot_of(map, i + 1);
    }
    ie_status status = ie_map_admit(map, valid, now_ms);
    if (status != IE_OK)
        return status;
    if (unknown > map->points.capacity - map->points.count)
        return IE_INSUFFICIENT_CAPACITY;
    for (size_t i = 0; i < count; i++) {
        if (!skip || !skip[i])
            put_point(map, i + 1, positions[i], strength, tags, now_ms);
    }
    map->time_ms = now_ms;
    if (added)
        *added = given;
    return IE_OK;
}

ie_status ie_map_remove(ie_map *map, uint64_t id)
{
    ie_spot *slot = ie_slot_of(map, id);
    if (!slot)
        return IE_UNKNOWN_ID;
    ie_map_release(map, ie_claimant_of(map, slot));
    if (map->junctions)
        ie_detach_point(map, slot);
    ie_table_remove(&map->points, &map->points.entries[slot->entry]);
    ie_index_remove(map, slot);
    return IE_OK;
}

void ie_map_clear(ie_map *map)
{
    ie_table_clear(&map->points);
    ie_table_clear(&map->claims);
    ie_table_clear(&map->links);
    if (map->junctions)
        memset(map->junctions, 0, (map->points.capacity + 1) * sizeof *map->junctions);
    map->suspicion = (ie_suspicion){0};
    map->slots_used = 0;
    ie_index_rebuild(map);
}

ie_status ie_map_get(const ie_map *map, uint64_t id, int64_t now_ms, ie_point *point)
{
    const ie_spot *slot = ie_slot_of(map, id);
    ie_status status = ie_map_admit_point(map, true, slot, now_ms);
    if (status == IE_OK)
        *point = ie_point_in(map, slot, now_ms);
    return status;
}

uint64_t ie_map_next(const ie_map *map, uint64_t after)
{
    const ie_entry *entry = ie_table_after(&map->points, (ie_pair){after, 0});
    return entry ? entry->key.major : 0;
}
