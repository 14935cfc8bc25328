/* page/delta_rows.js reads these rows. */
#include "commands/report/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_writer *begin_cell(row_writer *row, uint32_t bit)
{
    row->changed |= bit;
    row->json.out = &row->cells;
    return &row->json;
}

void set_number(row_writer *row, int column, double number)
{
    last_row *last = row->last;
    uint32_t bit = UINT32_C(1) << column;
    if (last->numbers & bit ? last->cells[column].number == number : !isfinite(number))
        return;
    json_raw(begin_cell(row, bit), NULL, isfinite(number) ? as_double(number).text : "null");
    last->cells[column].number = number;
    last->numbers = isfinite(number) ? last->numbers | bit : last->numbers & ~bit;
}

/* As [place, word, ...]. False if the two have different numbers of words. */
static bool write_edits(text *out, const char *before, const char *now)
{
    json_writer json = {.out = out};
    out->size = 0;
    json_list(&json, NULL);
    for (size_t place = 0;; place++) {
        size_t was = strcspn(before, " "), is = strcspn(now, " ");
        if (was != is || memcmp(before, now, is) != 0) {
            text word = {0};
            text_add(&word, now, is);
            json_count(&json, NULL, place);
            json_words(&json, NULL, &word);
        }
        if (!before[was] || !now[is]) {
            json_close(&json);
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
    if (before && words && write_edits(&row->edits, before, words) &&
        row->edits.size <= strlen(words))
        json_raw(begin_cell(row, bit), NULL, text_string(&row->edits));
    else
        json_string(begin_cell(row, bit), NULL, words);
    free(before);
    last->cells[column].words = words ? duplicate(words) : NULL;
    last->words |= bit;
}

void write_row(json_writer *list, row_writer *row)
{
    json_count(list, NULL, row->changed);
    if (row->changed)
        json_raw(list, NULL, text_string(&row->cells));
    row->changed = 0;
    row->cells.size = 0;
    row->json = (json_writer){0};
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
    text_free(&row->edits);
}
