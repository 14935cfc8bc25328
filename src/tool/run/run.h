/* A scenario or a recording in, records out. Every command starts here. */
#ifndef RUN_H
#define RUN_H

#include "tool/scenario/scenario.h"

#include <interest/crowd.h>
#include <interest/state.h>

/* ---- Source ---- */

/* A run as it was given: a scenario or a trace, told apart by content. */

typedef struct source {
    const char *name;   /* for messages */
    scenario *scenario; /* NULL for a trace */
    input_file file;
    reader first_pass; /* has read ahead to tell which it is */
    bool begun, warned;
} source;

/*
 * "-" is standard input. Any number of runs may read a source, even side by side, but a trace in a
 * pipe only if it is opened to be read `again`. Threads may share a scenario, but not a trace.
 */
source *source_open(const char *path, bool again, text *problem);

/* The same, except that a profile file is no mistake: it gives NULL and sets the flag. */
source *source_open_unless_profile(const char *path, bool again, bool *is_profile_file,
                                   text *problem);

void source_close(source *source);

/* ---- Window ---- */

bool window_is_whole(const window *window);
bool window_shows_observer(const window *window, const char *name);
bool window_shows(const window *window, const char *observer, int64_t time_ms);
bool window_shows_note(const window *window, fields *note);

/* False, with a suggestion, if the window's observer is none of these. */
bool window_check_observer(const window *window, const names *observers, text *problem);

/* Whether finding this moment takes a pass of its own over a trace. NULL does not. */
bool moment_needs_a_pass(const char *written);

/* A time as in a scenario; +TIME, from the run's start; or mark:TEXT, the first such mark. */
bool find_moment(source *source, const char *written, int64_t *time_ms, text *problem);

/* ---- Opening ---- */

/* What a run shows before its first step, which a command needs to know before its own pass. */

typedef struct opening {
    bool only_a_map;  /* and nobody who watches, so a command can only be about the map */
    int64_t start_ms; /* of a cut trace that keeps its map's earlier history; else INT64_MIN */
} opening;

/* Reads a trace as far as its first step. Finds nothing in a pipe, which cannot be read twice. */
opening opening_of(source *source);

void window_skip_history(window *window, opening opening);

/* ---- Overrides ---- */

/* What -p, --set and --hz ask for, and the profiles that come of it. */

typedef struct word_list {
    const char *const *items;
    size_t count;
} word_list;

/* All zeroes is the run as written. */
typedef struct overrides {
    word_list profiles; /* NAME, FILE or OLD=NEW */
    word_list settings; /* [PROFILE.]SETTING=VALUE */
    double hz;
} overrides;

static inline bool overrides_change_profiles(const overrides *overrides)
{
    return overrides->profiles.count || overrides->settings.count;
}

typedef struct tuner tuner;

/* `scenario` is NULL for a trace. NULL if a setting is wrong. */
tuner *tuner_open(const overrides *overrides, const scenario *scenario, catalog *catalog,
                  text *problem);
void tuner_close(tuner *tuner);

/* A profile of the run, or a new version of one. It is `used` if an observer may have it. */
void tuner_declare(tuner *tuner, const profile *written, bool used);
/* For a trace, which tells its units in a note. They scale a profile file's default distances. */
void tuner_set_units(tuner *tuner, double units_per_meter);

/* Works out the profile in force for each that was declared. False if one is wrong. */
bool tuner_settle(tuner *tuner);
/* After that, each profile in force that is new or changed, in order of name. Then NULL. */
const profile *tuner_next_news(tuner *tuner);

const profile *tuner_in_force(const tuner *tuner, const char *declared_name);

/* Once every profile is known: false if an option named something that the run does not have. */
bool tuner_check_names(const tuner *tuner);

/* ---- Profile set ---- */

/* Profiles without a run: a scenario's or those of files, as -p and --set leave them. */

/* Start from {0}, and do not move it. */
typedef struct profile_set {
    catalog catalog;
    names names; /* that they may be asked for by */
    ARRAY(const profile *) in_force;
    overrides overrides;
    tuner *tuner;
} profile_set;

/*
 * With no scenario, each of the tuning's profiles is a file, and with none of those there is one
 * called "default". Free the set whatever this returns.
 */
bool profile_set_open(profile_set *set, const scenario *scenario, overrides overrides,
                      text *problem);
/* NULL if there is none of that name. */
const profile *profile_set_find(const profile_set *set, const char *name);
void profile_set_free(profile_set *set);

/* ---- Range check ---- */

/* Whether anything in a scenario is ever in range, which it is not if the units are wrong. */

typedef struct near_miss {
    double distance, range;
} near_miss;

/* True if there are points, and none is in any observer's range. A large scenario is sampled. */
bool nothing_is_in_range(const scenario *scenario, near_miss *nearest);

/* ---- Restep ---- */

/* Takes a recorded step again with something changed, and leaves no mark on the run. */

/* What a step depends on. The profile has just the one context. */
typedef struct trial {
    ie_profile profile;
    ie_context context;
    ie_inputs inputs;
    ie_memory memory;
    ie_workspace *workspace;
    void *workspace_bytes;
} trial;

