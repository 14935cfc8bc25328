/* Reads a run, or two sides of a comparison, into what their charts show. */
#ifndef PLOT_CHART_DATA_H
#define PLOT_CHART_DATA_H

#include "commands/diff/compare.h"
#include "commands/plot/observer_series.h"
#include "tool/reference/map_model.h"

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

#endif
