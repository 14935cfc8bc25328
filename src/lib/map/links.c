/* Making and ending links, and finding where a position joins them. */
#include "lib/map/index.h"
#include "lib/map/ways.h"

static void detach_link(ie_map *map, uint32_t index)
{
    const ie_kept_link *link = &map->kept_links[index];
    for (int end = 0; end < 2; end++) {
        uint32_t *at = &map->junctions[link->ends[end]].first_link;
        while (*at != index)
            at = &map->kept_links[*at].next[ie_end_of(&map->kept_links[*at], link->ends[end])];
        *at = link->next[end];
    }
    ie_table_remove(&map->links, &map->links.entries[index]);
}

/* 0 for an unknown id. */
static uint32_t link_index(const ie_map *map, uint64_t id)
{
    const ie_entry *entry = ie_table_find(&map->links, (ie_pair){id, 0});
    return entry ? ie_table_index(&map->links, entry) : 0;
}

ie_status ie_map_link(ie_map *map, const ie_link *link)
{
    const ie_spot *from = ie_slot_of(map, link->from), *to = ie_slot_of(map, link->to);
    if (link->id == 0 || link->from == link->to)
        return IE_INVALID_ARGUMENT;
    if (!from || !to)
        return IE_UNKNOWN_ID;
    double length =
        link->has_length ? link->length : ie_length(ie_subtract(to->position, from->position));
    if (!ie_is_amount(length))
        return IE_INVALID_ARGUMENT;
    ie_map_unlink(map, link->id);
    if (ie_table_is_full(&map->links)) /* so there was nothing to replace */
        return IE_INSUFFICIENT_CAPACITY;
    uint32_t index =
        ie_table_index(&map->links, ie_table_insert(&map->links, (ie_pair){link->id, 0}));
    uint32_t *firsts[] = {&map->junctions[from->entry].first_link,
                          &map->junctions[to->entry].first_link};
    map->kept_links[index] = (ie_kept_link){fabs(length),
                                            {from->entry, to->entry},
                                            {*firsts[0], *firsts[1]},
                                            link->one_way,
                                            link->closed};
    *firsts[0] = *firsts[1] = index;
    return IE_OK;
}

ie_status ie_map_unlink(ie_map *map, uint64_t id)
{
    uint32_t index = link_index(map, id);
    if (index)
        detach_link(map, index);
    return index ? IE_OK : IE_UNKNOWN_ID;
}

ie_status ie_map_set_open(ie_map *map, uint64_t id, bool open)
{
    uint32_t index = link_index(map, id);
    if (index)
        map->kept_links[index].closed = !open;
    return index ? IE_OK : IE_UNKNOWN_ID;
}

bool ie_map_next_link(const ie_map *map, ie_link *link)
{
    const ie_entry *entry = ie_table_after(&map->links, (ie_pair){link->id, 0});
    if (!entry)
        return false;
    const ie_kept_link *kept = &map->kept_links[ie_table_index(&map->links, entry)];
    *link = (ie_link){.id = entry->key.major,
                      .from = map->points.entries[kept->ends[0]].key.major,
                      .to = map->points.entries[kept->ends[1]].key.major,
                      .length = kept->length,
                      .has_length = true,
                      .one_way = kept->one_way,
                      .closed = kept->closed};
    return true;
}

void ie_detach_point(ie_map *map, const ie_spot *slot)
{
    ie_junction *junction = &map->junctions[slot->entry];
    while (junction->first_link)
        detach_link(map, junction->first_link);
    junction->spread = IE_NOT_REACHED;
    if (map->suspicion.joins_at == ie_id_in(map, slot))
        ie_end_suspicion(map);
}

void ie_map_use_level(ie_map *map, const ie_level *level)
{
    map->level = *level;
}

const ie_level *ie_map_level_of(const ie_map *map)
{
    return &map->level;
}

typedef struct ie_joining {
    const ie_map *map;
    ie_vector position;
    ie_spot *nearest;
    uint64_t id;             /* of that */
    double distance_squared; /* finite, so that it misses holes and empty regions */
} ie_joining;

static void join_in_leaf(ie_joining *joining, uint32_t leaf)
{
    const ie_map *map = joining->map;
    const ie_level *level = &map->level;
    ie_neighbour found[IE_LEAF_SLOTS];
    size_t count =
        ie_leaf_neighbours(map, leaf, joining->position, joining->distance_squared, found);
    for (const ie_neighbour *next = found; next < found + count; next++) {
        uint64_t id = ie_id_in(map, next->slot);
        bool is_nearer = next->distance_squared == joining->distance_squared
                             ? id <= joining->id
                             : next->distance_squared < joining->distance_squared;
        if (is_nearer &&
            !(level->is_behind_wall &&
              level->is_behind_wall(level->user, joining->position, next->slot->position))) {
            joining->nearest = next->slot;
            joining->id = id;
            joining->distance_squared = next->distance_squared;
        }
    }
}

static void join_in_region(ie_joining *joining, uint32_t region)
{
    if (ie_is_leaf(joining->map, region)) {
        join_in_leaf(joining, region);
        return;
    }
    const ie_region *children = &joining->map->regions[2 * (size_t)region];
    double bounds[2] = {ie_region_distance_squared(&children[0], joining->position),
                        ie_region_distance_squared(&children[1], joining->position)};
    bool first = bounds[1] < bounds[0];
    for (uint32_t turn = 0; turn < 2; turn++) {
        if (bounds[first ^ turn] <= joining->distance_squared)
            join_in_region(joining, 2 * region + (first ^ turn));
    }
}

ie_spot *ie_joining_slot(const ie_map *map, ie_vector position, uint64_t joins_at)
{
    if (joins_at)
        return ie_slot_of(map, joins_at);
    ie_joining joining = {map, position, NULL, UINT64_MAX, DBL_MAX};
    join_in_region(&joining, map->root);
    return joining.nearest;
}

uint64_t ie_map_join(const ie_map *map, ie_vector position)
{
    const ie_spot *slot = ie_joining_slot(map, position, 0);
    return slot ? ie_id_in(map, slot) : 0;
}
