/*
 * In a trace of changes, a target is held until the next record about its observer. This supplies
 * the unwritten steps that say so at the edges of a window.
 */
#ifndef RUN_IMPLIED_STEPS_H
#define RUN_IMPLIED_STEPS_H

#include "tool/run/run.h"

/* Start from {window, .latest_ms = INT64_MIN}. */
typedef struct holdings {
    window window;
    int64_t latest_ms; /* of any record */
    ARRAY(step) last_steps;
    size_t opened, closed; /* how many observers have been looked at for each edge */
    step supplied;
    record record;
} holdings;

/* Call it with each record of the trace as it is read. */
void holdings_foresee(holdings *holdings, const record *record);
/* And with each step, when its turn has come. */
void holdings_keep(holdings *holdings, const step *step);

/* Each gives the next observer's step at the window's start, or at the end; else NULL. */
record *holdings_open(holdings *holdings, bool has_ended);
record *holdings_close(holdings *holdings);

#endif
