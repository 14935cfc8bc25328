/* What other commands take from `plot`. */
#ifndef PLOT_H
#define PLOT_H

#include "commands/diff/diff.h"
#include "tool/outcomes/outcomes.h"
#include "tool/reference/reference.h"

/* ---- Polyline ---- */

/* A value over time, thinned as it comes so that it keeps its peaks and troughs. Start from {0}. */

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

/* ---- Observer series ---- */

/*
 * What a chart shows of one observer. It takes two passes over the steps, so that it need keep
 * none of them: one to learn who mattered, and one to trace their scores.
 */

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

/* ---- Chart data ---- */

/* Reads a run, or two sides of a comparison, into what their charts show. */

/* One observer, as each side has it. A side that lacks it has a portrait of no steps. */
typedef struct sitter {
    const char *name;
    const char *profiles[SIDES]; /* the first that it had */
    bool changes_profile[SIDES];
    portrait portraits[SIDES];
} sitter;

/* The points that one roamer made for, as episodes with each as the target. */
typedef struct tour {
    const char *name;
    episodes legs[SIDES];
} tour;

/* Start from {0}. Its texts are its own. */
typedef struct gallery {
    const char *title;
    int sides;
    const char *side_names[SIDES]; /* with two sides */
    ie_detail details[SIDES];
    bool has_time;
    int64_t from_ms, to_ms;
    names observers;       /* all of them */
    ARRAY(sitter) sitters; /* the first of those */
    names roamers;
    ARRAY(tour) tours; /* of the first of those */
    episodes marks;
    episodes noises;
    comparison differences; /* with two sides */
    names pool;
} gallery;

/* A record of the first pass. */
typedef struct glimpse {
    int side;
    const run *run;
    const record *record;
    /* For a step that the charts show: its observer's place, and its timeline up to this step. */
    size_t sitter;
    const timeline *timeline;
    const map_state *map;
    const map_note *map_note; /* if the record is one */
} glimpse;

enum { MOST_TOURS = 8 };

typedef struct gallery_plan {
    comparison_plan runs; /* each opened to be read again; with one side, B has no source */
    size_t most_sitters;
    bool (*watch)(void *user, const glimpse *glimpse); /* may be NULL; false gives up */
    void *user;
} gallery_plan;

/* Free the gallery even if this fails. */
bool gallery_fill(gallery *gallery, const gallery_plan *plan, text *problem);
void gallery_free(gallery *gallery);

/* ---- Chart ---- */

/* A run as an SVG chart: scores over time, with the targets beneath. */

/* A whole file, with a part for each of the gallery's sitters. */
void write_chart_file(text *out, const gallery *gallery);

/* One sitter's chart as an element of a page, which must have the chart's style sheet. */
void write_chart_element(text *out, const gallery *gallery, const sitter *sitter);

void put_chart_style(text *out);

/* ---- Sides ---- */

/* What `plot` and `report` share. */

#define COMPARE_HELP "with one -p or --set: against the run as written"

/* One side, or two if there are two runs, two profiles or --compare. */
bool read_one_side_or_two(invocation *call, comparison_plan *plan);

#endif
