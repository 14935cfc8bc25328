/* Where the agents of two sides pick differently. Each agent's picks are paired in order. */
#ifndef DIFF_PICK_COMPARISON_H
#define DIFF_PICK_COMPARISON_H

#include "commands/diff/diff.h"

typedef struct kept_pick {
    int64_t time_ms;
    const char *point; /* NULL for none */
    double score;
} kept_pick;

typedef struct compared_agent {
    const char *name; /* "" for picks made for nobody */
    ARRAY(kept_pick) picks[2];
    /* Pairs differ in their point or their time, and a pick with no partner differs too. */
    size_t pairs, differing, first_differing;
} compared_agent;

/* Start from {0}. Its texts are its own, and outlive the runs. */
typedef struct pick_comparison {
    ARRAY(compared_agent) agents;
    size_t pairs, differing;
    field_difference cause; /* the first difference in what went into the two maps */

    bool of_one_recording; /* both sides then hold the same recorded picks, which shows nothing */
    bool has_map[2];
    text inputs[2]; /* the lines that the other side has not matched yet */
    size_t matched[2];
    map_note_reader reader;
    names agent_names, pool;
} pick_comparison;

/* A pick that is not `shown` still counts toward the cause. */
void compare_map_note(pick_comparison *found, int side, fields *line, bool shown);
/* Leaves out the picks that fall where, by the steps, one side is only a part of its run. */
void pick_comparison_finish(pick_comparison *found, const comparison *steps);
void pick_comparison_free(pick_comparison *found);

#endif
