/* Seeded scenarios and recordings, with all that makes a playtest hard to follow. */
#ifndef TESTS_RANDOM_RUNS_H
#define TESTS_RANDOM_RUNS_H

#include "tool/base/base.h"

#include <interest/recorder.h>

/* What a window on a random run may name. */
typedef struct run_shape {
    int64_t from_ms, to_ms;
    size_t parts;
    ARRAY(const char *) names; /* of its observers and agents; free the items */
} run_shape;

/* Late, idle and absent observers, actors, resets, starting memories, and a map with roamers. */
run_shape write_random_scenario(text *out, uint64_t seed);

/* Peers of one seed are in sync, but for the one that is wrong. */
typedef enum peer { STEADY_PEER, ROLLING_PEER, WRONG_PEER } peer;

/*
 * A game of several parts, with late joiners, leavers, resets, marks and a map. Some seeds play a
 * crowd, and some record as a game written for 1.0 does, with no part, leave or rollback record.
 * The rolling peer guesses its inputs and rolls back. The wrong peer also has the Bell's salience
 * wrong at WRONG_MS of the last part.
 */
run_shape write_random_recording(text *out, uint64_t seed, peer peer);

enum { WRONG_MS = 900 };

#endif
