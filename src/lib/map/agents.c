/* What a map knows of agents: their visits and their claims. */
#include "lib/map/store.h"

ie_status ie_map_visit(ie_map *map, uint64_t agent, uint64_t id, int64_t now_ms)
{
    const ie_spot *slot = ie_slot_of(map, id);
    ie_status status = ie_map_admit_point(map, agent != 0, slot, now_ms);
    if (status != IE_OK)
        return status;
    ie_entry *visit = ie_table_find(&map->visits, (ie_pair){agent, id});
    if (!visit && ie_table_is_full(&map->visits))
        return IE_INSUFFICIENT_CAPACITY;
    if (!visit)
        visit = ie_table_insert(&map->visits, (ie_pair){agent, id});
    visit->value.time_ms = map->time_ms = now_ms;
    if (ie_claimant_of(map, slot) == agent)
        ie_map_release(map, agent);
    return IE_OK;
}

ie_status ie_map_since_visit(const ie_map *map, uint64_t agent, uint64_t id, int64_t now_ms,
                             double *seconds)
{
    const ie_entry *visit = ie_table_find(&map->visits, (ie_pair){agent, id});
    ie_status status = ie_map_admit(map, true, now_ms);
    if (status == IE_OK)
        *seconds = visit ? ie_seconds_between(visit->value.time_ms, now_ms) : HUGE_VAL;
    return status;
}

bool ie_map_next_visit(const ie_map *map, ie_visit *visit)
{
    const ie_entry *next = ie_table_after(&map->visits, (ie_pair){visit->agent, visit->point});
    if (next)
        *visit = (ie_visit){next->key.major, next->key.minor, next->value.time_ms, 0};
    return next != NULL;
}

size_t ie_map_forget_visits(ie_map *map, int64_t before_ms)
{
    uint32_t held = map->visits.count;
    ie_pair key = {0, 0};
    for (ie_entry *visit; (visit = ie_table_after(&map->visits, key)) != NULL;) {
        key = visit->key;
        if (visit->value.time_ms < before_ms)
            ie_table_remove(&map->visits, visit);
    }
    return held - map->visits.count;
}

ie_status ie_map_claim(ie_map *map, uint64_t agent, uint64_t id)
{
    ie_spot *slot = ie_slot_of(map, id);
    if (agent == 0)
        return IE_INVALID_ARGUMENT;
    if (!slot)
        return IE_UNKNOWN_ID;
    if (slot->claim && ie_claimant_of(map, slot) != agent)
        return IE_INVALID_ARGUMENT;
    ie_map_release(map, agent);
    if (ie_table_is_full(&map->claims)) /* so there was nothing to release */
        return IE_INSUFFICIENT_CAPACITY;
    ie_entry *claim = ie_table_insert(&map->claims, (ie_pair){agent, 0});
    claim->value.point = id;
    slot->claim = ie_table_index(&map->claims, claim);
    return IE_OK;
}

uint64_t ie_map_claim_of(const ie_map *map, uint64_t agent)
{
    const ie_entry *claim = ie_table_find(&map->claims, (ie_pair){agent, 0});
    return claim ? claim->value.point : 0;
}

void ie_map_release(ie_map *map, uint64_t agent)
{
    ie_entry *claim = ie_table_find(&map->claims, (ie_pair){agent, 0});
    if (!claim)
        return;
    const ie_entry *point = ie_table_find(&map->points, (ie_pair){claim->value.point, 0});
    map->slots[point->value.slot].claim = 0;
    ie_table_remove(&map->claims, claim);
}

void ie_map_remove_agent(ie_map *map, uint64_t agent)
{
    ie_map_release(map, agent);
    for (;;) {
        ie_entry *visit = ie_table_after(&map->visits, (ie_pair){agent, 0});
        if (!visit || visit->key.major != agent)
            return;
        ie_table_remove(&map->visits, visit);
    }
}
