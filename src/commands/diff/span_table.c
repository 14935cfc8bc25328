/* The spans of a comparison, a row each. */
#include "commands/diff/private.h"

#include <inttypes.h>

enum { PART, FROM, TO, STEPS, OBSERVER, TARGET_A, TARGET_B, CAUSE, COLUMNS };

typedef struct span_row {
    const char *cells[COLUMNS];
    spelled numbers[OBSERVER];
} span_row;

static void fill_row(span_row *row, const differing_span *span)
{
    row->numbers[PART] = as_count(span->part);
    row->numbers[FROM] = as_seconds(span->from_ms);
    row->numbers[TO] = as_seconds(span->to_ms);
    row->numbers[STEPS] = as_count(span->steps);
    for (int column = 0; column < OBSERVER; column++)
        row->cells[column] = row->numbers[column].text;
    row->cells[OBSERVER] = span->observer;
    for (int side = 0; side < SIDES; side++)
        row->cells[TARGET_A + side] = span->targets[side] ? span->targets[side] : "-";
    row->cells[CAUSE] = span->cause;
}

static void put_row(text *out, const span_row *row, const int widths[COLUMNS])
{
    for (int column = widths[PART] ? PART : FROM; column < COLUMNS; column++)
        put_cell(out, row->cells[column],
                 column < OBSERVER ? -widths[column]
                 : column < CAUSE  ? widths[column]
                                   : 0);
}

/* Where a cause of many settings would overrun the line, it is counted instead. */
static void shorten_cause(span_row *row, const int widths[COLUMNS], text *room)
{
    const char *cause = row->cells[CAUSE];
    size_t used = strlen(" (999 inherited)"), others = 0;
    for (int column = widths[PART] ? PART : FROM; column < COLUMNS; column++)
        used += 2 + (column < CAUSE ? (size_t)widths[column] : display_width(cause));
    for (const char *at = cause; *at; at++)
        others += *at == '+';
    if (used <= TERMINAL_COLUMNS || !others)
        return;
    room->size = 0;
    text_print(room, "%.*s and %zu more", (int)strcspn(cause, "+"), cause, others);
    row->cells[CAUSE] = text_string(room);
}

void list_spans(text *out, const comparison *found, size_t most)
{
    size_t count = found->spans.count < most ? found->spans.count : most;
    span_row heading = {.cells = {"part", "from", "to", "steps", "observer", "A", "B", "cause"}},
             each = heading;
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i <= count; i++) {
        if (i)
            fill_row(&each, &found->spans.items[i - 1]);
        for (int column = found->has_parts ? PART : FROM; column < COLUMNS; column++)
            widen_column(&widths[column], each.cells[column], WIDEST_CELL);
    }
    put_title(out, "Spans");
    text_style(out, DIM);
    put_row(out, &heading, widths);
    text_style(out, PLAIN);
    for (size_t i = 0; i < count; i++) {
        const differing_span *span = &found->spans.items[i];
        text shortened = {0};
        fill_row(&each, span);
        if (most != SIZE_MAX)
            shorten_cause(&each, widths, &shortened);
        text_put(out, "\n");
        put_row(out, &each, widths);
        text_free(&shortened);
        if (span->inherited_steps)
            text_print(out, " (%" PRIu64 " inherited)", span->inherited_steps);
    }
    text_put(out, "\n");
    if (count < found->spans.count)
        text_print(out, "  and %zu more; --all lists them, and --observer or --from narrows them\n",
                   found->spans.count - count);
}
