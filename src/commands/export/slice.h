/* A stretch of a run, gathered so that it can be written as a scenario. */
#ifndef EXPORT_SLICE_H
#define EXPORT_SLICE_H

#include "tool/trace/trace.h"

/* One candidate of the scenario. An id that changes its name or its kind becomes several. */
typedef struct thing {
    const char *name; /* unique, unlike a recording's */
    uint64_t id;
    ie_kind kind;
    bool shares_its_id;
    ARRAY(size_t) stints; /* those that are given it */
} thing;

/* What an observer is given from one of its turns on. */
typedef struct state {
    size_t turn;
    bool present;
    ie_candidate candidate;
} state;

/* One thing as one stint saw it. */
typedef struct history {
    size_t thing;
    size_t last_turn; /* that had it */
    ARRAY(state) states;
} history;

/* One step. */
typedef struct turn {
    int64_t ms;
    ie_vector position;
    ie_direction forward;
    const profile *profile;
    uint32_t context;
    uint8_t decision, reason;
    bool reset;
    size_t target; /* a thing, or NOT_FOUND */
} turn;

/*
 * One observer of the scenario. Where a recorded one does what no scenario's can, such as roll back
 * or load a memory, it goes on as a new stint.
 */
typedef struct stint {
    const char *name, *recorded_name;
    ie_memory memory; /* that it begins with */
    size_t target, resting[IE_MAX_RESTING];
    ARRAY(turn) turns;
    ARRAY(history) histories; /* by thing, once the excerpt is finished */

    const char *target_name;
    names known; /* numbers the histories while they are gathered */
    ARRAY(size_t) present;
} stint;

typedef struct mark {
    int64_t ms;
    const char *text;
} mark;

typedef struct recorded_observer {
    size_t stint; /* one more than its number, so that 0 is none */
    bool memory_changed;
    ARRAY(ie_candidate) last_given;
} recorded_observer;

/* Start from {0}. It points into the run, which must outlive it. */
typedef struct excerpt {
    ARRAY(stint) stints;
    ARRAY(thing) things;
    ARRAY(mark) marks;
    int64_t start_ms, end_ms;
    uint64_t steps, failed_steps; /* the latter change nothing, and are left out */
    bool has_invalid_values;
    const char *up;         /* NULL unless the run has a `world` */
    double units_per_meter; /* likewise 0 */

    names stint_names, thing_names, thing_keys;
    ARRAY(recorded_observer) observers;
    ARRAY(size_t) presence;
    text key;
} excerpt;

/* Give it every record that is shown, with its candidates, and then finish it. */
void excerpt_add(excerpt *excerpt, const record *record);
void excerpt_finish(excerpt *excerpt);
void excerpt_free(excerpt *excerpt);

/* NULL if the stint never had that thing. */
const history *history_of(const stint *stint, size_t thing);
/* The first turn at or after a time, or the count. */
size_t turn_from(const stint *stint, int64_t ms);

#endif
