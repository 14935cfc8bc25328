/* A run's inputs, kept so that many profiles can be tried without playing the host again. */
#ifndef SWEEP_INPUT_CACHE_H
#define SWEEP_INPUT_CACHE_H

#include "tool/run/stepper.h"
#include "tool/scenario/clock.h"

typedef struct entrant {
    ie_candidate candidate;
    const char *name;
} entrant;

/* One step of one observer. */
typedef struct shot {
    int64_t now_ms;
    ie_observer observer;
    size_t first_entry, count;
} shot;

/*
 * Shots in a row of one observer. They have one profile and the same expectations, and time runs
 * forwards through them. Only the first can bring its own memory.
 */
typedef struct stint {
    size_t observer, profile, first_shot, count;
    ie_origin origin;
    const remembered *before; /* unless the origin is IE_MEMORY_CONTINUED */
    bool overflowed;          /* the host had no room, which no profile would change */
    bool shows_scores;        /* to an expectation */
} stint;

typedef struct strand {
    ARRAY(shot) shots;
    ARRAY(struct tested_span) watched; /* the spans that expectations test */
    size_t open_stint;                 /* from 1; 0 if the next shot must begin one */
} strand;

/* Start from {0}, with the first three set if there are expectations to be judged. */
typedef struct tape {
    const scenario *scenario;
    cadence cadence;
    const char *expect_profile;

    ARRAY(strand) strands; /* one an observer */
    ARRAY(stint) stints;   /* in the order that they began */
    ARRAY(const entrant *) entries;
    const entrant **recent; /* so that a candidate that has not changed is kept once */
    size_t shot_count, widest, bytes;
    arena arena;
} tape;

/* The step needs its candidates. `profile` is the caller's number for the one that it used. */
void tape_add(tape *tape, const step *step, size_t profile);
void tape_free(tape *tape);

static inline const shot *shots_of(const tape *tape, const stint *stint)
{
    return tape->strands.items[stint->observer].shots.items + stint->first_shot;
}

#endif
