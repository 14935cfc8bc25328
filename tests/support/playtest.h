/*
 * A seeded game that records as a host would, and does all that makes recordings awkward: uneven
 * ticks, candidates that come and go or differ by observer, namesakes, retunes, grace, rest,
 * priority, late events and resets. An `unruly` one also rolls back, stands still in time, reuses
 * ids and passes bad values.
 */
#ifndef TESTS_PLAYTEST_H
#define TESTS_PLAYTEST_H

#include <interest/flight.h>

enum { PLAYERS = 3, PROPS = 7, PLAY_PROFILES = 2, PLAY_CONTEXTS = 2 };

typedef struct player_state {
    ie_observer observer;
    ie_memory memory, saved;
    int64_t now_ms, saved_ms;
    size_t profile;
    bool overlooks[PROPS], is_blind_to[PROPS];
} player_state;

typedef struct playtest {
    /* Set these and zero the rest. Each step goes to whichever of the two there is. */
    uint64_t seed;
    bool unruly;
    ie_recorder *recorder;
    ie_flight *flight;

    size_t steps;
    ie_context contexts[PLAY_PROFILES][PLAY_CONTEXTS];
    ie_prepared prepared[PLAY_PROFILES];
    ie_candidate props[PROPS];
    const char *names[PROPS];
    player_state players[PLAYERS];
} playtest;

/* For a recorder or a flight recorder of this game. It has no sink. */
ie_recorder_options playtest_options(void);

/* Returns how many calls a recorder refused. */
size_t playtest_run(playtest *game, size_t steps);

#endif
