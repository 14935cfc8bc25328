/* Each observer's last step at or before a time, and the change that led to it. */
#ifndef EXPLAIN_AT_TIME_H
#define EXPLAIN_AT_TIME_H

#include "tool/trace/trace.h"

typedef struct glimpse {
    kept_step last, onset;
    bool has_onset;
    uint64_t interval_ms; /* between its last two steps */
} glimpse;

/* Start from {.at_ms}. */
typedef struct snapshot {
    int64_t at_ms;
    ARRAY(glimpse) glimpses; /* by observer; once finished, only those that have stepped */
    bool has_later_step;
    int64_t next_ms; /* the earliest of those */
} snapshot;

void snapshot_add(snapshot *snapshot, const step *step);
void snapshot_finish(snapshot *snapshot);
/* Whether the run had been over for a while by then. If so, gives its last time. */
bool snapshot_is_past_the_end(const snapshot *snapshot, int64_t *end_ms);
void snapshot_free(snapshot *snapshot);

static inline const step *onset_of(const glimpse *glimpse)
{
    return glimpse->has_onset ? &glimpse->onset.step : NULL;
}

#endif
