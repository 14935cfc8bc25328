/* What the evaluator keeps of a run, so that it need not play the run again for each profile. */
#ifndef SWEEP_CACHE_H
#define SWEEP_CACHE_H

#include "commands/sweep/sweep.h"

bool parameter_changes_scores(const parameter *parameter);
/* False unless it is a setting of that profile. A tag with no affinity has the fallback. */
bool parameter_read(const parameter *parameter, const profile *profile, const tag_table *tags,
                    double *value);

/* How far a search for a duration or a distance should go at least. */
typedef struct run_scale {
    double ms, distance;
} run_scale;

/* Completes the range to search, once `current` is known. */
void parameter_settle_range(parameter *parameter, run_scale scale);

/* ---- The measures of a search ---- */

typedef struct search_meter {
    options_note options;
    names point_names, agent_names;
    ARRAY(struct metered_point) points; /* numbered as their names */
    ARRAY(struct metered_agent) agents; /* likewise */
    ARRAY(struct metered_noise) noises;
    double walked;
    measures sum;
} search_meter;

/* For each of the map's notes. The base is the meter of the run as it is, and may be this one. */
void search_meter_note(search_meter *meter, const search_meter *base, const note *note);
/* At the end of each part. */
void search_meter_end_map(search_meter *meter, int64_t now_ms);
void search_meter_read(const search_meter *meter, const search_meter *base, measures *sum);
/* No two of its points are further apart. */
double search_meter_width(const search_meter *meter);
void search_meter_free(search_meter *meter);

static inline void add_to_fingerprint(uint64_t *measures, uint64_t when, uint64_t what)
{
    /* 53 bits are exact in any JSON reader. */
    measures[MEASURE_FINGERPRINT] =
        ie_mix(ie_mix(measures[MEASURE_FINGERPRINT] + when) + what) >> 11;
}

/* ---- The meter, which turns steps into measures. It holds the changes and not the steps. ---- */

typedef struct meter {
    ARRAY(struct observer_meter) observers;
    names sources; /* of events */
    search_meter search;
    size_t part;
} meter;

/*
 * `count` steps of one observer, of which this is the last. More than one must follow an earlier
 * step, and change nothing. It reads what flicker_step() does, and the observer.
 */
void meter_steps(meter *meter, const step *step, uint64_t count);
/* Its next step, if any, begins a new stay. */
void meter_leave(meter *meter, size_t observer);
/* For every record of a run, and then NULL. The base's steps must have their candidates. */
void meter_record(meter *meter, const struct meter *base, const source *source, const run *run,
                  const record *record);
/* Adds the measures of looking to `sum`, but for MEASURE_EXPECT_FAILED. */
void meter_read(const meter *meter, const struct meter *base, measures *sum);
/* Readies any meter but a base for another run. */
void meter_restart(meter *meter);
void meter_free(meter *meter);

/* ---- Inputs ---- */

typedef struct cached_candidate {
    ie_candidate candidate;
    const char *name;
} cached_candidate;

typedef struct cached_step {
    int64_t now_ms;
    ie_observer observer;
    size_t first_entry, count; /* its candidates */
} cached_step;

/* Where only the times of a trace imply that an observer left, its memory goes on. */
typedef enum absence { NO_ABSENCE, IMPLIED_ABSENCE, RECORDED_ABSENCE } absence;

/*
 * Steps in a row of one observer. They have one profile and the same expectations, and time runs
 * forwards through them. Only the first can bring its own memory.
 */
typedef struct cached_segment {
    size_t observer, profile, first_step, count;
    ie_origin origin;
    const remembered *before; /* unless the origin is IE_MEMORY_CONTINUED */
    absence after;
    bool overflowed;   /* the host had no room, which no profile would change */
    bool shows_scores; /* to an expectation */
} cached_segment;

