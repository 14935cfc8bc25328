/* A scenario, from JSON to plain structs, with its tracks and its clock. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "tool/json/json.h"
#include "tool/trace/trace.h"

#include <interest/map_recorder.h>

/* ---- Map spec ---- */

/* The map, its roamers and its events in a scenario. interest-map(5) has their keys. */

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

/* ---- Scenario ---- */

/* A scenario as plain structs. Each `value` is as written; what follows them is worked out. */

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
    value name, profile, context, present, position, forward, travel, yaw;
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

/* ---- Clock ---- */

/* When a scenario steps. */

typedef struct cadence {
    int64_t start_ms, end_ms;
    double hz;
} cadence;

/* An `hz` of 0 is the scenario's own. */
cadence cadence_of(const scenario *scenario, double hz);
bool cadence_is_too_long(cadence cadence);

/* The time of step k, counted from 0. False past the end. */
bool cadence_time(cadence cadence, uint64_t k, int64_t *time_ms);

/* The observer's last step at or before a time. False if it has none by then. */
bool last_step_by(cadence cadence, const observer *observer, int64_t time_ms, int64_t *step_ms);

/* The times that an expectation tests for an observer. False if it steps at none of them. */
bool expectation_span(cadence cadence, const expectation *expected, const observer *observer,
                      int64_t *from_ms, int64_t *to_ms);

/* ---- Profiles ---- */

/* Profiles and contexts, in a scenario or in files of their own. */

extern const form a_version, contexts_by_name, profiles_by_name, a_profile_file;

/* Where a profile's names and tags go, and the unit of its default distances. */
typedef struct profile_home {
    arena *arena;
    tag_table *tags;
    double units_per_meter;
} profile_home;

draft default_draft(const profile_home *home);

/* Sets what the file and those that it extends give; its contexts replace those of their names. */
bool apply_profile_file(const profile_home *home, const char *path, draft *draft, text *problem);

/* Adds the context "default" if there is none. */
profile *finish_profile(const profile_home *home, draft *draft, const char *name);

/* Loads a profile file that stands alone, and reports it if it is not valid. */
const profile *load_profile_file(const profile_home *home, const char *path, text *problem);

/* The mask for a list of names. */
uint64_t tags_in(const profile_home *home, document *document, const value *list);

/* True if it has a key that tunes something, or else no key that is unknown. */
bool could_be_a_profile_file(const cJSON *root);

/* Refuses a later version by name, before its new keys are taken for mistakes. */
bool check_version(document *document);

/* ---- Setting ---- */

/* One number of a profile, by the name that options give it. */

/* [PROFILE.] then FIELD, contexts.NAME.fallback_affinity or contexts.NAME.affinity.TAG */
typedef struct setting {
    const char *profile;   /* NULL for every profile */
    const ie_field *field; /* NULL for a context's setting */
    const char *context;
    const char *tag; /* NULL for the fallback */
} setting;

bool setting_parse(const char *name, arena *arena, setting *parsed, text *problem);

/* Values are doubles, and a duration's is whole milliseconds. Refuses one out of range. */
bool setting_parse_value(const setting *setting, const char *written, double *value, text *problem);

/* False if the draft has no such context, or there is no room for the tag. */
bool setting_apply(const setting *setting, double value, draft *draft, tag_table *tags);

/* ---- Track ---- */

/* What a track holds at a time. A track that was not given has no keys. */

/* For what never blends: names, booleans, tags and priorities. NULL with no keys. */
const value *track_held(const value *track, int64_t now_ms);

bool track_flag(const value *track, int64_t now_ms, bool otherwise);
double track_number(const value *track, int64_t now_ms, double otherwise);
ie_vector track_vector(const value *track, int64_t now_ms, ie_vector otherwise);

/* For a track from travel_track(), whose last direction carries over into the next lap. */
ie_vector track_travel(const value *track, int64_t now_ms, ie_vector otherwise);

/* The direction of each move of a position track, from when it begins. */
value travel_track(const value *position, arena *arena);
value constant_track(value constant, arena *arena);

ie_vector vector_between(ie_vector from, ie_vector to, double u);
/* Rounds to float; too large a number becomes an infinity. */
float to_float(double number);
ie_direction to_direction(ie_vector vector);

/* ---- Wander ---- */

/* Random places and walks that are the same on every platform. */

ie_vector random_place(const box *within, uint64_t *seed);

/* One leg of a wander. Start from {0}. */
typedef struct walker {
    uint64_t seed;
    ie_vector from, to;
    int64_t from_ms, to_ms;
    bool started;
} walker;

/* Where it is at a time, which never goes back. It sets off at `start_ms`. */
ie_vector walker_advance(walker *walker, const wander *wander, int64_t start_ms, int64_t now_ms);

/* ---- Warnings ---- */

/* Warnings of what a file may say, but probably does not mean. interest-scenario(5) lists them. */

/* If the command changes the profiles, what depends on them as written is left out. */
void warn_of_scenario(scenario *scenario, bool is_retuned, text *out);
/* For a profile file that has loaded as this profile. */
void warn_of_profile_file(const char *path, const profile *loaded, text *out);

/* The rest is for the files that look for each kind. */

typedef struct file_warnings {
    document *document;
    text *out;
    size_t count;
} file_warnings;

/* Does nothing without a node, that is, for a key that was not given. */
PRINTF_LIKE(3) void warn_of(file_warnings *warnings, const cJSON *node, const char *format, ...);

void warn_of_misspelt_names(file_warnings *warnings, const scenario *scenario);
void warn_of_unused_tuning(file_warnings *warnings, const scenario *scenario);

typedef ARRAY(const query_spec *) query_list;
/* The keys of a pick in each state, roamer and event. Free its items. */
query_list queries_of(const scenario *scenario);

#endif
