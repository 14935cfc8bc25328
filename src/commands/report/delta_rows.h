/*
 * Writes a row of cells again and again, each time as only what changed: a mask of the columns, and
 * then their values. Words that differ in few places are written as [place, word, ...].
 * src/commands/report/page/changes.js reads them.
 */
#ifndef REPORT_DELTA_ROWS_H
#define REPORT_DELTA_ROWS_H

#include "tool/base/base.h"

enum { MOST_COLUMNS = 30 };

/* What was last written. Start from {0}, in which every cell is null. */
typedef struct last_row {
    union {
        double number;
        char *words;
    } cells[MOST_COLUMNS];
    uint32_t numbers, words; /* which cells hold each */
} last_row;

/* Start from {0}. Set `last`, and then any of the cells, in order. */
typedef struct row_writer {
    last_row *last;
    uint32_t changed;
    text cells, scratch;
} row_writer;

/* A number that is not finite, and words that are NULL, are null. */
void set_number(row_writer *row, int column, double number);
void set_words(row_writer *row, int column, const char *words);
/* Writes the mask and the cells, with commas between, and is ready for another row. */
void put_changes(text *out, row_writer *row);

void last_row_free(last_row *last);
void row_writer_free(row_writer *row);

#endif
