/* Sums up a run: its decisions by kind, and who was watched, by how many, and when. */
#ifndef OUTCOMES_SUMMARY_H
#define OUTCOMES_SUMMARY_H

#include "tool/trace/record.h"

enum { TALLY_SLICES = 40 };

typedef struct watched {
    const char *name; /* NULL for nobody */
    double seconds;   /* summed over its watchers */
    size_t peak;      /* the most at once */
    int64_t peak_ms;
    size_t slices[TALLY_SLICES]; /* the most at once in each equal slice of the run */
    size_t watchers;
    int64_t since_ms;
} watched;

/* Start from {0}. A run of known length fills its slices exactly, if slice_ms is set to suit. */
typedef struct tally {
    uint64_t steps, failed_steps, decisions[IE_CLEAR + 1];
    size_t observer_count;
    int64_t first_ms, last_ms;
    uint64_t slice_ms;
    names names;
    ARRAY(watched) targets; /* nobody, and then in order of first being watched */
    ARRAY(size_t) watching; /* for each observer, its place in targets plus one */
} tally;

void tally_add(tally *tally, const step *step);
void tally_finish(tally *tally);
size_t tally_slice_count(const tally *tally);
void tally_free(tally *tally);

#endif
