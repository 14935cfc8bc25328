/* The search in a stretch of a run, for `export --as scenario`. */
#ifndef EXPORT_MAP_SLICE_H
#define EXPORT_MAP_SLICE_H

#include "commands/export/export.h"
#include "tool/reference/reference.h"

/*
 * A scenario has the search in one of two ways: with roamers who pick for themselves, or with an
 * event for each of their picks, visits and claims.
 */
typedef enum search_form { WITH_ROAMERS = 1, WITH_EVENTS = 2, EITHER_FORM = 3 } search_form;

typedef struct slice_point {
    const char *name;
    uint64_t id, tags;
    ie_vector position;
    double base;
} slice_point;

typedef struct slice_link {
    const char *name, *from, *to;
    ie_link link;
} slice_link;

typedef struct slice_map_event {
    int64_t ms;
    note_type type; /* NOTE_CHANGE, NOTE_BEST, or NOTE_ROAM to send a roamer into a state */
    search_form forms;
    const char *agent, *point;
    const char *name; /* a noise's kind, or the state of a roam or of its pick; may be NULL */
    ie_map_change change;
    const note *note; /* the whole of it, for a pick and for what needs more than the call */
    bool is_pinned;
} slice_map_event;

/* How far a roam has got. */
typedef struct roam_progress {
    bool is_under_way, is_lingering;
    const char *state, *heading_for, *previous; /* each may be NULL */
    int64_t began_ms, duration_ms, arrived_ms, linger_ms;
} roam_progress;

typedef struct slice_roamer {
    bool is_in_stretch;
    int64_t start_ms;
    ie_vector position;
    roam_progress at_start, latest;
    /* What chance gave it. */
    ARRAY(int64_t) durations, lingers;
    ARRAY(uint64_t) stray_seeds;
    /* The state that its last roam leads to by itself, and when. */
    const char *then;
    int64_t then_ms;
} slice_roamer;

typedef struct map_slice {
    run *run;     /* which it points into */
    text problem; /* of that run, whose warnings the pass over the steps gives too */
    window window;
    map_state map;
    const tag_table *tags;
    ARRAY(slice_point) points; /* by id */
    ARRAY(slice_link) links;
    ARRAY(occluder_note) occluders;
    ARRAY(slice_map_event) events;
    ARRAY(slice_roamer) roamers; /* numbered as the map's agents */
    search_form forms;           /* that could say what happened */
    size_t pinned_count;
    const char *nobody; /* the name of the agent of a pick that had none */

    int64_t start_ms, map_ms;
    int64_t spread_ms; /* when suspicion last spread */
    bool has_begun;
    size_t callback_picks;
    arena arena;
} map_slice;

/*
 * Reads the map as it stood at `start_ms`, and what happened to it up to the window's end. Only the
 * picks of the window's observers are pinned. Free it even if this fails.
 */
bool map_slice_read(map_slice *slice, invocation *call, source *source, const window *window,
                    int64_t start_ms);
void map_slice_free(map_slice *slice);
/* A scenario's name for an agent, which may be NULL. */
const char *agent_of(const map_slice *slice, const char *agent);
/* NULL unless an agent of that name roams in the stretch. */
const slice_roamer *find_roamer(const map_slice *slice, const char *name);

/* A scenario's `map` and `roamers`. What the tuning file gives, if there is one, is left out. */
void write_map(json_writer *json, const map_slice *slice, search_form form, const tuning *file);
/* Whether the scenario has occluders, which only its roamers need. */
bool has_walls(const map_slice *slice, search_form form);
bool is_written(const map_slice *slice, const slice_map_event *event, search_form form);
void write_map_event(json_writer *json, const map_slice *slice, const slice_map_event *event);

#endif
