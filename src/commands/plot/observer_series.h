/*
 * What a chart shows of one observer. It takes two passes over the steps, so that it need keep
 * none of them: one to learn who mattered, and one to trace their scores.
 */
#ifndef PLOT_OBSERVER_SERIES_H
#define PLOT_OBSERVER_SERIES_H

#include "commands/plot/polyline.h"
#include "tool/outcomes/timeline.h"

/* With more candidates than lines, those never looked at only make the lines up to a few. */
enum { MOST_SCORE_LINES = 10, FEW_SCORE_LINES = 5 };

typedef struct merit {
    size_t who;
    uint64_t steps_held;
    float peak;
    size_t line; /* its place among the lines, or NOT_FOUND */
} merit;

typedef struct score_line {
    size_t who;
    curve curve;
} score_line;

typedef enum portrait_curve {
    CURVE_TARGET,
    CURVE_ON_GRACE, /* the score that a lost target is held at */
    CURVE_OTHERS,   /* the best of those that have no line */
    CURVE_ACQUIRE,
    CURVE_RELEASE,
    PORTRAIT_CURVES
} portrait_curve;

/* Start from {0}. */
typedef struct portrait {
    timeline timeline;
    ARRAY(merit) merits;     /* by number in the roster */
    ARRAY(score_line) lines; /* in the roster's order */
    size_t others, unscored; /* candidates with no line: that scored above 0, and that never did */
    curve curves[PORTRAIT_CURVES];
    int64_t from_ms, to_ms;
} portrait;

/* The first pass. False for a step that is left out. */
bool portrait_survey(portrait *portrait, const step *step);
/* Chooses the lines, and starts the timeline afresh. The times are those of the whole chart. */
void portrait_prepare(portrait *portrait, int64_t from_ms, int64_t to_ms);
/* The second pass. End the timeline after it. */
void portrait_trace(portrait *portrait, const step *step);

/* Whether one set of lines will do for both. */
bool portraits_share_scores(const portrait *a, const portrait *b);
void portrait_free(portrait *portrait);

/* Where a time lies between two others, from 0 to 1. */
double share_of_time(int64_t time_ms, int64_t from_ms, int64_t to_ms);

#endif
