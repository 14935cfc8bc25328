/* Steps two sides together: two tunings of one run, or two runs. */
#ifndef DIFF_COMPARE_H
#define DIFF_COMPARE_H

#include "commands/diff/comparison.h"
#include "tool/run/run.h"

typedef struct comparison_plan {
    source *sources[SIDES]; /* the same one twice, opened to be read again, for two tunings */
    tuning tunings[SIDES];
    const char *names[SIDES];
    window window;
    /* If set, sees each side's records, from the run's start to the window's end. */
    void (*watch)(void *user, int side, const record *record);
    void *user;
} comparison_plan;

/* Free `found` even if this fails. */
bool compare_sides(const comparison_plan *plan, comparison *found, text *problem);

#endif
