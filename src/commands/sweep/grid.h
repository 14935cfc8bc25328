/* Measures a grid of profiles, a batch at a time, so that memory does not grow with the grid. */
#ifndef SWEEP_GRID_H
#define SWEEP_GRID_H

#include "commands/sweep/passing_range.h"

/* All that is known before the first row. */
typedef struct sweep_facts {
    word_list runs;   /* their names */
    word_list varied; /* as written */
    knobs knobs;
    uint64_t expectation_count;
    measures base;
    bool has_room; /* only a single knob with one current value has */
    room room;
    uint64_t fingerprint; /* of the runs and the base profiles */
} sweep_facts;

sweep_facts facts_of(lab *lab, word_list varied, arena *arena);

typedef struct row {
    uint64_t number;
    const char *invalid; /* why it was skipped, or NULL */
    measures measures;
    text spelled;
} row;

typedef struct batch {
    row *items;
    size_t count;
} batch;

/* Start from {0}, and set the first five. */
typedef struct sweeper {
    lab *lab;
    uint64_t next, end;
    /* Fills in `spelled`. It runs on any thread, since a row takes as long to word as to try. */
    void (*spell)(const void *context, row *row);
    const void *context;
    row *rows;
} sweeper;

/* The next rows in order, which last until the next call. None at the end, or after an interrupt.
 */
batch sweeper_next(sweeper *sweeper);
void sweeper_free(sweeper *sweeper);

/* Neighbouring values of a single knob that give the very same decisions. */
typedef struct plateau {
    uint64_t first, last; /* rows */
    measures measures;
} plateau;

/* Start from {0}. */
typedef struct sweep_totals {
    uint64_t rows, valid, passing;
    names reasons;
    ARRAY(uint64_t) skipped; /* numbered as the reasons */
    ARRAY(plateau) plateaus;
} sweep_totals;

void totals_add(sweep_totals *totals, const sweep_facts *facts, const row *row);
void totals_free(sweep_totals *totals);

#endif
