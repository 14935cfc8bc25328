/* A grid of profiles, and its rows as a table, CSV, JSON, a heat map or a shard. */
#ifndef SWEEP_GRID_H
#define SWEEP_GRID_H

#include "commands/sweep/sweep.h"

/* Each is FIELD=FROM:TO:STEP or FIELD=A,B,C. */
bool parse_grid(word_list written, arena *arena, parameters *parsed, text *problem);
double parameter_value(const parameter *parameter, uint64_t place);
double value_in_row(const parameter *parameter, uint64_t row);

/* All that is known before the first row. */
typedef struct sweep_facts {
    word_list runs;   /* their names */
    word_list varied; /* as written */
    parameters parameters;
    uint64_t expectation_count;
    measures base;
    bool has_passing_range; /* only a single parameter with one current value has */
    passing_range passing;
    uint64_t fingerprint; /* of the runs and the base profiles */
} sweep_facts;

sweep_facts facts_of(evaluator *evaluator, word_list varied, arena *arena);

typedef struct grid_row {
    uint64_t number;
    const char *invalid; /* why it was skipped, or NULL */
    measures measures;
    text spelled;
} grid_row;

/* ---- Columns: the one table of what a sweep shows for each row ---- */

typedef enum column_unit { UNIT_COUNT, UNIT_MS, UNIT_SHARE, UNIT_LENGTH } column_unit;

typedef struct measure_column {
    const char *key;           /* in CSV and JSON, and for --measure */
    const char *upper, *lower; /* its heading in a table */
    const char *title;
    column_unit unit;
    measure counts; /* unless `value` works it out */
    double (*value)(const uint64_t *measures);
    measure needs; /* with any but MEASURE_STEPS, it is left out unless that is above 0 */
} measure_column;

enum { COLUMN_COUNT = 20 };
extern const measure_column columns[COLUMN_COUNT];
const char *column_word(int index);

bool has_column(const measure_column *column, const measures *measured);
/* NaN where there is nothing to measure, such as the mean of no holds. */
double column_value(const measure_column *column, const measures *measured);
/* For scripts; empty for NaN. */
spelled column_exact(const measure_column *column, double value);
/* For people: seconds, percentages, and "-" for NaN. */
spelled column_brief(const measure_column *column, double value);

uint64_t changes_in(const measures *measured);

/* ---- The view, which writes rows as they arrive ---- */

typedef enum sweep_format { SWEEP_TEXT, SWEEP_CSV, SWEEP_JSON, SWEEP_SVG } sweep_format;
const char *sweep_format_word(int format);

/* The most values on a side of a heat map. */
enum { LARGEST_HEAT_MAP = 256 };

typedef struct heat_cell {
    double value; /* of the column that is drawn */
    bool tried, invalid, passes;
} heat_cell;

/* Neighbouring values of a single parameter that give the very same decisions. */
typedef struct equal_rows {
    uint64_t first, last;
    measures measures;
} equal_rows;

typedef struct sweep_view {
    const sweep_facts *facts;
    sweep_format format;
    const measure_column *drawn;
    text *out;
    uint64_t shard, shard_count; /* from 0; with a count, it writes a shard and not the format */

    uint64_t rows, valid, passing;
    names reasons;
    ARRAY(uint64_t) skipped; /* numbered as the reasons */
    ARRAY(equal_rows) equal_rows;
    int widths[MOST_PARAMETERS], decimals[MOST_PARAMETERS], column_widths[COLUMN_COUNT];
    ARRAY(const measure_column *) shown; /* in a table, which has no room for them all */
    heat_cell *cells;                    /* numbered as the rows */
    json_writer json;
    uint64_t checksum;
} sweep_view;

void sweep_view_open(sweep_view *view);
/* Fills in `spelled`. Any thread may, since a row takes as long to word as to measure. */
void sweep_view_spell(const sweep_view *view, grid_row *row);
/* Nothing of a format is written before the first valid row. */
void sweep_view_add(sweep_view *view, grid_row *row);
/* If rows are missing, it says so. */
void sweep_view_finish(sweep_view *view);
void sweep_view_free(sweep_view *view);

/* Such as: Market, or Market and 2 other runs */
void say_runs(text *out, word_list names);
/* A line for each reason, such as: 12 skipped as invalid: release may not be above acquire */
void say_skipped(text *out, const sweep_view *view);

void sweep_table_begin(sweep_view *view);
void sweep_table_measure(sweep_view *view);
void sweep_table_spell(const sweep_view *view, grid_row *row);
void sweep_table_end(sweep_view *view);
void draw_heat_map(sweep_view *view);

/* Measures rows from `first` on, and spells them for any view. Fewer than `count` may be done. */
size_t measure_rows(evaluator *evaluator, const sweep_view *view, uint64_t first, grid_row *rows,
                    size_t count);

/* ---- Shards ---- */

enum { SHARD_VERSION = 1 };

/* The first row of a shard; with `place` at `count`, the end of the last. */
uint64_t shard_start(uint64_t rows, uint64_t place, uint64_t count);
uint64_t shard_checksum(uint64_t so_far, const char *line);

void shard_begin(sweep_view *view);
void shard_spell(grid_row *row);
/* Writes the line, and empties it. */
void shard_add(sweep_view *view, text *line);
void shard_end(sweep_view *view);

typedef struct merger {
    text *problem;
    arena *arena;
    uint64_t shard_count;
    const char *format, *measure; /* that the shards ask for */
    sweep_facts facts;
    ARRAY(struct shard_file) files;
    const char *sweep_line;
} merger;

/* Reads every file through, and refuses them unless they are just the shards of one sweep. */
bool merger_open(merger *merger, word_list paths);
/* Adds every row to the view, in order. False if a file has changed since. */
bool merger_play(merger *merger, sweep_view *view);
void merger_free(merger *merger);

#endif
