/* Which candidates each observer is shown, found without passing by everyone else's. */
#ifndef RUN_CANDIDATES_BY_OBSERVER_H
#define RUN_CANDIDATES_BY_OBSERVER_H

#include "tool/scenario/scenario.h"

/* Indices into the scenario's candidates, rising. */
typedef ARRAY(size_t) candidate_indices;

typedef struct audiences {
    const scenario *scenario;
    candidate_indices common; /* for everyone, or for many */
    candidate_indices *own;   /* by observer: those for it and a few others at most */
    candidate_indices shown;
} audiences;

audiences audiences_of(const scenario *scenario);
void audiences_free(audiences *audiences);

/* The list lasts until the next call. */
const candidate_indices *shown_to(audiences *audiences, size_t observer);

#endif
