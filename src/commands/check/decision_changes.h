/* How the decisions of one run have moved from those of another, judged by their changes alone. */
#ifndef CHECK_DECISION_CHANGES_H
#define CHECK_DECISION_CHANGES_H

#include "tool/trace/record.h"

typedef struct change {
    const char *observer, *target;
    bool is_pick; /* then those are an agent and a point */
    int64_t time_ms;
    size_t place; /* in the run */
} change;

/* Start from {.pool = ...}; the runs to be compared share a pool. */
typedef struct change_list {
    names *pool;
    change *items;
    size_t count, capacity;
    int64_t last_ms;
    ARRAY(const char *) held; /* by observer */
} change_list;

void change_list_add(change_list *list, const record *record);
void change_list_free(change_list *list);

typedef enum drift_kind { SAME_DECISIONS, MOVED_IN_TIME, NEW_SEQUENCE } drift_kind;

typedef struct drift {
    drift_kind kind;
    size_t changes[2];
    double seconds; /* with differing targets, summed over the observers */
    /* Where they first part. */
    int64_t time_ms;
    const char *observer, *targets[2];
    bool is_pick;
} drift;

/* Sorts both lists. */
drift measure_drift(change_list *before, change_list *after);

#endif
