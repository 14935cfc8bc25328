#include "commands/plot/chart.h"

#include <inttypes.h>
#include <stdlib.h>

double canvas_x(const canvas *canvas, int64_t time_ms)
{
    return CHART_LEFT +
           share_of_time(canvas->data, time_ms) * (canvas->width - CHART_LEFT - CHART_RIGHT);
}

rect canvas_span(const canvas *canvas, int64_t from_ms, int64_t to_ms, double top, double height)
{
    double left = canvas_x(canvas, from_ms), width = canvas_x(canvas, to_ms) - left;
    return (rect){left, top, width > 1 ? width : 1, height};
}

const char *canvas_words(canvas *canvas, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    canvas->words.size = 0;
    text_print_list(&canvas->words, format, arguments);
    va_end(arguments);
    return text_string(&canvas->words);
}

void canvas_caption(canvas *canvas, const char *class, const char *words, double height)
{
    rect margin = {6, canvas->y, CHART_LEFT - 14, height};
    svg_text(&canvas->front, class, margin, label_within(&canvas->room, words, margin.width));
}

void canvas_side_caption(canvas *canvas, int side, const char *words, double height)
{
    const char *coloured = side == SIDE_A ? "a end" : "b end";
    canvas_caption(canvas, canvas->data->sides == 1 ? "faint end" : coloured, words, height);
}

const char *side_class(int side)
{
    return side == SIDE_A ? "a" : "b";
}

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, TICK_SPACING = 56 };

/* As --from and --to take it: seconds early in a run, and a clock's time later on. */
static const char *tick_words(canvas *canvas, int64_t ms)
{
    const chart_data *data = canvas->data;
    if (data->from_ms < 0 || data->to_ms < INT64_C(5) * MINUTE)
        return canvas_words(canvas, "%s s", as_double((double)ms / SECOND).text);
    spelled seconds = as_double((double)(ms % MINUTE) / SECOND);
    const char *zero = ms % MINUTE < INT64_C(10) * SECOND ? "0" : "";
    if (data->to_ms < HOUR)
        return canvas_words(canvas, "%" PRId64 ":%s%s", ms / MINUTE, zero, seconds.text);
    return canvas_words(canvas, "%" PRId64 ":%02" PRId64 ":%s%s", ms / HOUR, ms % HOUR / MINUTE,
                        zero, seconds.text);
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

void draw_time_axis(canvas *canvas)
{
    int64_t from_ms = canvas->data->from_ms, to_ms = canvas->data->to_ms;
    double length = canvas->width - CHART_LEFT - CHART_RIGHT, y = canvas->y;
    uint64_t duration = (uint64_t)to_ms - (uint64_t)from_ms;
    int64_t interval = round_interval((double)duration * TICK_SPACING / length);
    taken_rects taken = {0};
    svg_line(&canvas->front, "axis", CHART_LEFT, y, CHART_LEFT + length, y);
    for (int64_t tick = from_ms / interval;; tick++) {
        if (tick * interval >= from_ms && tick * interval <= to_ms) {
            const char *words = tick_words(canvas, tick * interval);
            double x = canvas_x(canvas, tick * interval), width = label_width(words);
            rect label = {x - width / 2, y + 6, width, LABEL_HEIGHT};
            svg_line(&canvas->front, "axis", x, y, x, y + 4);
            if (take_rect(&taken, label))
                svg_text(&canvas->front, "faint", label, words);
        }
        if (tick == to_ms / interval)
            break;
    }
    free(taken.items);
    canvas->y += 6 + LABEL_HEIGHT;
}
