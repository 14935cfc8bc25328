/* Some runs, ready to be stepped again and again with other values for a few settings. */
#ifndef SWEEP_EVALUATOR_H
#define SWEEP_EVALUATOR_H

#include "commands/sweep/baseline.h"

typedef struct lab_plan {
    source *const *sources;
    size_t source_count;
    tuning tuning;              /* gives the base profiles */
    const char *expect_profile; /* judges the expectations that name it; with NULL, no profile */
    knobs knobs;                /* opening the lab fills in `current` and the ranges */
    size_t jobs;
    bool in_full; /* replays each run for each profile; with a trace, for one job only */
} lab_plan;

/* What one thread needs to try profiles. */
typedef struct rig rig;

typedef struct lab {
    lab_plan plan;
    take *takes; /* one a source */
    size_t expectation_count;
    measures base;
    rig **rigs;   /* one a job */
    size_t claim; /* how much work a job takes at a time */
} lab;

/* Replays each run once. NULL if one fails, or lacks what a knob names. */
lab *lab_open(const lab_plan *plan, text *problem);
void lab_close(lab *lab);

/*
 * Calls work() for 0, 1, 2 and so on, spread over the jobs. It stops early after a moment, or on
 * an interrupt, and returns how many are done.
 */
size_t lab_work(lab *lab, size_t count, void (*work)(void *context, rig *rig, size_t index),
                void *context);

#endif
