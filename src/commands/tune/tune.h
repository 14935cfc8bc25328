/* Finding values that meet every expectation, or the expectations that stand in the way. */
#ifndef TUNE_H
#define TUNE_H

#include "commands/sweep/sweep.h"

/* ---- A seeded search, which remembers every valid try ---- */

typedef struct tried_values {
    double *values;         /* one a parameter */
    const uint64_t *misses; /* one an expectation */
    double distance;        /* from the current values, in shares of each parameter's range */
    const char *invalid;
} tried_values;

typedef struct value_search {
    evaluator *evaluator;
    uint64_t seed, most_tries;
    progress_line progress;

    uint64_t tries;
    const char *invalid; /* why the latest invalid try was */
    ARRAY(tried_values) attempts;
    arena arena;
} value_search;

double distance_from_current(parameters parameters, const double *values);

/* `wanted` has a flag for each expectation; NULL wants them all. */
bool attempt_meets(const value_search *search, const tried_values *attempt, const bool *wanted);

/*
 * Goes on from the best attempts so far. It stops after `tries`, or a while after it first meets
 * what is wanted, and returns whether it did. The number of jobs changes nothing.
 */
bool search_for(value_search *search, const bool *wanted, uint64_t tries);

/* Fails fewest, then at the fewest steps, then is nearest. NULL if no try was valid. */
const tried_values *best_attempt(const value_search *search);

void search_free(value_search *search);

/* ---- The result ---- */

typedef struct chosen_values {
    double values[MOST_PARAMETERS];
    passing_range ranges[MOST_PARAMETERS];
    double cost; /* grows with distance from the current values, and with lack of margin */
} chosen_values;

/* From values that merely meet every expectation to some that do so with a margin. */
chosen_values add_margin(evaluator *evaluator, const double *values);

enum { MOST_CONFLICTS = 5 };

/* Expectations that no try met together, though some try met all but any one of them. */
typedef struct conflict {
    bool *members; /* one an expectation */
    size_t size;
} conflict;

typedef struct tune_result {
    const evaluator *evaluator;
    uint64_t tries;
    bool found;
    chosen_values chosen; /* the nearest miss, with no ranges, unless `found` */
    measures measures;
    verdict *verdicts; /* one an expectation */
    conflict conflicts[MOST_CONFLICTS];
    size_t conflict_count;
} tune_result;

/*
 * Every parameter needs a current value. False if no try was even valid. The result lasts as long
 * as the search.
 */
bool find_values(value_search *search, tune_result *result);

void write_tuning_text(text *out, const tune_result *result);
void write_tuning_json(text *out, const tune_result *result);

/* Edits a profile file or a tuning file that is there, and else writes a new one. */
bool save_values(const evaluator *evaluator, const double *values, const char *path, text *problem);

#endif
