/* The one table of what a sweep shows for each profile. */
#ifndef SWEEP_COLUMNS_H
#define SWEEP_COLUMNS_H

#include "commands/sweep/grid.h"

typedef enum column_unit { UNIT_COUNT, UNIT_MS, UNIT_SHARE } column_unit;

typedef struct column {
    const char *key;           /* in CSV and JSON, and for --measure */
    const char *upper, *lower; /* its heading in a table */
    const char *title;
    column_unit unit;
    measure counts; /* unless `value` works it out */
    double (*value)(const uint64_t *measures);
} column;

enum { COLUMN_COUNT = 12 };
extern const column columns[COLUMN_COUNT];
const char *column_word(int index);

/* NaN where there is nothing to measure, such as the mean of no holds. */
double column_value(const column *column, const measures *measured);
/* For scripts; empty for NaN. */
spelled column_exact(const column *column, double value);
/* For people: seconds, percentages, and "-" for NaN. */
spelled column_brief(const column *column, double value);

uint64_t changes_in(const measures *measured);

/* Such as: Market, or Market and 2 other runs */
void say_runs(text *out, word_list names);
/* Such as: 0.35, or 0.6 s */
void say_value(text *out, const knob *knob, double value);
/* Such as: 0.346 to 0.351, or 0.6 s to at least 10 s */
void say_room(text *out, const knob *knob, room room);

/* These write members of an object, without its braces. An empty number is null. */
void put_json_member(text *out, const char *key, spelled number, const char *after);
void put_json_columns(text *out, const measures *measured);
void put_json_room(text *out, const knob *knob, room room);

#endif