/* The step must have its candidates. Copy the trial to change it, and close only the first. */
trial trial_open(const step *step);
void trial_close(trial *trial);

/*
 * For a step without candidates: its target and its challenger, as two that score what they did
 * whatever the policy. They are put in `pair`. That holds only for the thresholds and dwell.
 */
trial trial_open_on_scores(const step *step, ie_candidate pair[2]);

/* False if the kernel refuses it. `values` may be NULL. */
bool run_trial(const trial *trial, uint64_t *selected, ie_values *values);

/* ---- Stepper ---- */

/* Calls the kernel for step records, and keeps each observer's memory between them. */

/* Ways of stepping that must not change a result. */
typedef enum way {
    WAY_USUAL,
    WAY_SHUFFLED,
    WAY_MEMORY_COPIED, /* saved to bytes and loaded again at every step */
    WAY_UNTRACED,      /* singly, with the vector filter */
    WAY_SCALAR,        /* singly, with the plain filter */
    WAY_CROWD
} way;

/* The library's calls, so that a test can plant a fault in each. */
extern struct kernel_calls {
    ie_status (*step)(ie_workspace *, const ie_inputs *, ie_memory *, ie_decision *, ie_trace *);
    ie_status (*crowd_step)(const ie_crowd *, const ie_member *, ie_memory *, ie_decision *,
                            ie_trace *);
    ie_status (*memory_load)(ie_memory *, const void *, size_t);
    const char *(*use_vectors)(ie_workspace *, bool);
} kernel_calls;

typedef struct remembered {
    ie_memory memory;
    const char *target;
} remembered;

/* Start from {0}, with `traced` and `way` set. */
typedef struct stepper {
    bool traced;       /* works out each candidate's values */
    bool only_changes; /* or else fills in `trace` only where the target changes */
    way way;
    ARRAY(remembered) observers;
    ARRAY(char) workspace_bytes;
    ie_workspace *workspace;
    size_t workspace_capacity;
    ARRAY(ie_values) values;
    ARRAY(ie_candidate) shuffled;
    ARRAY(const char *) shuffled_names, shuffled_hidden;
    uint64_t seed;
} stepper;

/*
 * Fills in a step's results from its inputs. Where its origin is not IE_MEMORY_CONTINUED, it begins
 * from `before`, whose target is called cast.previous. The values last until the next call.
 */
void stepper_step(stepper *stepper, step *step);

/* The same for a member of a crowd, whose step has no list of names. */
void stepper_step_member(stepper *stepper, step *step, const ie_crowd *crowd,
                         const ie_member *member,
                         const char *(*name_of)(const void *context, uint64_t id),
                         const void *context);

/* For a recorded step: keeps its results, and adds the memory and whatever values it lacks. */
void stepper_follow(stepper *stepper, step *step);

void stepper_free(stepper *stepper);

/* ---- Run ---- */

/* One pass over a scenario or a trace, as a stream of records. Every command starts here. */

/* All zeroes gives every step of the run as it is, as cheaply as can be. */
typedef struct run_options {
    overrides overrides;
    /*
     * What it leaves out is still stepped, and an observer's first step after a gap has the origin
     * IE_MEMORY_LOADED, so that what is shown stands alone. NULL shows everything.
     */
    const window *window;
    bool candidates;   /* wants each candidate's inputs and values, where the source has them */
    bool only_changes; /* needs no `trace` for a step that changes nothing, which is quicker */
    ie_detail least;   /* refuses a trace of less detail than this */
    /*
     * A trace gives what it recorded, with the kernel following along to supply `before` and, at
     * detail `inputs`, the values. Tuning or `step_again` gives the kernel's own results instead.
     */
    bool step_again;
    bool as_written;  /* leaves the kernel out of a `full` trace, whose `before` is then sparse */
    bool with_damage; /* gives damage as records; otherwise it is an error, or a warning */
    bool to_the_end;  /* ends a trace of changes with a step for each observer, at its last time */
    way way;
} run_options;

typedef struct run run;

/* Errors and warnings go to `problem`. It and what the options point to must outlive the run. */
run *run_open(source *source, const run_options *options, text *problem);

/* NULL at the end, or after an error. A record lasts until the next call. */
const record *run_next(run *run);
/* Skips to the next step. */
const step *run_next_step(run *run);

/* Writes all that is left as a trace. A run that fails or was cut gets no end record. */
void run_write_trace(run *run, ie_detail detail, text *out);

bool run_failed(const run *run);
/* Frees the run with its names and profiles. False if it failed, or is NULL. */
bool run_close(run *run);

/* The name, the tags and the observers. A trace's grow as it is read; `detail` is its file's. */
const catalog *run_catalog(const run *run);
/* What its steps hold: IE_DETAIL_CHANGES, IE_DETAIL_STEPS or IE_DETAIL_FULL. */
ie_detail run_detail(const run *run);
/* Whether a trace has turned out to be cut short. */
bool run_was_cut(const run *run);

#endif
