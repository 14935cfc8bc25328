#include "commands/report/delta_rows.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void begin_cell(row_writer *row, uint32_t bit)
{
    row->changed |= bit;
    text_put(&row->cells, ",");
}

void set_number(row_writer *row, int column, double number)
{
    last_row *last = row->last;
    uint32_t bit = UINT32_C(1) << column;
    if (last->numbers & bit ? last->cells[column].number == number : !isfinite(number))
        return;
    begin_cell(row, bit);
    text_put(&row->cells, isfinite(number) ? as_double(number).text : "null");
    last->cells[column].number = number;
    last->numbers = isfinite(number) ? last->numbers | bit : last->numbers & ~bit;
}

/* False if the two have different numbers of words. */
static bool put_edits(text *out, text *word, const char *before, const char *now)
{
    const char *opening = "[";
    for (size_t place = 0;; place++) {
        size_t was = strcspn(before, " "), is = strcspn(now, " ");
        if (was != is || memcmp(before, now, is) != 0) {
            word->size = 0;
            text_add(word, now, is);
            text_print(out, "%s%zu,", opening, place);
            put_json(out, text_string(word));
            opening = ",";
        }
        if (!before[was] || !now[is]) {
            text_put(out, "]");
            return before[was] == now[is];
        }
        before += was + 1;
        now += is + 1;
    }
}

void set_words(row_writer *row, int column, const char *words)
{
    last_row *last = row->last;
    uint32_t bit = UINT32_C(1) << column;
    char *before = last->words & bit ? last->cells[column].words : NULL;
    if (before && words ? strcmp(before, words) == 0 : before == words)
        return;
    begin_cell(row, bit);
    size_t start = row->cells.size;
    if (!before || !words || !put_edits(&row->cells, &row->scratch, before, words) ||
        row->cells.size - start > strlen(words)) {
        row->cells.size = start;
        put_json(&row->cells, words);
    }
    free(before);
    last->cells[column].words = words ? duplicate(words) : NULL;
    last->words |= bit;
}

void put_changes(text *out, row_writer *row)
{
    text_print(out, "%" PRIu32, row->changed);
    text_put(out, text_string(&row->cells));
    row->changed = 0;
    row->cells.size = 0;
}

void last_row_free(last_row *last)
{
    for (int column = 0; column < MOST_COLUMNS; column++) {
        if (last->words >> column & 1)
            free(last->cells[column].words);
    }
}

void row_writer_free(row_writer *row)
{
    text_free(&row->cells);
    text_free(&row->scratch);
}