typedef struct observer_steps {
    ARRAY(cached_step) steps;
    ARRAY(struct tested_span) tested; /* by expectations */
    size_t open_segment;              /* from 1; 0 if the next step must begin one */

    absence since_last_step;
} observer_steps;

typedef struct input_cache {
    const scenario *scenario; /* whose expectations are judged, or NULL */
    cadence cadence;
    const char *expect_profile;

    ARRAY(observer_steps) observers;
    ARRAY(cached_segment) segments; /* in the order that they began */
    ARRAY(const cached_candidate *) entries;
    const cached_candidate **recent; /* so that a candidate that has not changed is kept once */
    size_t step_count, widest, bytes;
    arena arena;
} input_cache;

/* The step needs its candidates. `profile` is the caller's number for the one that it used. */
void input_cache_add(input_cache *inputs, const step *step, size_t profile);
/* For that observer's leave, or for a part, which ends every stay. */
void input_cache_leave(input_cache *inputs, size_t observer, const note *note);
void input_cache_free(input_cache *inputs);

static inline const cached_step *steps_of(const input_cache *inputs, const cached_segment *segment)
{
    return inputs->observers.items[segment->observer].steps.items + segment->first_step;
}

/* ---- Scores, worked out once for all the profiles that differ only in policy ---- */

/* As if nobody were resting. */
typedef struct cached_score {
    float raw, score;
    uint8_t eligibility;
} cached_score;

/* Bounds on the eligible candidates over some steps. A score of -1 is nobody's. */
typedef struct score_bounds {
    uint64_t leader; /* the one with the top score in every step, or 0 */
    float leader_least, leader_most, others_most;
    uint8_t leader_priority, others_priority; /* the least and the most */
    bool fails;                               /* some step does, whatever the policy */
} score_bounds;

typedef struct score_cache {
    ARRAY(cached_score) entries; /* numbered as those of the inputs */
    /*
     * A tree for each segment in turn. A tree over n steps has 2n - 1 bounds: those of them all,
     * then the tree of the first n / 2, then the tree of the rest.
     */
    ARRAY(score_bounds) bounds;
} score_cache;

static inline size_t tree_size(size_t steps)
{
    return 2 * steps - 1;
}

/* `profiles` goes by the numbers that the inputs were given. */
void score_inputs(const input_cache *inputs, const ie_prepared *profiles, score_cache *scores);
void score_cache_free(score_cache *scores);

/* ---- The kernel's policy over known scores ---- */

typedef struct policy_run {
    const input_cache *inputs;
    const score_cache *scores;
    const ie_prepared *profiles; /* may differ in policy from those that gave the scores */
    meter *meter;
    judge *judge; /* or NULL */
} policy_run;

typedef struct policy_replay policy_replay;

policy_replay *policy_replay_open(void);
/* The meter and the judge end up just as if they had been given every step of a replay. */
void replay_policy(policy_replay *replay, policy_run run);
void policy_replay_close(policy_replay *replay);

/* ---- One run as its base profiles play it ---- */

typedef struct baseline {
    source *source;
    run_options options;
    run *run; /* owns the names and the profiles */
    ARRAY(const profile *) profiles;
    tag_table tags;
    meter base;
    size_t expectation_count, failed_count;
    int64_t last_tested_ms; /* by an expectation */
    uint64_t fingerprint;   /* of the inputs, the profiles and the expectations */
    bool is_of_frames;
    bool is_cached; /* or else every profile needs a replay of its own */
    input_cache inputs;
    score_cache scores;
} baseline;

/* Free it whatever this returns. The plan must outlive it. */
bool baseline_open(baseline *baseline, const evaluator_plan *plan, size_t number, text *problem);
void baseline_free(baseline *baseline);
/* Adds a pass over that run to `sum`, but for MEASURE_UNANSWERED. */
void add_run_measures(const baseline *baseline, const meter *meter, size_t failed, measures *sum);

/* What one thread needs for evaluate(). */
void worker_close(struct worker *worker);

#endif
