/* Two sides' targets over time, as rows of letters. */
#include "commands/diff/private.h"

#include <stdlib.h>

enum { COLUMNS = 90 };

/* Each target's letter: one from its own name if that is free. */
typedef struct legend {
    names targets;
    ARRAY(char) letters;
    bool is_taken[128];
} legend;

static char free_letter(legend *legend, const char *choices)
{
    for (; *choices; choices++) {
        unsigned char each = (unsigned char)*choices;
        bool is_letter = (each | 32) >= 'a' && (each | 32) <= 'z';
        if ((is_letter || (each >= '0' && each <= '9')) && !legend->is_taken[each]) {
            legend->is_taken[each] = true;
            return *choices;
        }
    }
    return '\0';
}

static char letter_for(legend *legend, const char *target)
{
    if (!target)
        return '.';
    size_t number = names_add(&legend->targets, target);
    char *letter = &AT(legend->letters, number);
    const char initial[] = {*target, (char)(*target ^ 32), '\0'};
    const char *const choices[] = {
        *target >= 'A' ? initial : "", target,
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"};
    for (size_t i = 0; i < COUNT_OF(choices) && !*letter; i++)
        *letter = free_letter(legend, choices[i]);
    if (!*letter)
        *letter = '*';
    return *letter;
}

static size_t column_at(const compared_observer *observer, int64_t time_ms)
{
    double length = (double)observer->to_ms - (double)observer->from_ms;
    double column = ((double)time_ms - (double)observer->from_ms) * COLUMNS / (length + 1);
    return !(column > 0) ? 0 : column < COLUMNS ? (size_t)column : COLUMNS - 1;
}

/* Each target is painted from its start onward, so a column shows the last that began in it. */
static void paint_track(char row[COLUMNS], legend *legend, const compared_observer *observer,
                        int side)
{
    EACH (const target_change, change, observer->tracks[side]) {
        size_t column = column_at(observer, change->time_ms);
        memset(row + column, letter_for(legend, change->target), COLUMNS - column);
    }
}

/* A difference is painted over both, so that none is too brief to be seen. */
static void paint_spans(char rows[SIDES + 1][COLUMNS], legend *legend, const comparison *found,
                        const compared_observer *observer)
{
    EACH (const differing_span, span, found->spans) {
        if (span->observer != observer->name || span->part != observer->part)
            continue;
        size_t last =
            column_at(observer, span->until_ms > span->to_ms ? span->until_ms - 1 : span->to_ms);
        for (size_t column = column_at(observer, span->from_ms); column <= last; column++) {
            rows[SIDE_A][column] = letter_for(legend, span->targets[SIDE_A]);
            rows[SIDE_B][column] = letter_for(legend, span->targets[SIDE_B]);
            rows[SIDES][column] = '^';
        }
    }
}

static void put_track(text *out, const char *label, const char *row, const char *marks)
{
    size_t length = COLUMNS;
    while (length && row[length - 1] == ' ')
        length--;
    text_put(out, label);
    for (size_t from = 0, to; from < length; from = to) {
        for (to = from; to < length && marks[to] == marks[from];)
            to++;
        text_style(out, marks[from] == '^' ? BAD : PLAIN);
        text_add(out, row + from, to - from);
    }
    text_style(out, PLAIN);
    text_put(out, "\n");
}

static void draw_observer(text *out, legend *legend, const comparison *found,
                          const compared_observer *observer)
{
    char rows[SIDES + 1][COLUMNS];
    memset(rows, ' ', sizeof rows);
    paint_track(rows[SIDE_A], legend, observer, SIDE_A);
    paint_track(rows[SIDE_B], legend, observer, SIDE_B);
    paint_spans(rows, legend, found, observer);
    spelled from = as_seconds(observer->from_ms);
    text_put(out, "\n");
    print_styled(out, BOLD, "Targets of %s%s", observer->name, in_part(found, observer->part).text);
    text_print(out, "\n     %s s%*s s\n", from.text, COLUMNS - 4 - (int)strlen(from.text),
               as_seconds(observer->to_ms).text);
    put_track(out, "  A  ", rows[SIDE_A], rows[SIDES]);
    put_track(out, "  B  ", rows[SIDE_B], rows[SIDES]);
    put_track(out, "     ", rows[SIDES], rows[SIDES]);
}

void draw_target_tracks(text *out, const comparison *found, size_t most_observers)
{
    legend legend = {0};
    size_t differing = 0;
    EACH (const compared_observer, observer, found->observers) {
        if (observer->differing && differing++ < most_observers)
            draw_observer(out, &legend, found, observer);
    }
    text words = {0};
    for (size_t i = 0; i < legend.letters.count; i++) {
        if (legend.letters.items[i] != '*')
            text_print(&words, "%c=%s, ", legend.letters.items[i], legend.targets.items[i]);
    }
    bool has_others =
        legend.letters.count && memchr(legend.letters.items, '*', legend.letters.count);
    text_print(&words, "%s.=nobody", has_others ? "*=another, " : "");
    put_paragraph(out, "     ", &words);
    if (differing > most_observers)
        text_print(out, "  and %zu more observer%s\n", differing - most_observers,
                   plural(differing - most_observers));
    names_free(&legend.targets);
    free(legend.letters.items);
}
