/* Finds values that meet every expectation, or says which expectations stand in the way. */
#ifndef TUNE_SOLVE_H
#define TUNE_SOLVE_H

#include "commands/tune/add_margin.h"
#include "commands/tune/search.h"

enum { MOST_CONFLICTS = 5 };

/* One expectation, and how it fares with the values that were chosen. */
typedef struct outcome {
    const scenario *scenario;
    verdict verdict;
} outcome;

static inline size_t line_of_outcome(const outcome *own)
{
    return line_of(&own->scenario->document, own->verdict.expected->node);
}

/* Expectations that no try met together, though some try met all but any one of them. */
typedef struct conflict {
    bool *members; /* one an expectation */
    size_t size;
} conflict;

typedef struct tuned {
    const lab *lab;
    uint64_t tries;
    bool found;
    centred chosen; /* the nearest miss, with no rooms, unless `found` */
    measures measures;
    const outcome *outcomes; /* one an expectation */
    conflict conflicts[MOST_CONFLICTS];
    size_t conflict_count;
} tuned;

/*
 * Every knob needs a current value. False if no try was even valid. The result lasts as long as
 * the search, and the lab's first rig is left with the chosen values.
 */
bool tune_lab(search *search, uint64_t tries, tuned *result);

#endif
