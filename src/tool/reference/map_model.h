/*
 * Follows a run's notes, and knows what its map holds. This is a plain reading of interest-map(7)
 * that never calls the library, so that the audit cannot share the library's bugs.
 */
#ifndef REFERENCE_MAP_MODEL_H
#define REFERENCE_MAP_MODEL_H

#include "tool/trace/map_note.h"
#include "tool/trace/record.h"

/* A change that added to a strength, or took from it. */
typedef struct map_cause {
    ie_map_operation operation;
    int64_t time_ms;
    double amount;                /* for this point; 0 if nothing has bumped it */
    const char *kind;             /* of a noise */
    const char *lost_by, *quarry; /* of a bump that followed a prediction */
} map_cause;

typedef struct map_point {
    const char *name;
    bool present; /* false once removed */
    bool ever_visited;
    uint64_t id, tags;
    ie_vector position;
    double base, written;
    int64_t written_ms;
    const char *claimant;
    map_cause cause; /* the last */
} map_point;

typedef struct map_agent {
    const char *name;
    bool roams;                   /* it has had a roam or a walk record, and so has a position */
    ie_vector position, velocity; /* as of the last of those */
    int64_t placed_ms;
    const char *state;       /* such as "Patrol"; may be NULL */
    const char *heading_for; /* a point, while it walks */
    const char *claim;
} map_agent;

typedef struct map_visit {
    size_t agent;
    int64_t time_ms;
    bool forgotten;
} map_visit;

/* Start from {0}. Points and agents keep their places in these lists, and names outlive the run. */
typedef struct map_state {
    bool known; /* a `map` record has been seen, as it never is at detail `changes` */
    options_note options;
    ARRAY(map_point) points;
    ARRAY(map_agent) agents;
    ARRAY(size_t) touched; /* the points that the last note added, removed, set or bumped */
    map_note_reader reader;

    names point_names, agent_names, visit_keys, pool;
    ARRAY(map_visit) visits;
    map_cause predicted;
    int64_t points_to_come; /* of those that the map began with */
} map_state;

/* Give it every record. Returns the note until the next one, or NULL if it is not the map's. */
const map_note *map_follow(map_state *map, const record *record);
/* The two halves of that, for looking at the map as a note finds it. */
const map_note *map_read(map_state *map, const record *record);
void map_apply(map_state *map, const map_note *note);
void map_state_free(map_state *map);

/* For a time from the last note's until the next one's. */
double point_strength(const map_state *map, const map_point *point, int64_t time_ms);

/* NULL if it is not on the map. */
map_point *map_find_point(const map_state *map, const char *name);
/* False if the agent has never been there. */
bool map_last_visit(const map_state *map, const char *agent, const map_point *point,
                    int64_t *time_ms);
/* The radius and heat of a noise. */
ie_clue map_clue_for(const map_state *map, const change_note *noise);

double distance_between(ie_vector a, ie_vector b);

#endif
