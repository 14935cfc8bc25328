/*
 * The spatial index. Slots lie in one array, under a complete binary tree of regions, each of which
 * bounds its own run of slots. No answer depends on the order of the slots, only speed: they are
 * kept in k-d order, so that a region is small in space too.
 *
 * A new point goes at the end, and a run is put in order whenever it fills, as carries ripple
 * through a binary counter. A removed point leaves a hole, until there are enough to squeeze out.
 */
#ifndef IE_MAP_INDEX_H
#define IE_MAP_INDEX_H

#include "lib/map/store.h"

typedef struct ie_run {
    ie_spot *begin, *end;
} ie_run;

static inline bool ie_is_leaf(const ie_map *map, uint32_t region)
{
    return region >= map->first_leaf;
}

/* The used slots of a leaf that has some. */
static inline ie_run ie_leaf_run(const ie_map *map, uint32_t leaf)
{
    uint32_t begin = (leaf - map->first_leaf) * IE_LEAF_SLOTS;
    uint32_t end = begin + IE_LEAF_SLOTS;
    return (ie_run){map->slots + begin,
                    map->slots + (end < map->slots_used ? end : map->slots_used)};
}

/* A little over a distance's square, so that whatever lies beyond it needs no square root. */
static inline double ie_reach_squared(double distance)
{
    return ie_mul(distance * distance, 1 + 0x1p-40) + DBL_MIN;
}

typedef struct ie_neighbour {
    ie_spot *slot;
    double distance_squared;
} ie_neighbour;

/* Lists a leaf's slots within reach, with no branch to mispredict. Returns how many. */
static inline size_t ie_leaf_neighbours(const ie_map *map, uint32_t leaf, ie_vector from,
                                        double reach_squared, ie_neighbour *found)
{
    ie_run run = ie_leaf_run(map, leaf);
    size_t count = 0;
    for (ie_spot *slot = run.begin; slot < run.end; slot++) {
        ie_vector offset = ie_subtract(slot->position, from);
        double squared = ie_dot(offset, offset);
        found[count] = (ie_neighbour){slot, squared};
        count += squared <= reach_squared ? 1 : 0;
    }
    return count;
}

/* Rounding never reverses an order, so no point of the region works out nearer than this. */
static inline double ie_region_distance_squared(const ie_region *region, ie_vector from)
{
    ie_vector nearest = {ie_lesser(ie_greater(from.x, region->low.x), region->high.x),
                         ie_lesser(ie_greater(from.y, region->low.y), region->high.y),
                         ie_lesser(ie_greater(from.z, region->low.z), region->high.z)};
    ie_vector gap = ie_subtract(nearest, from);
    return ie_dot(gap, gap);
}

/*
 * All points decay alike, so a strength above its base is ranked by its heat: what it would have
 * been at the epoch. A region's highest heat, less the cooling since, bounds it at any later time
 * with no upkeep. The margins are far wider than any rounding, and are on the safe side.
 */
static inline double ie_heat_of(const ie_map *map, double strength, int64_t written_ms)
{
    double heat = strength + ie_decay_between(map, map->epoch_ms, written_ms);
    return ie_mul(heat, 1 + 0x1p-40) + DBL_MIN;
}

static inline double ie_cooling_at(const ie_map *map, int64_t now_ms)
{
    return ie_lesser(ie_mul(ie_decay_between(map, map->epoch_ms, now_ms), 1 - 0x1p-40), DBL_MAX);
}

/* No point of the region is stronger. Negative if it has none. */
static inline double ie_region_strength(const ie_region *region, double cooling)
{
    return ie_greater(region->base, region->heat - cooling);
}

/* The slot's entry is pointed at it. */
void ie_index_insert(ie_map *map, const ie_spot *slot);
void ie_index_remove(ie_map *map, ie_spot *slot);

/* After a write to a slot. */
void ie_index_update(ie_map *map, const ie_spot *slot);

/* Works one leaf's bounds out afresh, and no others. */
void ie_index_bound_leaf(ie_map *map, uint32_t leaf);

/* From the used slots alone: squeezes out the holes, orders the rest and bounds every region. */
void ie_index_rebuild(ie_map *map);

#endif
