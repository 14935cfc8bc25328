#include "commands/plot/canvas.h"

#include <inttypes.h>
#include <stdlib.h>

double sheet_x(const sheet *sheet, int64_t time_ms)
{
    return CHART_LEFT + share_of_time(time_ms, sheet->gallery->from_ms, sheet->gallery->to_ms) *
                            (sheet->width - CHART_LEFT - CHART_RIGHT);
}

frame sheet_span(const sheet *sheet, int64_t from_ms, int64_t to_ms, double top, double height)
{
    double left = sheet_x(sheet, from_ms), width = sheet_x(sheet, to_ms) - left;
    return (frame){left, top, width > 1 ? width : 1, height};
}

const char *sheet_words(sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sheet->words.size = 0;
    text_print_list(&sheet->words, format, arguments);
    va_end(arguments);
    return text_string(&sheet->words);
}

void sheet_caption(sheet *sheet, const char *class, const char *words, double height)
{
    frame margin = {6, sheet->y, CHART_LEFT - 14, height};
    svg_text(&sheet->front, class, margin, label_within(&sheet->room, words, margin.width));
}

void sheet_side_caption(sheet *sheet, int side, const char *words, double height)
{
    const char *coloured = side == SIDE_A ? "a end" : "b end";
    sheet_caption(sheet, sheet->gallery->sides == 1 ? "faint end" : coloured, words, height);
}

const char *side_class(int side)
{
    return side == SIDE_A ? "a" : "b";
}

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, TICK_SPACING = 56 };

/* As --from and --to take it: seconds early in a run, and a clock's time later on. */
static const char *tick_words(sheet *sheet, int64_t ms)
{
    const gallery *gallery = sheet->gallery;
    if (gallery->from_ms < 0 || gallery->to_ms < INT64_C(5) * MINUTE)
        return sheet_words(sheet, "%s s", as_double((double)ms / SECOND).text);
    spelled seconds = as_double((double)(ms % MINUTE) / SECOND);
    const char *zero = ms % MINUTE < INT64_C(10) * SECOND ? "0" : "";
    if (gallery->to_ms < HOUR)
        return sheet_words(sheet, "%" PRId64 ":%s%s", ms / MINUTE, zero, seconds.text);
    return sheet_words(sheet, "%" PRId64 ":%02" PRId64 ":%s%s", ms / HOUR, ms % HOUR / MINUTE, zero,
                       seconds.text);
}

static int64_t round_interval(double least_ms)
{
    static const int seconds[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800};
    for (size_t i = 0; least_ms > SECOND && i < COUNT_OF(seconds); i++) {
        if (seconds[i] * SECOND >= least_ms)
            return (int64_t)seconds[i] * SECOND;
    }
    int64_t interval = least_ms > SECOND ? HOUR : 1;
    for (int i = 0; (double)interval < least_ms; i++)
        interval = i % 3 == 1 ? interval / 2 * 5 : interval * 2;
    return interval;
}

void draw_time_axis(sheet *sheet)
{
    int64_t from_ms = sheet->gallery->from_ms, to_ms = sheet->gallery->to_ms;
    double length = sheet->width - CHART_LEFT - CHART_RIGHT, y = sheet->y;
    uint64_t duration = (uint64_t)to_ms - (uint64_t)from_ms;
    int64_t interval = round_interval((double)duration * TICK_SPACING / length);
    claims taken = {0};
    svg_line(&sheet->front, "axis", CHART_LEFT, y, CHART_LEFT + length, y);
    for (int64_t tick = from_ms / interval;; tick++) {
        if (tick * interval >= from_ms && tick * interval <= to_ms) {
            const char *words = tick_words(sheet, tick * interval);
            double x = sheet_x(sheet, tick * interval), width = label_width(words);
            frame label = {x - width / 2, y + 6, width, LABEL_HEIGHT};
            svg_line(&sheet->front, "axis", x, y, x, y + 4);
            if (claim_frame(&taken, label))
                svg_text(&sheet->front, "faint", label, words);
        }
        if (tick == to_ms / interval)
            break;
    }
    free(taken.items);
    sheet->y += 6 + LABEL_HEIGHT;
}
