/* A value over time, thinned as it comes so that it keeps its peaks and troughs. Start from {0}. */
#ifndef PLOT_POLYLINE_H
#define PLOT_POLYLINE_H

#include "tool/base/memory.h"

/* A curve keeps at most three points for each of these slices of its time. */
enum { CURVE_SLICES = 800 };

typedef struct curve_point {
    double along; /* from 0 at the start of the time to 1 at its end */
    float value;
    bool begins; /* no line leads to it */
} curve_point;

typedef struct curve {
    ARRAY(curve_point) points;
    size_t slice_start; /* the first point of the latest slice */
    bool joined;
} curve;

/* `along` never decreases. A value outside 0 to 1 is a break. */
void curve_add(curve *curve, double along, float value);
/* Leaves a gap before the next point, unless it is too short to see. */
void curve_break(curve *curve);

/* The parts of `a` that `b` has too. The caller frees its points. */
curve curve_in_common(const curve *a, const curve *b);
bool curves_agree(const curve *a, const curve *b);

#endif
