/* What the tests of the map, of roaming and of saved state share. */
#ifndef TESTS_MAPS_H
#define TESTS_MAPS_H

#include <interest/links.h>
#include <interest/state.h>

#include "support/unit.h"

#include <stdlib.h>

#define assert_ok(call) assert_int_equal(call, IE_OK)
#define assert_invalid(call) assert_int_equal(call, IE_INVALID_ARGUMENT)

/* A map in exactly its own bytes, badly aligned and not zeroed. It lasts until the next call. */
ie_map *fresh_map(uint32_t points, uint32_t visits, uint32_t claims, const ie_map_options *options);

/* The same for one that follows links, with no decay. */
ie_map *fresh_linked_map(uint32_t points, uint32_t links);
/* For maps of up to 200 points. */
ie_way_finder *test_finder(void);

/* A digest of every byte of that map, to show that a call changed nothing. */
uint64_t fresh_map_digest(void);

static inline ie_vector along_x(double x)
{
    return (ie_vector){x, 0, 0};
}

static inline void add_at(ie_map *map, uint64_t id, double x, double strength)
{
    assert_ok(ie_map_add(map, id, along_x(x), strength, 0, 0));
}

static inline void link_up(ie_map *map, uint64_t id, uint64_t from, uint64_t to)
{
    assert_ok(ie_map_link(map, &(ie_link){.id = id, from, to}));
}

static inline ie_point point_of(const ie_map *map, uint64_t id, int64_t now_ms)
{
    ie_point point = {0};
    assert_ok(ie_map_get(map, id, now_ms, &point));
    return point;
}

static inline double since_visit(const ie_map *map, uint64_t agent, uint64_t id, int64_t now_ms)
{
    double seconds = NAN;
    assert_ok(ie_map_since_visit(map, agent, id, now_ms, &seconds));
    return seconds;
}

#endif
