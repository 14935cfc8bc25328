/* The map, its roamers and its events in a scenario. interest-map(5) has their keys. */
#ifndef SCENARIO_MAP_SPEC_H
#define SCENARIO_MAP_SPEC_H

#include "tool/json/schema_table.h"
#include "tool/trace/profile.h"

#include <interest/map_recorder.h>

enum { MOST_POINTS = 1000000 };

typedef struct clue_spec {
    const cJSON *node;
    value radius, heat;
} clue_spec;

typedef struct grid {
    const cJSON *node;
    value min, max, spacing, skip;
} grid;

typedef struct point_spec {
    const cJSON *node;
    value name, position, strength, tags;
    grid grid;
} point_spec;

typedef struct consideration_spec {
    const cJSON *node;
    value input, position, min, max, invert, curve, exponent, threshold, steepness, midpoint;
} consideration_spec;

typedef struct query_spec {
    value range, tags, exclude, ignore_strength, considerations;

    ie_query query; /* but for the agent and the position */
} query_spec;

/* One way of roaming: a roamer's own, or a state of the map. */
typedef struct roam_spec {
    const cJSON *node;
    query_spec picks;
    value speed, duration, duration_range, linger, linger_range, stray, claim, then;

    ie_roam_options options; /* `then` is a number in state_names */
} roam_spec;

typedef struct roamer {
    roam_spec own;
    value name, position, seed, start, state;

    uint32_t first_state; /* 0 for its own */
} roamer;

/* Sends roamers into a state. */
typedef struct summons {
    value agent, state;

    uint32_t state_number;
    size_t first, end; /* the places of the roamers that `agent` could stand for */
} summons;

typedef struct on_lost {
    const cJSON *node;
    value target, seconds, longest, radius, amount;
    summons summons;
} on_lost;

typedef struct map_event {
    value point, position, amount, radius, kind, tags;
    query_spec picks;
    summons summons; /* its agent is also that of a visit or a pick */

    ie_map_change change; /* of a pick, the agent alone */
} map_event;

typedef struct map_spec {
    const cJSON *node;
    value decay, visited, noise_radius, noise_heat, clues, points, states;

    ie_map_options options;
    ARRAY(ie_map_change) first_points;
    tag_table tags;
    /* An id is a place in these. Number 0 is nobody's, and roamers and `states` come first. */
    names point_names, agent_names, state_names;
    names kinds; /* the clues come first */
} map_spec;

extern const form a_map, a_roamer, an_on_lost;
extern const form a_noise, a_bump, a_bump_near, a_set, an_add, a_remove, a_clear, a_visit, a_best,
    a_summons;

/* NULL for a name that is only a label. */
static inline const roam_spec *state_numbered(const map_spec *map, uint32_t number)
{
    return number > 0 && number <= map->states.count
               ? (const roam_spec *)map->states.items + number - 1
               : NULL;
}

/* NULL, which is nobody, fits only itself. */
static inline bool name_fits(const char *pattern, const char *name)
{
    return pattern && name ? glob_matches(pattern, name) : pattern == name;
}

static inline bool is_summoned(const summons *summons, const roamer *roamer)
{
    return !summons->agent.text || glob_matches(summons->agent.text, roamer->name.text);
}

#endif
