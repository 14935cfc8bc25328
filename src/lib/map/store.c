#include "lib/map/index.h"

enum { IE_MAP_ALIGNMENT = 64 };

/* The spare slots take holes, so that squeezing them out is rare even in a full map. */
static uint32_t slots_for(uint32_t points)
{
    return points + points / 4 + 1;
}

static uint32_t leaves_for(uint32_t points)
{
    uint32_t leaves = 1;
    while (leaves * IE_LEAF_SLOTS < slots_for(points))
        leaves *= 2;
    return leaves;
}

size_t ie_map_size(const ie_map_counts *capacity)
{
    if (capacity->points > IE_MOST_ENTRIES || capacity->visits > IE_MOST_ENTRIES ||
        capacity->claims > IE_MOST_ENTRIES)
        return 0;
    return IE_MAP_ALIGNMENT + sizeof(ie_spot) * slots_for(capacity->points) +
           sizeof(ie_region) * 2 * leaves_for(capacity->points) +
           sizeof(ie_entry) * (capacity->points + capacity->visits + capacity->claims + 3) +
           sizeof(ie_map);
}

/* Returns where it ends. */
static void *lay_table(ie_table *table, void *start, uint32_t capacity)
{
    *table = (ie_table){.entries = start, .capacity = capacity};
    return table->entries + capacity + 1;
}

ie_map *ie_map_init(void *bytes, size_t size, const ie_map_counts *capacity,
                    const ie_map_options *options)
{
    size_t needed = ie_map_size(capacity);
    if (!bytes || needed == 0 || size < needed || (options && ie_map_options_problem(options)))
        return NULL;
    ie_map map = {.slot_capacity = slots_for(capacity->points),
                  .first_leaf = leaves_for(capacity->points),
                  .time_ms = INT64_MIN,
                  .options = options ? *options : ie_map_options_default()};
    map.slots = (void *)((char *)bytes + (0 - (uintptr_t)bytes) % IE_MAP_ALIGNMENT);
    map.regions = (void *)(map.slots + map.slot_capacity);
    void *next = map.regions + 2 * (size_t)map.first_leaf;
    next = lay_table(&map.points, next, capacity->points);
    next = lay_table(&map.visits, next, capacity->visits);
    ie_map *laid = lay_table(&map.claims, next, capacity->claims);
    *laid = map;
    ie_index_rebuild(laid);
    return laid;
}

const ie_map_options *ie_map_options_of(const ie_map *map)
{
    return &map->options;
}

ie_map_counts ie_map_count(const ie_map *map)
{
    return (ie_map_counts){
        .points = map->points.count, .visits = map->visits.count, .claims = map->claims.count};
}

int64_t ie_map_time(const ie_map *map)
{
    return map->time_ms;
}
