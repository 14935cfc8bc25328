/* What the parts of a chart share. Each part draws at `y`, and moves it down. */
#ifndef PLOT_CANVAS_H
#define PLOT_CANVAS_H

#include "commands/plot/plot.h"
#include "tool/words/words.h"

enum { CHART_MARGIN = 20, CHART_LEFT = 88, CHART_RIGHT = 104, PANEL_GAP = 10 };

typedef struct sheet {
    const gallery *gallery;
    double width, panel_height, y;
    text shades, back, front; /* layers, the lowest first */
    text words, room;         /* scratch space for a label, and for cutting it short */
} sheet;

double sheet_x(const sheet *sheet, int64_t time_ms);
/* Between two times, and never too thin to see. */
frame sheet_span(const sheet *sheet, int64_t from_ms, int64_t to_ms, double top, double height);
/* The words last until the next call. */
PRINTF_LIKE(2) const char *sheet_words(sheet *sheet, const char *format, ...);
/* Names the row at `y`, in the left margin. */
void sheet_caption(sheet *sheet, const char *class, const char *words, double height);

/* The same, in a side's colour if there are two. */
void sheet_side_caption(sheet *sheet, int side, const char *words, double height);

/* "a" or "b": the class that gives a side its colour. */
const char *side_class(int side);

/* The lines of one side, with the targets and thresholds of the sides up to `last`. */
void draw_scores(sheet *sheet, const sitter *sitter, int side, int last);

/* The bands hang from the top of the room that was left for them, once their bottom is known. */
void leave_room_for_contexts(sheet *sheet);
void draw_contexts(sheet *sheet, const episodes *all, double top, double bottom);
void draw_events(sheet *sheet, const episodes *all);
void draw_track(sheet *sheet, const episodes *all, const char *caption, int side);
/* Shades the steps that differ, from `top` down, and names their causes. */
void draw_differences(sheet *sheet, const char *observer, double top);
void draw_time_axis(sheet *sheet);

#endif
