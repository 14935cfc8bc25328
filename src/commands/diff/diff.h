/* What other commands take from `diff`. */
#ifndef DIFF_H
#define DIFF_H

#include "tool/options/options.h"

/* ---- Field difference ---- */

/* The first field in which two sets of trace lines differ. */

/* Its texts live in the pool that it was found with. Those that do not apply are NULL. */
typedef struct field_difference {
    const char *type; /* of the record; NULL if nothing differs */
    int64_t time_ms;
    const char *observer;
    const char *name;      /* of the candidate, profile, context or the like */
    const char *key;       /* NULL if one side lacks the whole record */
    const char *values[2]; /* as JSON; NULL on a side that lacks it */
    bool timed, is_input;
} field_difference;

/*
 * Each text is one record with the lines that belong to it, such as a step and its candidates.
 * A difference in the inputs goes before any in the results, since it is the likelier cause.
 */
field_difference find_field_difference(const char *a, const char *b, names *pool);

/* Such as: at 8.4 s, Visitor, candidate "Jogger": salience is 0.5 in <a> and 0.6 in <b> */
void say_field_difference(text *out, const field_difference *found, const char *a, const char *b);

/* ---- Comparison ---- */

/* Where two sides, A and B, select differently. experiment/compare.h fills one in. */

enum { SIDE_A, SIDE_B, SIDES };

/* Where the runs hold too little to tell, or one of them broke the rules. */
#define UNKNOWN_CAUSE "unknown"

/* Steps in a row at which one observer has the same two different targets, for one cause. */
typedef struct differing_span {
    const char *observer;
    int64_t from_ms, to_ms; /* its first and last step */
    int64_t until_ms;       /* the step after its last, if there is one */
    uint64_t steps, inherited_steps;
    const char *targets[SIDES]; /* NULL for nobody */
    const char *cause;          /* such as "release" or "acquire+release" */
} differing_span;

typedef struct cause_total {
    const char *cause;
    uint64_t steps;
} cause_total;

/* A field, or a context's setting, in which the profiles differ. */
typedef struct differing_setting {
    const char *name;
    const char *values[SIDES]; /* as people write them */
    bool is_a_cause;
} differing_setting;

typedef struct target_change {
    int64_t time_ms;
    const char *target;
} target_change;

/* Steps that had no partner at the same time. */
typedef struct uncompared {
    uint64_t steps;
    int64_t from_ms, to_ms;
} uncompared;

typedef enum gap { GAP_BEFORE, GAP_BETWEEN, GAP_AFTER, GAP_OBSERVER, GAPS } gap;

typedef struct compared_observer {
    const char *name;
    uint64_t steps, differing;
    int64_t from_ms, to_ms;
    ARRAY(target_change) tracks[SIDES];
    size_t open_span;           /* its latest, plus 1, while that goes on */
    uncompared unpaired[SIDES]; /* since its last compared step */
    bool is_in[SIDES];
} compared_observer;

typedef struct compared_side {
    const char *name; /* of the profile or the file */
    ie_detail detail;
    bool cut;
    uint64_t steps;                   /* with those that a trace of changes only counts */
    uint64_t decisions[IE_CLEAR + 1]; /* by ie_decision_kind */
    uncompared gaps[GAPS];
} compared_side;

/* Start from {0}. Its texts are its own, and outlive the runs. */
typedef struct comparison {
    compared_side sides[SIDES];
    uint64_t steps, differing;
    int64_t from_ms, to_ms;      /* outside these, one side had not begun or had ended */
    uint64_t roughly_explained;  /* steps whose cause has nothing spare, but may not be smallest */
    ARRAY(differing_span) spans; /* by start, then by observer */
    ARRAY(cause_total) causes;   /* the largest first */
    ARRAY(differing_setting) settings;
    ARRAY(compared_observer) observers;
    bool of_two_runs;
    field_difference first_field_difference; /* of two runs */
    names pool, setting_names;
} comparison;

/* One observer's two targets at one time. */
typedef struct compared_step {
    int64_t time_ms;
    const char *targets[SIDES];
    const char *cause; /* from the comparison's pool; NULL if they select the same */
    bool is_inherited;
} compared_step;

/* Observers are numbered from 0, and each one's steps come in order. */
compared_observer *comparison_observer(comparison *found, size_t number, const char *name);
void comparison_add(comparison *found, compared_observer *observer, const compared_step *step);
void comparison_skip(compared_observer *observer, int side, int64_t time_ms);
/* Adds a setting if it is new. */
differing_setting *comparison_setting(comparison *found, const char *name);
void comparison_finish(comparison *found);

/* Whether every step of each side had a partner, and neither was cut. */
bool comparison_is_complete(const comparison *found);

void comparison_free(comparison *found);

/* ---- Compare ---- */

/* Steps two sides together: two tunings of one run, or two runs. */

typedef struct comparison_plan {
    source *sources[SIDES]; /* the same one twice, opened to be read again, for two tunings */
    overrides overrides[SIDES];
    const char *names[SIDES];
    window window;
    /* If set, sees each side's records, from the run's start to the window's end. */
    void (*watch)(void *user, int side, const record *record);
    void *user;
} comparison_plan;

/* Free `found` even if this fails. */
bool compare_sides(const comparison_plan *plan, comparison *found, text *problem);

/* ---- Sides ---- */

/* What a command line asks to have compared. */

/*
 * Opens the one or two operands, shares -p, --set and --hz out between the sides, and reads the
 * window. With one run and fewer than two -p, side A is the run as written.
 */
bool read_sides(invocation *call, comparison_plan *plan);

#endif
