/* A sweep as a table, CSV, JSON or a heat map, written as its rows arrive. */
#ifndef SWEEP_OUTPUT_H
#define SWEEP_OUTPUT_H

#include "commands/sweep/sweep.h"

typedef enum sweep_format { SWEEP_TEXT, SWEEP_CSV, SWEEP_JSON, SWEEP_SVG } sweep_format;
const char *sweep_format_word(int format);

/* The most values on a side of a heat map. */
enum { LARGEST_HEAT_MAP = 256 };

typedef struct heat_cell {
    double value; /* of the column that is drawn */
    bool tried, invalid, passes;
} heat_cell;

/* Start from {0}, and set the first four. A heat map needs two knobs. */
typedef struct sweep_view {
    const sweep_facts *facts;
    sweep_format format;
    const column *drawn;
    text *out;

    sweep_totals totals;
    int knob_widths[MOST_KNOBS], knob_decimals[MOST_KNOBS], column_widths[COLUMN_COUNT];
    heat_cell *cells; /* numbered as the rows */
} sweep_view;

void sweep_view_open(sweep_view *view);
/* Any thread may do this. */
void sweep_view_spell(const sweep_view *view, row *row);
/* Nothing is written before the first valid row. */
void sweep_view_add(sweep_view *view, const row *row);
/* If rows are missing, it says so. */
void sweep_view_finish(sweep_view *view);
void sweep_view_free(sweep_view *view);

/* A line for each reason, such as: 12 skipped as invalid: release may not be above acquire */
void say_skipped(text *out, const sweep_totals *totals);

/* The formats that have files of their own. */
void sweep_table_measure(sweep_view *view);
void sweep_table_begin(const sweep_view *view);
void sweep_table_spell(const sweep_view *view, row *row);
void sweep_table_end(const sweep_view *view);
void draw_heat_map(const sweep_view *view);

#endif
