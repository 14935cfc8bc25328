/* A copy of a step that outlasts its record, though not its run. Start from {0}. */
#ifndef TRACE_KEPT_STEP_H
#define TRACE_KEPT_STEP_H

#include "tool/trace/record.h"

typedef struct kept_step {
    step step; /* its observer_name is NULL until one is kept */
    ARRAY(ie_candidate) candidates;
    ARRAY(ie_values) values;
    ARRAY(const char *) names, hidden;
} kept_step;

void keep_step(kept_step *kept, const step *step);
/* The same, with only the candidates that have one of these names. A name may be NULL. */
void keep_step_of(kept_step *kept, const step *step, const char *const *names, size_t count);
void kept_step_free(kept_step *kept);

#endif
