/* The settings that --vary names, and the values that it gives them. */
#ifndef SWEEP_PARAMETER_H
#define SWEEP_PARAMETER_H

#include "tool/base/numbers.h"
#include "tool/run/overrides.h"
#include "tool/scenario/setting.h"

enum { MOST_KNOBS = 32 };

/* Values are as setting_parse_value() gives them, so a duration's are milliseconds. */
typedef struct knob {
    const char *name; /* as --set takes it */
    setting setting;
    /* In a grid: `count` values, from the list or else (first + k * stride) / divisor. */
    const double *list;
    double first, stride, divisor;
    uint64_t count, period; /* it moves on every `period` rows */
    /* In a search: the multiples of 1 / fineness from low to high. */
    double low, high, fineness;
    bool has_range;
    double current; /* NaN if the profiles that it reaches disagree */
} knob;

typedef struct knobs {
    knob *items;
    size_t count;
    uint64_t rows; /* of the grid */
} knobs;

/* Each is FIELD=FROM:TO:STEP or FIELD=A,B,C. */
bool parse_grid(word_list written, arena *arena, knobs *parsed, text *problem);
/* Each is FIELD or FIELD=FROM:TO. */
bool parse_ranges(word_list written, arena *arena, knobs *parsed, text *problem);

double knob_value(const knob *knob, uint64_t place);
/* Which of the knob's values a row of the grid has. */
uint64_t knob_place(const knob *knob, uint64_t row);

bool knob_changes_scores(const knob *knob);
bool knob_is_duration(const knob *knob);
/* As files and options write it: a duration in seconds. */
spelled knob_spell(const knob *knob, double value);
spelled knob_spell_row(const knob *knob, uint64_t row);

bool knob_reaches(const knob *knob, const profile *profile);
/* The knob's value in a profile that it reaches. A tag with no affinity has the fallback. */
double knob_read(const knob *knob, const profile *profile, const tag_table *tags);

/* Once `current` is known: completes the range to search, given a profile that it reaches. */
void knob_settle_range(knob *knob, const profile *profile);
double knob_span(const knob *knob);
/* The nearest value that a search may use. */
double knob_snap(const knob *knob, double value);

#endif
