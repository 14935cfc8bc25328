/* Pairing two runs, and finding where they differ. */
#ifndef DIFF_H
#define DIFF_H

#include "tool/options/options.h"

enum { SIDE_A, SIDE_B, SIDES };

/* ---- Pairing ---- */

/*
 * The two sides' records of one subject and instant, however the subjects interleave. A subject is
 * an observer's steps, or the notes of one type and one agent, within one part.
 */
typedef struct record_pair {
    const record *records[SIDES]; /* NULL on a side that has no such record */
    const step *steps[SIDES];     /* the same, if they are steps */
    const record *either;
    size_t subject;  /* numbered from 0 as they first come */
    instant when;    /* a record that holds for the whole run is at the earliest time */
    bool is_in_both; /* each side has had some record of the subject */
    uint64_t order;  /* in which the pairs' first records were read */
} record_pair;

typedef struct pairing_plan {
    run *runs[SIDES];
    /* Gets every record that the lesser detail has, and each subject's in order. */
    void (*take)(void *user, const record_pair *pair);
    void *user;
    bool adds_candidates;      /* to steps that select differently, for runs opened without them */
    size_t part_shifts[SIDES]; /* added to a side's own numbers, to bring like parts together */
    bool on_two_threads; /* only for runs that share no source or text, and add no candidates */
} pairing_plan;

ie_detail lesser_detail(run *const runs[SIDES]);

/* Reads both runs to their ends. False if one failed. */
bool pair_runs(const pairing_plan *plan);

/* The same in turns, so that one run can be side A of several pairings. */
typedef struct pairing pairing;
pairing *pairing_open(const pairing_plan *plan);
/* Takes A's next record, or NULL at its end, and reads B that far. */
void pairing_take(pairing *pairing, const record *a);
void pairing_close(pairing *pairing);

/* ---- The first field that differs ---- */

/* Its texts live in the pool that it was found with. Those that do not apply are NULL. */
typedef struct field_difference {
    const char *type; /* of the record; NULL if nothing differs */
    int64_t time_ms;
    const char *observer;
    const char *name;          /* of the candidate, profile, context or the like */
    const char *key;           /* NULL if one side lacks the whole record */
    const char *values[SIDES]; /* as JSON; NULL on a side that lacks it */
    bool timed, is_input;
    instant when; /* of its pair, like the next */
    uint64_t order;
} field_difference;

/*
 * Each text is one record with the lines that belong to it, such as a step and its candidates.
 * A difference in the inputs goes before any in the results, since it is the likelier cause.
 */
field_difference find_field_difference(const char *a, const char *b, names *pool);

/* Such as: at 8.4 s, Visitor, candidate "Jogger": salience is 0.5 in <a> and 0.6 in <b> */
void say_field_difference(text *out, const field_difference *found, const char *a, const char *b);

typedef enum strictness {
    AS_WRITTEN,
    BY_CONTENT /* whatever the profiles are called, and wherever a window began */
} strictness;

/* Compares the records of two runs at one detail. */
typedef struct difference_finder difference_finder;
difference_finder *finder_open(run *const runs[SIDES], ie_detail detail, strictness strictness,
                               names *pool);
/* Replaces `first` if the pair differs, and earlier. At one time, an input is before a result. */
void keep_first_difference(difference_finder *finder, const record_pair *pair,
                           field_difference *first);
void finder_close(difference_finder *finder);

/* ---- Comparing two tunings of one run, or two runs ---- */

/* Steps in a row at which one observer has the same two different targets, for one cause. */
typedef struct differing_span {
    const char *observer;
    size_t part;
    int64_t from_ms, to_ms; /* its first and last step */
    int64_t until_ms;       /* the step after its last, if there is one */
    uint64_t steps, inherited_steps;
    const char *targets[SIDES]; /* NULL for nobody */
    const char *cause;          /* such as "release" or "acquire+release" */
    size_t order;               /* in which it was found */
} differing_span;

typedef struct cause_total {
    const char *cause;
    uint64_t steps;
} cause_total;

typedef struct differing_setting {
    const char *name;
    const char *values[SIDES]; /* as people write them */
    bool is_a_cause;
} differing_setting;

typedef struct target_change {
    int64_t time_ms;
    const char *target;
} target_change;

typedef ARRAY(target_change) target_track;

/* Steps that had no partner. */
typedef struct uncompared {
    uint64_t steps;
    instant from, to;
} uncompared;

typedef enum gap { GAP_BEFORE, GAP_BETWEEN, GAP_AFTER, GAP_OBSERVER, GAP_PART, GAPS } gap;

/* One observer in one part. */
typedef struct compared_observer {
    const char *name;
    size_t part;
    uint64_t steps, differing;
    int64_t from_ms, to_ms;
    target_track tracks[SIDES];
    size_t open_span;           /* its latest, plus 1, while that goes on */
    uncompared unpaired[SIDES]; /* since its last compared step */
    bool is_in[SIDES], overlaps;
} compared_observer;

typedef struct kept_pick {
    int64_t time_ms;
    const char *point; /* NULL for none */
    double score;
} kept_pick;

/* One agent in one part. Its picks are paired in order, and differ in their point or their time. */
typedef struct compared_agent {
    const char *name; /* NULL for picks made for nobody */
    size_t part;
    int64_t from_ms; /* of its first pick that is compared */
    ARRAY(kept_pick) picks[SIDES];
    size_t differing, first_differing;
    const char *cause; /* of the first that differs; only `diff` works it out */
} compared_agent;

typedef struct compared_side {
    const char *name; /* of the profile or the file */
    ie_detail detail;
    bool is_truncated;
    uint64_t steps;       /* with those that a trace of changes only counts */
    bool counts_too_many; /* such a trace counts those that were rolled back too */
    uint64_t rolled_back, uncompared_picks;
    uint64_t decisions[IE_CLEAR + 1]; /* by ie_decision_kind */
    uncompared gaps[GAPS];
} compared_side;

/* Its texts are its own, and outlive the runs. */
typedef struct comparison {
    compared_side sides[SIDES];
    bool of_two_runs, has_parts;
    uint64_t steps, differing;
    uint64_t roughly_explained;  /* steps whose cause has nothing spare, but may not be smallest */
    ARRAY(differing_span) spans; /* by start */
    ARRAY(cause_total) causes;   /* the largest first */
    ARRAY(differing_setting) settings;
    ARRAY(compared_observer) observers;
    field_difference first_difference; /* of two runs */

    ARRAY(compared_agent) agents;
    size_t picks, differing_picks;
    bool picks_are_asked_again;    /* of a recording, from where its agents stood */
    bool picks_are_recorded;       /* on both sides, so that comparing them shows nothing */
    field_difference first_on_map; /* in what went into the two maps */
    names pool, setting_names;
} comparison;

typedef struct comparison_plan {
    source *sources[SIDES]; /* the same one twice for two tunings */
    overrides overrides[SIDES];
    const char *names[SIDES];
    window window;
    size_t part_shifts[SIDES]; /* the window and the findings number the parts after these */
    size_t jobs;
} comparison_plan;

/*
 * Opens the one or two operands, shares -p, --set and --hz out between the sides, and reads the
 * window. With one run and fewer than two -p, side A is the run as written.
 */
bool read_sides(invocation *call, comparison_plan *plan);
/* The plan's window, in that side's own numbers for its parts. */
window window_of_side(const comparison_plan *plan, int side);

/* `found` must be all zeroes. Free it even if this fails. */
bool compare_sides(const comparison_plan *plan, comparison *found, text *problem);
void comparison_free(comparison *found);

#endif
