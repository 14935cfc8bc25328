#include "commands/replay/replay.h"
#include "tool/words/words.h"

#include <stdlib.h>

enum { MOST_ROWS = 12 };

static int longest_watched_first(const void *a, const void *b)
{
    const watched *first = *(const watched *const *)a, *second = *(const watched *const *)b;
    return first->seconds != second->seconds ? ORDER(second->seconds, first->seconds)
                                             : ORDER(first, second);
}

static int as_first_watched(const void *a, const void *b)
{
    return ORDER(*(const watched *const *)a, *(const watched *const *)b);
}

static spelled as_moment(const summary *summary, int64_t time_ms)
{
    size_t part;
    spelled seconds = as_seconds(summary_time(summary, time_ms, &part)), moment;
    snprintf(moment.text, sizeof moment.text,
             summary->parts.count > 1 ? "%.24s s of part %u" : "%.24s s", seconds.text,
             (unsigned)part);
    return moment;
}

static void print_strip(text *out, const summary *summary, const watched *target)
{
    static const char *const bars[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    for (size_t i = 0; i < summary_slice_count(summary); i++) {
        size_t watchers = target->slices[i];
        if (i == 0 || !watchers != !target->slices[i - 1])
            text_style(out, watchers && target->name ? ACCENT : DIM);
        text_put(out, bars[(watchers * 8 + summary->most_present - 1) / summary->most_present]);
    }
    text_style(out, PLAIN);
}

static void print_row(text *out, const summary *summary, const watched *target, int width,
                      double all_seconds)
{
    put_cell(out, target->name ? target->name : "(nobody)", width);
    text_print(out, "  %3.0f%%  ",
               all_seconds > 0 ? 100 * target->seconds / all_seconds
                               : 100.0 * (double)target->peak / (double)summary->most_present);
    print_strip(out, summary, target);
    if (summary->observer_count > 1)
        text_print(out, "  most: %zu at %s", target->peak,
                   as_moment(summary, target->peak_ms).text);
    text_put(out, "\n");
}

static void print_axis(text *out, const summary *summary, int width)
{
    spelled first = as_moment(summary, summary->first_ms),
            last = as_moment(summary, summary->last_ms);
    int gap = (int)summary_slice_count(summary) - (int)strlen(first.text) - (int)strlen(last.text);
    print_styled(out, DIM, "  %-*s  time  %s%*s%s", width, "watched", first.text, gap > 1 ? gap : 1,
                 "", last.text);
    text_put(out, "\n");
}

void print_watchers(text *out, const summary *summary)
{
    size_t count = summary->targets.count - 1;
    const watched **rows = allocate(count, sizeof(watched *));
    double all_seconds = summary->targets.items[0].seconds;
    for (size_t i = 0; i < count; i++) {
        rows[i] = &summary->targets.items[i + 1];
        all_seconds += rows[i]->seconds;
    }
    size_t shown = count < MOST_ROWS ? count : MOST_ROWS;
    sort(rows, count, sizeof(watched *), longest_watched_first);
    if (summary->observer_count == 1)
        sort(rows, shown, sizeof(watched *), as_first_watched);
    int width = (int)strlen("(nobody)");
    for (size_t i = 0; i < shown; i++)
        widen_column(&width, rows[i]->name, WIDEST_CELL);

    print_axis(out, summary, width);
    for (size_t i = 0; i < shown; i++)
        print_row(out, summary, rows[i], width, all_seconds);
    if (summary->targets.items[0].peak)
        print_row(out, summary, &summary->targets.items[0], width, all_seconds);
    if (count > shown)
        text_print(out, "  and %zu more, each watched less\n", count - shown);
    free(rows);
}
