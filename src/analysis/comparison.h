/* Where two sides, A and B, select differently. experiment/compare.h fills one in. */
#ifndef ANALYSIS_COMPARISON_H
#define ANALYSIS_COMPARISON_H

#include "analysis/mismatch.h"

enum { SIDE_A, SIDE_B, SIDES };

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
} compared_observer;

typedef struct compared_side {
    const char *name; /* of the profile or the file */
    ie_detail detail;
    bool cut;
    uint64_t decisions[IE_CLEAR + 1]; /* by ie_decision_kind */
    uncompared gaps[GAPS];
} compared_side;

/* Start from {0}. Its texts are its own, and outlive the runs. */
typedef struct comparison {
    compared_side sides[SIDES];
    uint64_t steps, differing;
    uint64_t roughly_explained;  /* steps whose cause has nothing spare, but may not be smallest */
    ARRAY(differing_span) spans; /* by start, then by observer */
    ARRAY(cause_total) causes;   /* the largest first */
    ARRAY(differing_setting) settings;
    ARRAY(compared_observer) observers;
    bool of_two_runs;
    mismatch first_mismatch; /* of two runs */
    names pool;
} comparison;

void comparison_free(comparison *found);

#endif
