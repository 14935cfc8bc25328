/*
 * Searching a level that has walls: links between a map's points, the ways along them, and
 * suspicion that spreads from where a target was lost. interest-map(7) has the rules.
 *
 * With the option `follow_links`, every distance on the map is the shortest way along open links.
 * Calls fail as those of map.h do. Links have ids other than 0, apart from those of points.
 */
#ifndef IE_LINKS_H
#define IE_LINKS_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Links ---- */

/* Start from {0}. */
typedef struct ie_link {
    uint64_t id;
    uint64_t from, to; /* two different points */
    double length;     /* at least 0; read with `has_length` */
    bool has_length;   /* without it, the link is as long as its points are apart when it is made */
    bool one_way;
    bool closed;
    uint8_t reserved[29];
} ie_link;

/* A known id is replaced. A link ends with either of its points. */
IE_API ie_status ie_map_link(ie_map *map, const ie_link *link);
IE_API ie_status ie_map_unlink(ie_map *map, uint64_t id);

/* Opens or closes a link, as a door does. */
IE_API ie_status ie_map_set_open(ie_map *map, uint64_t id, bool open);

/* Moves on to the link with the next id. Start from {0}. False after the last. */
IE_API bool ie_map_next_link(const ie_map *map, ie_link *link);

/* ---- The game's own geometry ---- */

/* Each must give the same answer each time, and not change the map. */
typedef bool ie_wall_fn(void *user, ie_vector from, ie_vector to);
typedef double ie_distance_fn(void *user, ie_vector from, ie_vector to);

/* Start from {0}. */
typedef struct ie_level {
    ie_wall_fn *is_behind_wall; /* for joining the links; with NULL there are no walls */
    /*
     * In place of links, for a game that has a navmesh. Infinite for no way; anything less than the
     * straight line counts as that. Picks and bumps ask only about points that could be in reach.
     */
    ie_distance_fn *distance;
    void *user;
    const void *reserved[5];
} ie_level;

/* The map keeps a copy. It is no part of saved state, and a load leaves it alone. */
IE_API void ie_map_use_level(ie_map *map, const ie_level *level);
IE_API const ie_level *ie_map_level_of(const ie_map *map);

/* Where a position joins the links: the nearest point that is not behind a wall, or 0. */
IE_API uint64_t ie_map_join(const ie_map *map, ie_vector position);

/* ---- Ways ---- */

/*
 * Calls on a const map find ways in a way finder: scratch space that carries nothing between calls.
 * Threads may not share one. `max_points` is the map's capacity; the size is 0 if that is too many.
 */
IE_API size_t ie_way_finder_size(size_t max_points);
IE_API ie_way_finder *ie_way_finder_init(void *bytes, size_t size, size_t max_points);

typedef struct ie_way {
    uint64_t *points; /* set by the caller, with room for `capacity`; the first ones are given */
    size_t capacity;
    size_t count; /* of the whole way, with both its ends; 0 if there is none */
    size_t reserved[3];
    double length; /* infinite if there is none */
} ie_way;

/* The shortest way from one point to another. Ask again when a door shuts. */
IE_API ie_status ie_map_way(const ie_map *map, ie_way_finder *finder, uint64_t from, uint64_t to,
                            ie_way *way);

/*
 * ie_predict() along the links: of the points that the target could have reached, the one nearest
 * to where a straight line would have taken it. `joins_at` may be 0, as in a query. The point is 0
 * if the place where it was last seen joins nothing.
 */
IE_API ie_status ie_map_predict(const ie_map *map, ie_way_finder *finder, ie_vector last_seen,
                                uint64_t joins_at, ie_vector velocity, double seconds,
                                double longest, uint64_t *point);

/* ---- Suspicion: where could they be by now? ---- */

/* A bump_near that travels along the links at the target's speed. Start from {0}. */
typedef struct ie_suspicion {
    ie_vector position; /* where the target was last seen */
    uint64_t joins_at;  /* may be 0, as in a query */
    int64_t since_ms;   /* when that was; not after now */
    double speed;       /* above 0, in a second */
    double radius;      /* above 0: how far it spreads, fading as it goes */
    double amount;      /* at least 0 */
    uint64_t reserved[4];
} ie_suspicion;

/*
 * Begins to spread, in place of any suspicion that still is, and catches up with now. It needs
 * `follow_links`. `bumped`, which may be NULL, is told how many points it reached.
 */
IE_API ie_status ie_map_suspect(ie_map *map, const ie_suspicion *suspicion, int64_t now_ms,
                                size_t *bumped);

/*
 * Call this a few times a second with the points that any searcher can see. Suspicion spreads up to
 * now, but not through those points, and their strength drains to 0.
 */
IE_API ie_status ie_map_see(ie_map *map, const uint64_t *seen, size_t count, int64_t now_ms,
                            size_t *bumped);

/* The suspicion that is spreading, with `joins_at` filled in; NULL if none is. */
IE_API const ie_suspicion *ie_map_suspicion(const ie_map *map);

#ifdef __cplusplus
}
#endif

#endif
