/* A seeded search for values that meet expectations. It remembers every valid try. */
#ifndef TUNE_SEARCH_H
#define TUNE_SEARCH_H

#include "commands/sweep/sweep.h"

typedef struct attempt {
    double *values;   /* one a knob */
    uint64_t *misses; /* one an expectation, through all the runs in turn */
    double distance;  /* from the current values, in shares of each knob's range */
    const char *invalid;
} attempt;

/* Start from {0}, and set the first four. */
typedef struct search {
    lab *lab;
    uint64_t seed;
    void (*on_progress)(void *context, uint64_t tries);
    void *context;

    uint64_t tries;
    const char *invalid; /* why the latest invalid try was */
    ARRAY(attempt) attempts;
    arena arena;
} search;

double distance_from_current(knobs knobs, const double *values);

/* `wanted` has a flag for each expectation; NULL wants them all. */
bool attempt_meets(const search *search, const attempt *attempt, const bool *wanted);

/*
 * Goes on from the best attempts so far. It stops after `tries`, or a while after it first meets
 * what is wanted, and returns whether it did. The number of jobs changes nothing.
 */
bool search_for(search *search, const bool *wanted, uint64_t tries);

/* Fails fewest, then at the fewest steps, then is nearest. NULL if no try was valid. */
const attempt *best_attempt(const search *search);

void search_free(search *search);

#endif
