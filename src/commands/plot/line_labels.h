/* Finds each line of a chart a place for its name: by its peak, and clear of everything else. */
#ifndef PLOT_LINE_LABELS_H
#define PLOT_LINE_LABELS_H

#include "commands/plot/plot.h"
#include "tool/words/words.h"

/* Where the lines and labels of one panel lie. Start from {.panel = ...}. */
typedef struct ink {
    frame panel;
    uint16_t *cells; /* a bit for each line that crosses the cell */
    claims labels;
} ink;

enum { INK_LINES = 16 };

typedef struct line_label {
    frame frame;
    double x, y;   /* the point of the line that it names */
    bool is_apart; /* so far from that point that it needs a leader */
} line_label;

double panel_x(frame panel, const curve_point *point);
double panel_y(frame panel, float value);

/* Add every line before placing any label. */
void ink_add(ink *ink, unsigned line, const curve *curve);
/* False if the panel has no room left. */
bool ink_place_label(ink *ink, unsigned line, const curve *curve, double width, line_label *found);
void ink_free(ink *ink);

#endif
