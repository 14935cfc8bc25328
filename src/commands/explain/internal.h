/* What the files of `explain` share. */
#ifndef EXPLAIN_INTERNAL_H
#define EXPLAIN_INTERNAL_H

#include "commands/explain/explain.h"
#include "commands/explain/what_if.h"

/* ---- Recordings with several parts ---- */

/* The instant's own part, or else the first or last that holds its time, and the observer. */
size_t part_meant(const source *source, instant when, const char *observer, bool takes_the_first);
/* A line, unless there is only one. */
void show_part(text *out, const source *source, size_t number);

/* ---- One step in words, as far as its detail allows ---- */

/* All but `tags` may be left zero. */
typedef struct step_notes {
    const tag_table *tags;
    const step *onset;    /* the observer's last change up to this step */
    const char *featured; /* a candidate to list however low it ranks */
    size_t most_listed;   /* candidates; 0 is a screenful */
} step_notes;

/* Whole lines: the target and since when, the decision, its reason, and the scores as bars. */
void explain_step(text *out, const step *step, const step_notes *notes);

/* Whole lines. Without the candidates' values it draws the target and the challenger. */
void draw_score_bars(text *out, const step *step, const step_notes *notes);

/* When the step's target, or its having none, began. False if that is not known. */
bool target_held_since(const step *step, const struct step *onset, int64_t *since_ms);

/* Its place, by name or else by id. Of several with one name: the target, or else the best. */
size_t find_candidate(const step *step, const char *typed);

/* ---- Each observer's last step by a time ---- */

typedef struct last_step {
    kept_step kept, onset; /* the latter is its last change */
    bool has_onset, has_left;
    uint64_t interval_ms; /* since the step before */
    int64_t left_ms;
    what_ifs what_ifs;
} last_step;

typedef struct gone_observer {
    const char *name;
    int64_t left_ms;
} gone_observer;

/* Within one part. */
typedef struct at_time {
    int64_t at_ms;
    const char *candidate; /* as it was typed, or NULL */
    bool all;
    const tag_table *tags;
    const names *observers;
    ie_detail detail;
    size_t part; /* 0 if the run has no other */

    ARRAY(last_step) steps; /* by observer; once finished, only those that are there */
    ARRAY(gone_observer) gone;
    bool has_later_step;
    bool is_past_the_end;     /* nobody has stepped for a while, and nobody will */
    int64_t last_ms, next_ms; /* of anyone's steps */
} at_time;

void at_time_add(at_time *found, const record *record);
void at_time_finish(at_time *found);
void at_time_free(at_time *found);

/* Whether text sums the observers up instead of explaining each. */
bool is_summed_up(const at_time *found);
/* A line for each target, or for each thing that keeps observers from the candidate. */
void show_groups(text *out, const at_time *found, bool only_the_others);
void show_at_time(text *out, const at_time *found);
void put_at_time_json(text *out, const at_time *found);

static inline const step *onset_of(const last_step *last)
{
    return last->has_onset ? &last->onset.step : NULL;
}

/* ---- How one candidate fared with each observer over a run ---- */

typedef enum span_state {
    SPAN_AWAY, /* the observer is */
    SPAN_ABSENT,
    SPAN_INELIGIBLE,
    SPAN_UNASKED,
    SPAN_UNDER_ACQUIRE,
    SPAN_PASSED_OVER, /* it qualifies, but another is the target */
    SPAN_NOT_TARGET,  /* all that a trace without candidates tells */
    SPAN_TARGET,
    SPAN_ON_GRACE
} span_state;

typedef struct best_score {
    bool known;
    float score;
    int64_t time_ms;
    float missed; /* the acquire threshold, if the score is under it */
    size_t part;
    bool is_a_bound; /* the game was not asked about it */
} best_score;

/* Steps in a row with the same state, for the same reason. Names last as long as the run. */
typedef struct history_span {
    span_state state;
    uint8_t eligibility;
    const char *hidden;
    const char *holder;       /* the observer's target at the first step, if another */
    uint8_t decision, reason; /* of the first step */
    size_t part;
    int64_t from_ms, to_ms;
    best_score best;
} history_span;

typedef struct observer_history {
    const char *observer;
    ARRAY(history_span) spans;
    uint64_t looks, watched_ms;
    best_score best, best_miss; /* the latter before it was first the target */
} observer_history;

typedef struct candidate_history {
    const char *candidate;
    const names *observer_names;
    bool has_parts;
    ARRAY(observer_history) observers; /* once finished, only those that have stepped */
} candidate_history;

void history_add(candidate_history *history, const record *record);
void history_finish(candidate_history *history);
void history_free(candidate_history *history);

/* Without `all`, a crowd gets a line an observer, and a long history only a screenful. */
void show_history(text *out, const candidate_history *history, bool all);
void put_history_json(text *out, const candidate_history *history);

/* ---- A pick on the map ---- */

/* With --agent or --point, or where the run shows that nothing else can be meant. */
bool asks_about_a_pick(const invocation *call, source *source);
/* Returns the exit status. With no --at, the time is INT64_MAX. */
int explain_a_pick(invocation *call, source *source, instant when);
/* `part` is 0 if the run has no other. */
void put_pick_json(text *out, const weighed_pick *pick, const what_ifs *changes, size_t part);

#endif
