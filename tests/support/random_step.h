/* Small random steps whose scores lie about the thresholds, and a plain way to take one. */
#ifndef TESTS_RANDOM_STEP_H
#define TESTS_RANDOM_STEP_H

#include "tool/trace/trace.h"

enum { RANDOM_CANDIDATES = 5, RANDOM_TAGS = 4 };

/* The profile's one context is the next member. Candidates have the ids 1 and up. */
typedef struct loose_step {
    ie_profile profile;
    ie_context context;
    ie_observer observer;
    ie_memory memory;
    ie_candidate candidates[RANDOM_CANDIDATES];
    int64_t now_ms;
} loose_step;

extern const tag_table random_tags;

/* With grace, rests and priorities now and then. */
loose_step random_step(uint64_t *seed);

/* The id that it selects, or UINT64_MAX if the step fails. */
uint64_t selection_of(const loose_step *loose);

/* A step as a run would give it. It points into itself and into the loose step. */
typedef struct whole_step {
    step step;
    profile profile;
    ie_values values[RANDOM_CANDIDATES];
} whole_step;

void take_loose_step(const loose_step *loose, whole_step *whole);

#endif
