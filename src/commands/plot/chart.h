/* What the files of `plot` share. */
#ifndef PLOT_CHART_H
#define PLOT_CHART_H

#include "commands/plot/plot.h"
#include "tool/words/words.h"

/* The parts of `a` that `b` has too. The caller frees its points. */
polyline polyline_in_common(const polyline *a, const polyline *b);
bool polylines_agree(const polyline *a, const polyline *b);

/* Where a time lies in the chart's, from 0 to 1. */
double share_of_time(const chart_data *data, int64_t time_ms);

/* ---- A series takes two passes over the steps, so that it need keep none of them ---- */

/* False for a step that is left out. A series with no lines needs only this, in one pass. */
bool series_add(observer_series *series, const step *step);
/* After that, in the first pass: learns which candidates matter. */
void series_survey(observer_series *series);
/* Chooses the lines, and starts the timeline afresh. */
void series_prepare(observer_series *series);
/* The second adds the step's scores to the lines, at that share of the time. */
void series_follow(observer_series *series, const step *step, double along);
/* In either pass. */
void series_leave(observer_series *series, int64_t time_ms);
/* Whether one set of lines will do for both. */
bool series_share_scores(const observer_series *a, const observer_series *b);
void series_free(observer_series *series);

/* ---- Drawing. Each row is drawn at the canvas's `y`, and moves it down. ---- */

enum { CHART_MARGIN = 20, CHART_LEFT = 88, CHART_RIGHT = 104, PANEL_GAP = 10 };

typedef struct canvas {
    const chart_data *data;
    double width, panel_height, y;
    text shades, back, front; /* layers, the lowest first */
    text words, room;         /* scratch space for a label, and for truncating it */
} canvas;

double canvas_x(const canvas *canvas, int64_t time_ms);
/* Between two times, and never too thin to see. */
rect canvas_span(const canvas *canvas, int64_t from_ms, int64_t to_ms, double top, double height);
/* The words last until the next call. */
PRINTF_LIKE(2) const char *canvas_words(canvas *canvas, const char *format, ...);
/* Names the row at `y`, in the left margin. */
void canvas_caption(canvas *canvas, const char *class, const char *words, double height);
/* The same, in a side's colour if there are two. */
void canvas_side_caption(canvas *canvas, int side, const char *words, double height);
/* "a" or "b": the class that gives a side its colour. */
const char *side_class(int side);

/* The lines of one side, with the targets and thresholds of the sides up to `last`. */
void draw_scores(canvas *canvas, const charted_observer *observer, int side, int last);
/* The bands hang from the top of the room that was left for them, once their bottom is known. */
void leave_room_for_contexts(canvas *canvas);
void draw_contexts(canvas *canvas, const episodes *all, double top, double bottom);
void draw_events(canvas *canvas, const episodes *all);
/* On a lane that runs through the stays; with NULL, from end to end. */
void draw_track(canvas *canvas, const episodes *all, const episodes *stays, const char *caption,
                int side);
/* Shades the steps that differ, from `top` down, and names their causes. */
void draw_differences(canvas *canvas, const char *observer, double top);
void draw_rollbacks(canvas *canvas);
void draw_time_axis(canvas *canvas);

/* Once the observers and the differences have been read. The caller frees it. */
crowd_data *count_crowd(const chart_data *data);
/* A panel of shares for each side, and one of the share that differs. */
void draw_crowd(canvas *canvas);

/* A whole file, with a chart for each charted observer. */
void write_chart_file(text *out, const chart_data *data);

/* ---- A place for each line's name: by its peak, and clear of everything else ---- */

/* Where the lines and labels of one panel lie. */
typedef struct label_grid {
    rect panel;
    uint16_t *cells; /* a bit for each line that crosses the cell */
    taken_rects labels;
} label_grid;

typedef struct line_label {
    rect rect;
    double x, y;   /* the point of the line that it names */
    bool is_apart; /* so far from that point that it needs a leader */
} line_label;

double panel_x(rect panel, const polyline_point *point);
double panel_y(rect panel, float value);

label_grid label_grid_open(rect panel);
/* Add every line before placing any label. */
void label_grid_add(label_grid *grid, unsigned line, const polyline *polyline);
/* False if the panel has no room left. */
bool place_label(label_grid *grid, unsigned line, const polyline *polyline, double width,
                 line_label *found);
void label_grid_free(label_grid *grid);

#endif
