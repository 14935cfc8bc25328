/* A scenario as plain structs. Each `value` is as written; what follows them is worked out. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "tool/json/schema_table.h"
#include "tool/scenario/map_spec.h"
#include "tool/trace/profile.h"

enum { SCENARIO_VERSION = 1, MOST_IN_CAST = 1000000, MOST_STEPS = 1000000000, FASTEST_HZ = 1000 };

/* The observers that a name or a glob stands for, in the scenario's order. */
typedef struct group {
    const size_t *members;
    size_t count;
} group;

typedef struct box {
    const cJSON *node;
    value name, min, max;
} box;

typedef struct route {
    const cJSON *node;
    value route, speed, pause, loop;
} route;

/* A walk from one random place in a box to the next. */
typedef struct wander {
    const box *within;
    double speed;
    uint64_t seed;
} wander;

typedef struct sight {
    const cJSON *node;
    value half_angle, range;
} sight;

typedef struct starting_memory {
    const cJSON *node;
    value target, chosen_at, last_step, raw, score, priority, lost_at, sightings, resting;
} starting_memory;

typedef struct moment {
    const cJSON *node;
    value at, position, candidate; /* a sighting has a position, and a rest a candidate */
} moment;

typedef struct perception_rule {
    size_t candidate; /* its number in candidate_names */
    const value *track;
} perception_rule;

typedef struct observer {
    const cJSON *node;
    value perception, self, ticks;
    route route;
    starting_memory memory;
    on_lost on_lost;
    /* Every step reads from here up to first_memory, and the player fetches that span early. */
    value name, profile, context, position, forward, travel, yaw;
    sight sight;

    size_t self_number;           /* in candidate_names, or NOT_FOUND */
    const perception_rule *rules; /* perception.count of them, by candidate */
    wander wander;
    const roamer *roamer; /* that it walks with */
    ie_memory first_memory;
} observer;

typedef struct candidate {
    const cJSON *node;
    value name, id, tags, position, bearing, attraction, salience, perception, max_distance,
        priority, enabled, present, heard, observer;
    route route;

    size_t number;  /* in candidate_names; candidates of different observers may share one */
    group shown_to; /* if `observer` is given */
    const struct observer *body;      /* the wandering or roaming actor that this is */
    const struct candidate *namesake; /* the last one before it with the same name */
} candidate;

typedef struct actor {
    observer observer;
    candidate candidate;
    value count, seed, speed;
    box scatter;
} actor;

typedef enum event_type {
    EVENT_NOTICE,
    EVENT_RESET,
    EVENT_MAP_CHANGE,
    EVENT_BEST,
    EVENT_SUMMONS
} event_type;

typedef struct event {
    const cJSON *node;
    value at, candidate, strength, directionality, happened, observer;
    map_event map;

    event_type type;
    size_t candidate_number;
    group observers;
} event;

// clang-format off
#define EVENT(word, its_keys) \
    {FORM_OBJECT, .keys = (its_keys), .size = sizeof(event), .type = (word)}
// clang-format on

typedef struct bounds {
    const cJSON *node;
    value name, min, max; /* the name is a score's candidate, or a share's target */
} bounds;

typedef struct expectation {
    const cJSON *node;
    value at, from, to, observer, profile, note, target, not_target, decision, reason, acquires,
        max_changes;
    bounds score, share;
    value agent, picks, never_picks, state;

    group observers;
} expectation;

typedef struct golden_run {
    const cJSON *node;
    value profile, detail, observer, from, to;
} golden_run;

typedef struct clock_spec {
    const cJSON *node;
    value hz, start, end;
} clock_spec;

typedef enum up_axis { UP_Z, UP_Y } up_axis;

typedef struct world {
    const cJSON *node;
    value up, units_per_meter;
} world;

/* When an observer with its own `ticks` steps. */
typedef struct tick {
    int64_t ms;
    size_t observer;
} tick;

typedef struct scenario {
    const cJSON *node;
    value version, name, allow_invalid, contexts, profiles, observers, candidates, actors,
        occluders, roamers, events, expect, golden;
    map_spec map;
    clock_spec clock;
    world world;

    /* Actors have joined `observers` and `candidates`, and a tags track holds masks in `id`. */
    document document;
    arena arena;
    tag_table tags;
    names profile_names, observer_names, candidate_names, patterns;
    ARRAY(const profile *) built_profiles; /* numbered as profile_names */
    ARRAY(const candidate *) last_of_name; /* numbered as candidate_names */
    ARRAY(group) groups;                   /* numbered as patterns */
    ARRAY(const event *) timeline;         /* by time, then as written */
    ARRAY(const event *) map_timeline;     /* likewise, for the map's events */
    ARRAY(tick) ticks;                     /* by time, then by observer */
    bool has_own_candidates;               /* some candidate is for certain observers only */
} scenario;

/* Takes over a parsed document. NULL after reporting every mistake that it finds. */
scenario *scenario_from(document *document);
void scenario_free(scenario *scenario);

/* False only for what could be a profile file, and has none of a scenario's own keys. */
bool is_a_scenario(const cJSON *root);

extern const form a_host_unit, a_host_distance, a_host_position, a_host_direction;
extern const form a_scenario, a_box;

static inline observer *observer_at(const scenario *scenario, size_t index)
{
    return (observer *)scenario->observers.items + index;
}

static inline candidate *candidate_at(const scenario *scenario, size_t index)
{
    return (candidate *)scenario->candidates.items + index;
}

static inline double units_per_meter(const scenario *scenario)
{
    return number_or(scenario->world.units_per_meter, 1);
}

static inline bool is_about_the_map(const expectation *expected)
{
    return expected->picks.node || expected->never_picks.node || expected->state.node;
}

bool group_has(group group, size_t observer);
const char *up_word(int axis);

#endif
