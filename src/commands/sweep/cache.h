/* What the evaluator keeps of a run, so that it need not play the run again for each profile. */
#ifndef SWEEP_CACHE_H
#define SWEEP_CACHE_H

#include "commands/sweep/sweep.h"

bool parameter_changes_scores(const parameter *parameter);
bool parameter_reaches(const parameter *parameter, const profile *profile);
/* Once `current` is known: completes the range to search, given a profile that it applies to. */
void parameter_settle_range(parameter *parameter, const profile *profile);

/* ---- The meter, which turns steps into measures. It holds the changes and not the steps. ---- */

typedef struct meter {
    ARRAY(struct observer_meter) observers;
    names sources; /* of events */
} meter;

/*
 * `count` steps of one observer, of which this is the last. More than one must follow an earlier
 * step, and change nothing. It reads what flicker_step() does, and the observer.
 */
void meter_steps(meter *meter, const step *step, uint64_t count);
/* For the meter that others are compared with: one step, with its candidates' events. */
void meter_base_step(meter *base, const step *step);
/* Adds all but MEASURE_EXPECT_FAILED to `sum`. */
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

/*
 * Steps in a row of one observer. They have one profile and the same expectations, and time runs
 * forwards through them. Only the first can bring its own memory.
 */
typedef struct cached_segment {
    size_t observer, profile, first_step, count;
    ie_origin origin;
    const remembered *before; /* unless the origin is IE_MEMORY_CONTINUED */
    bool overflowed;          /* the host had no room, which no profile would change */
    bool shows_scores;        /* to an expectation */
} cached_segment;

typedef struct observer_steps {
    ARRAY(cached_step) steps;
    ARRAY(struct tested_span) tested; /* by expectations */
    size_t open_segment;              /* from 1; 0 if the next step must begin one */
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
    run *run; /* owns the names and the profiles */
    ARRAY(const profile *) profiles;
    tag_table tags;
    meter base;
    size_t expectation_count, failed_count;
    uint64_t fingerprint; /* of the inputs, the profiles and the expectations */
    bool is_cached;       /* or else every profile needs a replay of its own */
    input_cache inputs;
    score_cache scores;
} baseline;

/* Free it whatever this returns. The plan must outlive it. */
bool baseline_open(baseline *baseline, source *source, const evaluator_plan *plan, text *problem);
void baseline_free(baseline *baseline);

/* Whether it is a setting of that profile. An affinity is not if the run lacks the tag. */
bool parameter_applies(const baseline *baseline, const parameter *parameter,
                       const profile *profile);

/* What one thread needs for evaluate(). */
void worker_close(struct worker *worker);

#endif
