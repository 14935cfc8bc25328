/* The stages of `export --as scenario`: a slice of a run, its tracks and profiles, and the text. */
#ifndef EXPORT_SLICE_H
#define EXPORT_SLICE_H

#include "commands/export/map_slice.h"

/* ---- A value at every step, as the few keys of a track ---- */

typedef enum key_type {
    KEY_WHOLE, /* never blends */
    KEY_RANGE, /* a float that is kept as it is */
    KEY_UNIT,
    KEY_DIRECTION,
    KEY_PLACE
} key_type;

typedef struct sample {
    int64_t ms;
    ie_vector value; /* a single number is x */
    uint64_t whole;
    bool hold;
} sample;

typedef ARRAY(sample) samples;

/* How far a track may stray from its samples. With 0 it gives their very bits. */
typedef struct tolerance {
    double fraction; /* of a unit value's range, a direction's length, or `length` */
    double length;
} tolerance;

/* Here NaN is itself. */
bool same_number(double a, double b);

/* Replaces samples, whose times rise, with keys. */
void fit_keys(samples *track, key_type type, tolerance tolerance);

/* ---- A stretch of a run, held in memory ---- */

typedef struct common_inputs {
    int64_t ms; /* from which they hold */
    ie_candidate values;
} common_inputs;

/* One candidate of the scenario. An id that changes its name or its kind becomes several. */
typedef struct slice_candidate {
    const char *name; /* unique, unlike a recording's */
    const char *recorded_name;
    uint64_t id;
    ie_kind kind;
    ARRAY(size_t) segments;    /* those that are given it */
    int64_t first_ms, last_ms; /* at which any of them is */
    /* What the first observer of each time was given, so that a crowd's inputs are held once. */
    ARRAY(common_inputs) common;
    ie_candidate as_passed; /* the last of those, with even the members that its kind ignores */
    bool tracks_differ, perception_differs, watchers_differ; /* between observers at one time */
    bool has_events, limits_watchers, has_invalid_perception, shares_its_id, is_a_repeat;
} slice_candidate;

/* How one observer's inputs stand to the common ones, from one of its steps on. */
typedef struct input_change {
    int64_t ms;
    const ie_candidate *own; /* NULL if they differ in nothing but perception */
    float perception;
    bool present, has_own_perception;
} input_change;

/* One candidate's inputs, as one observer was given them. */
typedef struct candidate_inputs {
    size_t candidate;
    size_t last_step; /* that had it */
    float last_perception;
    bool is_as_common; /* at its last step, which had it */
    ARRAY(input_change) changes;
} candidate_inputs;

typedef struct slice_step {
    int64_t ms;
    size_t time; /* its place among the slice's times */
    ie_vector position;
    ie_direction forward;
    const profile *profile;
    uint32_t context;
    float score;
    uint8_t decision, reason;
    bool reset;
    size_t target; /* a candidate, or NOT_FOUND */
} slice_step;

/*
 * One observer of the scenario. Where a recorded one does what no scenario's can, such as load a
 * memory, it goes on as a new segment.
 */
typedef struct observer_segment {
    const char *name, *recorded_name;
    uint64_t self;    /* of a member of a crowd */
    ie_memory memory; /* that it begins with */
    uint64_t seed;
    bool needs_seed;
    bool steps_with_last; /* at the same times as the segment before it */
    size_t target, noticing, resting[IE_MAX_RESTING];
    ARRAY(slice_step) steps;
    samples present; /* true at its first step, and a key whenever it leaves or returns */
    ARRAY(candidate_inputs) inputs; /* by candidate, once the slice is finished */

    const char *target_name;
    names known;         /* numbers the inputs while they are gathered */
    ARRAY(size_t) given; /* at the latest step */
} observer_segment;

typedef struct slice_mark {
    int64_t ms;
    const char *text;
} slice_mark;

typedef struct recorded_observer {
    size_t segment; /* one more than its number, so that 0 is none */
    bool memory_changed;
    ARRAY(ie_candidate) last_given;
} recorded_observer;

/* It points into the run, which must outlive it. */
typedef struct slice {
    ARRAY(observer_segment) segments;
    ARRAY(slice_candidate) candidates;
    ARRAY(slice_mark) marks;
    ARRAY(int64_t) times;     /* at which anyone steps, in order; some may repeat */
    int64_t start_ms, end_ms; /* of its steps and picks */
    bool has_time, has_map, has_habituation, limits_watchers;
    uint64_t step_count, failed_steps; /* the latter change nothing, and are left out */
    bool has_invalid_values;
    const char *up;         /* NULL unless the run has a `world` */
    double units_per_meter; /* likewise 0 */

    names observer_names, segment_names, candidate_names, candidate_keys;
    ARRAY(recorded_observer) observers;
    ARRAY(size_t) given;
    text key;
    arena arena;
} slice;

/* Give it every record that is shown, with its candidates, and then finish it. */
void slice_add(slice *slice, const record *record);
void slice_finish(slice *slice);
/* Widens its time. */
void slice_include(slice *slice, int64_t ms);
void slice_free(slice *slice);

/* For slice_add(). Returns the candidate that the step selected, if it was there. */
size_t add_inputs(slice *slice, observer_segment *own, const step *step);
/* For slice_finish(). */
void finish_inputs(slice *slice);
bool same_inputs(const ie_candidate *a, const ie_candidate *b);

