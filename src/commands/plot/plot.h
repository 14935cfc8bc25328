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
    int64_t sampled_ms; /* its last step that was a sample */
    uint8_t last_reason;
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

/* More observers than this are a crowd, whose chart shows the share that watches each target. */
enum { LARGEST_GROUP = 12, CROWD_BANDS = 6, CROWD_SLICES = 400 };

/* How many there are at evenly spaced times, from the chart's start to its end. */
typedef struct crowd_counts {
    uint32_t at[CROWD_SLICES];
} crowd_counts;

typedef struct crowd_data {
    const char *targets[CROWD_BANDS]; /* those with the most watchers at once */
    size_t target_count;
    crowd_counts watching[SIDES][CROWD_BANDS + 1]; /* and then anything else */
    crowd_counts present[SIDES], differing;
} crowd_data;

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
    episodes marks, noises, rollbacks[SIDES];
    bool is_brief;          /* its observers have no lines of scores */
    crowd_data *crowd;      /* NULL for a smaller group */
    comparison differences; /* with two sides */
    names pool;
} chart_data;

/* A record that has just been read. */
typedef struct charted_record {
    int side;
    const run *run;
    const record *record;
    /* For a step that is a sample: it, its observer's place, and the timeline up to it. */
    const step *step;
    size_t observer;
    const timeline *timeline;
    const map_state *map;
} charted_record;

enum { SAMPLED_LEADERS = 4, NO_SAMPLES = -1 };

typedef struct chart_plan {
    comparison_plan runs; /* with one side, B has no source */
    size_t most_observers;
    /*
     * If not 0, only a step in each such interval, and those that change something, are samples.
     * A crowd's then have only their leading candidates, and its other steps none.
     */
    int64_t sample_ms;
    bool (*watch)(void *user, const charted_record *seen); /* may be NULL; false gives up */
    void *user;
} chart_plan;

#define COMPARE_HELP "with one -p or --set: against the run as written"

/* There are two sides if there are two runs, two profiles or --compare. */
bool read_chart_sides(invocation *call, comparison_plan *runs);
/* The one whose parts the window goes by. */
const source *source_of_parts(const comparison_plan *runs);
bool is_a_crowd(const comparison_plan *runs);

/* Of one part. Free the data even if this fails. */
bool chart_data_read(chart_data *data, const chart_plan *plan, text *problem);
void chart_data_free(chart_data *data);

/* ---- The chart, as SVG ---- */

/* One observer's chart, or with NULL the crowd's or the map's, for a page with the style sheet. */
void write_chart_element(text *out, const chart_data *data, const charted_observer *observer);
/* Unless `whole`, without what only crowds and rollbacks need. */
void put_chart_style(text *out, bool whole);

#endif
