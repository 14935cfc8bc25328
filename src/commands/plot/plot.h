/* What `report` takes from `plot`: a run read into a chart's data, and the chart. */
#ifndef PLOT_H
#define PLOT_H

#include "commands/diff/diff.h"
#include "tool/outcomes/outcomes.h"
#include "tool/reference/reference.h"

/* ---- A value over time, thinned as it comes so that it keeps its peaks and troughs ---- */

/* A polyline keeps at most three points for each of these slices of its time. */
enum { POLYLINE_SLICES = 800 };

typedef struct polyline_point {
    double along; /* from 0 at the start of the time to 1 at its end */
    float value;
    bool begins; /* no line leads to it */
} polyline_point;

typedef struct polyline {
    ARRAY(polyline_point) points;
    size_t slice_start; /* the first point of the latest slice */
    bool joined;        /* clear it to leave a gap, unless that is too short to see */
} polyline;

/* `along` never decreases. A value outside 0 to 1 is a gap. */
void polyline_add(polyline *polyline, double along, float value);

/* ---- What a chart shows of one observer on one side ---- */

/* With more candidates than lines, those never looked at only make the lines up to a few. */
enum { MOST_SCORE_LINES = 10, FEW_SCORE_LINES = 5 };

typedef struct candidate_totals {
    size_t who;
    uint64_t steps_held;
    float peak;
    size_t line; /* its place among the lines, or NOT_FOUND */
} candidate_totals;

typedef struct score_line {
    size_t who;
    polyline polyline;
} score_line;

/* The lines that belong to no one candidate. */
enum {
    LINE_TARGET,
    LINE_ON_GRACE, /* the score that a lost target is held at */
    LINE_OTHERS,   /* the best of those that have no line */
    LINE_ACQUIRE,
    LINE_RELEASE,
    FIXED_LINES
};

typedef struct observer_series {
    const char *profile; /* the first that it had */
    bool changes_profile;
    timeline timeline;
    episodes stays;                 /* while it is there; one that never ends goes to INT64_MAX */
    ARRAY(candidate_totals) totals; /* numbered as the timeline's labels */
    ARRAY(score_line) lines;        /* in the same order */
    size_t others, unscored; /* candidates with no line: that scored above 0, and that never did */
    polyline fixed_lines[FIXED_LINES];
} observer_series;

/* ---- The data of all the charts of a run, or of two sides of a comparison ---- */

/* A side that lacks the observer has a series of no steps. */
typedef struct charted_observer {
    const char *name;
    observer_series series[SIDES];
} charted_observer;

/* The points that it made for, as episodes with each as the target. */
typedef struct charted_roamer {
    const char *name;
    episodes legs[SIDES];
} charted_roamer;

/* Its texts are its own. */
typedef struct chart_data {
    const char *title;
    int sides;
    const char *side_names[SIDES]; /* with two sides */
    ie_detail details[SIDES];
    bool has_time;
    int64_t from_ms, to_ms;
    names observer_names, roamer_names; /* all of them; only the first few may be charted */
    ARRAY(charted_observer) observers;
    ARRAY(charted_roamer) roamers;
    episodes marks, noises;
    comparison differences; /* with two sides */
    names pool;
} chart_data;

/* A record that has just been read. */
typedef struct charted_record {
    int side;
    const run *run;
    const record *record;
    /* For a step that the charts show: its observer's place, and its timeline up to this step. */
    size_t observer;
    const timeline *timeline;
    const map_state *map;
} charted_record;

typedef struct chart_plan {
    comparison_plan runs; /* with one side, B has no source */
    size_t most_observers;
    bool (*watch)(void *user, const charted_record *seen); /* may be NULL; false gives up */
    void *user;
} chart_plan;

#define COMPARE_HELP "with one -p or --set: against the run as written"

/*
 * Fills in the plan's runs from the command line, and reads them. There are two sides if there are
 * two runs, two profiles or --compare. Free the data even if this fails.
 */
bool chart_data_read(chart_data *data, chart_plan *plan, invocation *call);
void chart_data_free(chart_data *data);

/* ---- The chart, as SVG ---- */

/* One observer's chart, or with NULL the map's, for a page that has the chart's style sheet. */
void write_chart_element(text *out, const chart_data *data, const charted_observer *observer);
void put_chart_style(text *out);

#endif
