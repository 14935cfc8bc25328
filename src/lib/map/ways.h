/* Shortest ways along links: Dijkstra's search, one point at a time, so that callers stop early. */
#ifndef IE_MAP_WAYS_H
#define IE_MAP_WAYS_H

#include "lib/map/store.h"

/* What a search knows of a point, at the index of its entry. */
typedef struct ie_waypoint {
    uint64_t search; /* the rest is stale unless this is the finder's, so nothing need be cleared */
    uint64_t id;
    double distance;
    uint32_t previous; /* the entry that it is reached from, or 0 */
    uint32_t place;    /* in the heap */
} ie_waypoint;

struct ie_way_finder {
    size_t max_points;
    uint64_t search;
    ie_waypoint *waypoints;
    uint32_t *heap; /* of entries, from 1: the nearest first, then the lower id */
    uint32_t waiting;
};

static inline bool ie_finder_suits(const ie_map *map, const ie_way_finder *finder)
{
    return finder && finder->max_points >= map->points.capacity;
}

/* The point that was given, or with 0 the nearest in sight. NULL if there is no such point. */
ie_spot *ie_joining_slot(const ie_map *map, ie_vector position, uint64_t joins_at);

/* Starts from a position that joins the links at a point. With NULL, nothing can be reached. */
void ie_ways_begin(const ie_map *map, ie_way_finder *finder, ie_vector position,
                   const ie_spot *join);
/* The nearest point not yet given, or NULL. Its links count only once ie_ways_go_on() is called. */
ie_spot *ie_ways_next(const ie_map *map, ie_way_finder *finder, double *distance);
/* With `after_target`, a link that suspicion has already crossed counts though it has closed. */
void ie_ways_go_on(const ie_map *map, ie_way_finder *finder, const ie_spot *from,
                   bool after_target);
/* Goes on until it comes to that point. Infinite if there is no way. */
double ie_ways_distance_to(const ie_map *map, ie_way_finder *finder, const ie_spot *goal);

static inline bool ie_ways_have_met(const ie_way_finder *finder, uint32_t entry)
{
    return finder->waypoints[entry].search == finder->search;
}

/* Which of a link's ends that point is. */
static inline bool ie_end_of(const ie_kept_link *link, uint32_t entry)
{
    return link->ends[1] == entry;
}

/* Ends what links add to a point, before it is removed. */
void ie_detach_point(ie_map *map, const ie_spot *slot);
void ie_end_suspicion(ie_map *map);
bool ie_suspicion_is_valid(const ie_suspicion *suspicion, int64_t now_ms);

/* The bumps, for a caller that may know the point at which they join the links. It is set if not.
 */
ie_status ie_bump_from(ie_map *map, ie_vector position, uint64_t *joins_at, ie_clue bump,
                       int64_t now_ms, size_t *bumped);
ie_status ie_hear_from(ie_map *map, ie_vector position, uint64_t *joins_at, double loudness,
                       unsigned kind, int64_t now_ms, size_t *bumped);

#endif