/* What the observers were given at a time when any had the candidate. */
ie_candidate common_at(const slice_candidate *candidate, int64_t ms);
/* Whether one had it at its step of that time, and how. `inputs` and `given` may be NULL. */
bool given_at(const slice *slice, const candidate_inputs *inputs, int64_t ms, ie_candidate *given);
/* NULL if the segment never had that candidate. */
const candidate_inputs *inputs_of(const observer_segment *segment, size_t candidate);

/* How many of an array's items are at or before a time. Each begins with its own, and they rise. */
#define COUNT_UP_TO(array, ms) count_up_to((array).items, (array).count, sizeof *(array).items, ms)
size_t count_up_to(const void *items, size_t count, size_t size, int64_t ms);
/* The first step at or after a time, or the count. */
size_t step_from(const observer_segment *segment, int64_t ms);

/* Adds a name that a scenario accepts and the set lacks: the wanted one, or else "wanted (2)". */
const char *add_unique_name(names *taken, const char *wanted);
/* The same, but one that is taken, empty or NULL becomes "name #id". */
const char *add_name_or_id(names *taken, const char *name, uint64_t id);

/* ---- The slice as a clock, tracks and events, shared wherever they can be ---- */

typedef enum track_kind {
    TRACK_TAGS,
    TRACK_PRESENT,
    TRACK_POSITION,
    TRACK_BEARING,
    TRACK_ATTRACTION,
    TRACK_SALIENCE,
    TRACK_MAX_DISTANCE,
    TRACK_PRIORITY,
    TRACK_ENABLED,
    TRACK_MAX_WATCHERS,
    TRACK_WATCHERS,
    TRACK_PERCEPTION,
    TRACK_COUNT
} track_kind;

/* A candidate. A track that would only say the default has no keys. */
typedef struct candidate_tracks {
    const slice_candidate *candidate;
    const observer_segment *only; /* NULL if every observer is given it */
    samples tracks[TRACK_COUNT];
} candidate_tracks;

typedef struct own_perception {
    const slice_candidate *candidate;
    samples track;
} own_perception;

/* An observer. */
typedef struct observer_tracks {
    const observer_segment *segment;
    bool on_the_clock;
    const slice_candidate *self;
    samples present, position, forward;
    ARRAY(own_perception) perceptions;
} observer_tracks;

/* An event; with no candidate, a reset. */
typedef struct slice_event {
    int64_t at_ms, happened_ms;
    float strength, directionality;
    uint16_t repeats;
    const slice_candidate *candidate;
    const observer_segment *only;
    size_t order;
} slice_event;

typedef struct scenario_model {
    const slice *slice;
    tolerance tolerance;
    bool gives_watchers; /* as they were counted, or else the scenario counts them */
    double hz;           /* 0 if nobody steps evenly */
    ARRAY(observer_tracks) observers;
    ARRAY(candidate_tracks) candidates;
    ARRAY(slice_event) events; /* by time */
    uint8_t *presence;         /* scratch space, for each of the slice's times */
} scenario_model;

/* The tolerance is a fraction, and its length is a tenth of the least max_range. */
scenario_model scenario_model_of(const slice *slice, double fraction, bool gives_watchers);
void scenario_model_free(scenario_model *model);

/* For scenario_model_of(). */
void add_model_events(scenario_model *model);

/* ---- Its profiles and contexts. In a scenario, a name has one meaning throughout. ---- */

typedef struct listed_profile {
    const char *name, *recorded_name;
    ie_profile fields;
    size_t base;      /* the one that it extends, or NOT_FOUND */
    const char *path; /* of the profile file that it stands for, or NULL */
    bool is_in_tuning_file;
    draft file;
} listed_profile;

typedef struct listed_context {
    const char *name, *recorded_name;
    const ie_context *context;
    bool from_a_file;
} listed_context;

/* Tracks of places in the lists. */
typedef struct profile_tracks {
    samples profile, context;
} profile_tracks;

/* Its tags begin as the run's. */
typedef struct profile_list {
    tag_table tags;
    const char *tuning_path; /* NULL with no tuning file */
    tuning tuning_file;
    ie_profile defaults; /* in the slice's units */
    ARRAY(listed_profile) profiles;
    ARRAY(listed_context) contexts;
    ARRAY(profile_tracks) segments;
    names profile_names, context_names;
    arena arena;
} profile_list;

/* These have what a file tuned refer to that file. Call them before profile_list_gather(). */
bool profile_list_add_file(profile_list *list, const slice *slice, const char *path, text *problem);
bool profile_list_add_tuning(profile_list *list, const slice *slice, const char *path,
                             text *problem);
void profile_list_gather(profile_list *list, const slice *slice);
void profile_list_free(profile_list *list);

/* ---- The text ---- */

/* All that a scenario is written from. Paths are written as they stand in the list. */
typedef struct scenario_parts {
    const char *name;
    const slice *slice;
    const profile_list *list;
    const map_slice *search; /* empty with no map */
    search_form form;
    bool is_exact;
} scenario_parts;

void write_scenario(text *out, const scenario_parts *parts, const scenario_model *model);
void write_profiles(json_writer *json, const profile_list *list);
bool profile_list_names_contexts(const profile_list *list);

/* Finer inputs may mend a look that differs, but nothing else. */
typedef enum agreement { ALL_AGREE, A_LOOK_DIFFERS, NO_MATCH } agreement;

/* Replays the text, to be saved at `path`, and says where it parts from the run. */
agreement verify_scenario(const scenario_parts *parts, const text *written, const char *path,
                          text *problem);

#endif
