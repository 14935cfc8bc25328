/* Random places and walks that are the same on every platform. */
#ifndef SCENARIO_WANDER_H
#define SCENARIO_WANDER_H

#include "tool/scenario/scenario.h"

ie_vector random_place(const box *within, uint64_t *seed);

/* One leg of a wander. Start from {0}. */
typedef struct walker {
    uint64_t seed;
    ie_vector from, to;
    int64_t from_ms, to_ms;
    bool started;
} walker;

/* Where it is at a time, which never goes back. It sets off at `start_ms`. */
ie_vector walker_advance(walker *walker, const wander *wander, int64_t start_ms, int64_t now_ms);

#endif
