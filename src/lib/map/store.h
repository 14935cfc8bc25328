/* How a map lies in the caller's bytes. */
#ifndef IE_MAP_STORE_H
#define IE_MAP_STORE_H

#include <interest/links.h>

#include "lib/common/exact.h"
#include "lib/map/table.h"

enum { IE_MOST_ENTRIES = 1 << 24, IE_LEAF_SLOTS = 32 };

/* A point, in one cache line; or a hole, which has no entry and lies infinitely far away. */
typedef struct ie_spot {
    ie_vector position;
    double written, base;
    int64_t written_ms;
    uint64_t tags;
    uint32_t entry; /* in the table of points */
    uint32_t claim; /* in the table of claims, or 0 */
} ie_spot;

/* Bounds on a run of slots. index.h explains them. */
typedef struct ie_region {
    ie_vector low, high;
    double base; /* the highest; negative if there are only holes */
    double heat;
    uint64_t tags;
} ie_region;

/* A link, at the index of its entry. Its ends are entries in the table of points. */
typedef struct ie_kept_link {
    double length;
    uint32_t ends[2]; /* from, to */
    uint32_t next[2]; /* the next link at each end, or 0 */
    bool one_way, closed;
} ie_kept_link;

/* What links add to a point, at the index of its entry. */
typedef struct ie_junction {
    uint32_t first_link;
    uint8_t spread; /* an ie_spread */
    bool is_seen;   /* only during ie_map_see() */
} ie_junction;

struct ie_map {
    ie_spot *slots;
    ie_region *regions; /* a binary tree: region i holds 2i and 2i + 1 */
    uint32_t slot_capacity, slots_used;
    uint32_t first_leaf;
    uint32_t root; /* the smallest region that holds every used slot; none outside it is kept up */
    int64_t time_ms;
    int64_t epoch_ms; /* no point was written earlier */
    ie_table points;  /* {id, 0} to a slot */
    ie_table visits;  /* {agent, id} to a time */
    ie_table claims;  /* {agent, 0} to a point */
    ie_table links;   /* {id, 0} */
    /* These three are NULL in a map with no capacity for links. */
    ie_kept_link *kept_links;
    ie_junction *junctions;
    ie_way_finder *finder;  /* for the calls that write */
    ie_suspicion suspicion; /* joins at 0 unless it is spreading */
    ie_level level;
    ie_map_options options;
};

static inline bool ie_is_amount(double x)
{
    return x >= 0 && x <= DBL_MAX;
}

static inline double ie_lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double ie_greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double ie_seconds_between(int64_t from_ms, int64_t to_ms)
{
    return (double)ie_elapsed(from_ms, to_ms) / 1000;
}

static inline double ie_decay_between(const ie_map *map, int64_t from_ms, int64_t to_ms)
{
    return ie_mul(map->options.decay, ie_seconds_between(from_ms, to_ms));
}

static inline double ie_strength_at(const ie_map *map, const ie_spot *slot, int64_t now_ms)
{
    if (slot->written == slot->base)
        return slot->base;
    double decayed = ie_decay_between(map, slot->written_ms, now_ms);
    return ie_lesser(ie_greater(slot->base, slot->written - decayed), slot->written + decayed);
}

static inline uint64_t ie_id_in(const ie_map *map, const ie_spot *slot)
{
    return map->points.entries[slot->entry].key.major;
}

static inline uint64_t ie_claimant_of(const ie_map *map, const ie_spot *slot)
{
    return slot->claim ? map->claims.entries[slot->claim].key.major : 0;
}

static inline ie_point ie_point_in(const ie_map *map, const ie_spot *slot, int64_t now_ms)
{
    return (ie_point){.id = ie_id_in(map, slot),
                      .tags = slot->tags,
                      .position = slot->position,
                      .strength = ie_strength_at(map, slot, now_ms),
                      .base = slot->base,
                      .written = slot->written,
                      .written_ms = slot->written_ms,
                      .claimant = ie_claimant_of(map, slot),
                      .spread = map->junctions ? map->junctions[slot->entry].spread : 0};
}

static inline void ie_bump_slot(const ie_map *map, ie_spot *slot, double amount, int64_t now_ms)
{
    slot->written = ie_lesser(ie_greater(ie_strength_at(map, slot, now_ms) + amount, 0), DBL_MAX);
    slot->written_ms = now_ms;
}

static inline bool ie_follows_links(const ie_map *map)
{
    return map->options.follow_links && !map->level.distance;
}

/* On a map that does not follow links. It is never less than the straight line. */
static inline double ie_distance_to(const ie_map *map, ie_vector from, const ie_spot *slot,
                                    double straight)
{
    const ie_level *level = &map->level;
    return level->distance
               ? ie_greater(level->distance(level->user, from, slot->position), straight)
               : straight;
}

/* NULL for an unknown id. Adding or removing any point may move every slot. */
static inline ie_spot *ie_slot_of(const ie_map *map, uint64_t id)
{
    const ie_entry *entry = ie_table_find(&map->points, (ie_pair){id, 0});
    return entry ? &map->slots[entry->value.slot] : NULL;
}

/* The checks that open most calls, in the order that they are reported. */
static inline ie_status ie_map_admit(const ie_map *map, bool valid, int64_t now_ms)
{
    if (!valid)
        return IE_INVALID_ARGUMENT;
    return now_ms < map->time_ms ? IE_TIME_WENT_BACKWARDS : IE_OK;
}

static inline ie_status ie_map_admit_point(const ie_map *map, bool valid, const ie_spot *slot,
                                           int64_t now_ms)
{
    ie_status status = ie_map_admit(map, valid, now_ms);
    return status == IE_OK && !slot ? IE_UNKNOWN_ID : status;
}

#endif
