/* What other commands take from `check`. */
#ifndef CHECK_H
#define CHECK_H

#include "commands/diff/diff.h"

/* ---- Decision changes ---- */

/* How the decisions of one run have moved from those of another, judged by their changes alone. */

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

/* ---- Golden ---- */

/* One golden file: comparing it with a replay, and writing it. */

typedef struct golden_file {
    const char *path;
    overrides overrides;
    window window;
    ie_detail detail;
} golden_file;

typedef enum golden_state {
    GOLDEN_SAME,
    GOLDEN_MISSING,
    GOLDEN_HAS_CRLF,   /* and is otherwise the same */
    GOLDEN_RESAVED,    /* the same records in other bytes, such as with a BOM */
    GOLDEN_UNREADABLE, /* no whole trace */
    GOLDEN_CHANGED
} golden_state;

/* Start from {0}. In each pair, the golden file comes first. */
typedef struct golden_finding {
    golden_state state;
    field_difference setting; /* the first in the header or a profile */
    field_difference timed;   /* the first in a step, or whatever else follows those */
    drift drift;
    text why_unreadable;
    names pool;
} golden_finding;

/* False if the replay or the reading failed. */
bool golden_compare(source *scenario, const golden_file *golden, golden_finding *finding,
                    text *problem);
void golden_finding_free(golden_finding *finding);

bool golden_write(source *scenario, const golden_file *golden, text *problem);

#endif
