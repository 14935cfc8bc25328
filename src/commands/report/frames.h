/* One observer's steps, with their sentences, as the JSON that a report plays. Start from {0}. */
#ifndef REPORT_FRAMES_H
#define REPORT_FRAMES_H

#include "commands/report/delta_rows.h"
#include "tool/outcomes/outcomes.h"

typedef struct reel_candidate {
    last_row row;
    uint64_t last_step; /* that had it, counted from 1 */
} reel_candidate;

typedef struct reel {
    text frames;
    last_row step;
    ARRAY(reel_candidate) candidates;
    row_writer writer;
    text words;
} reel;

/* The timeline has just been given the step. */
void reel_add(reel *reel, const step *step, const timeline *timeline, const tag_table *tags);
/* An object. The timeline has been given every step, and has kept its episodes. */
void put_reel(text *out, reel *reel, const timeline *timeline);
void reel_free(reel *reel);

/* An object that names the cells of every reel. */
void put_reel_columns(text *out);

#endif
