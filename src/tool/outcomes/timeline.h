/* One observer's steps as episodes: what it looked at, in which context, and what happened. */
#ifndef OUTCOMES_TIMELINE_H
#define OUTCOMES_TIMELINE_H

#include "tool/outcomes/candidate_labels.h"
#include "tool/trace/record.h"

typedef enum episode_kind {
    EPISODE_TARGET,
    EPISODE_LOST, /* the part of a target's episode that it spent on grace */
    EPISODE_CONTEXT,
    EPISODE_FAILURE, /* steps that failed, named by their status */
    EPISODE_REST,
    EPISODE_EVENT /* takes no time */
} episode_kind;

/* From its first step to the step that ended it, or to the last of all. */
typedef struct episode {
    episode_kind kind;
    const char *name; /* lasts as long as the timeline */
    size_t who;       /* a number in the roster, where there is a candidate */
    int64_t from_ms, to_ms;
    float amount; /* a target's first score, or an event's strength */
    /* For a target: how it began, and how it ended if it did. */
    uint8_t decision, reason, priority, end_reason;
    bool ended;
} episode;

typedef ARRAY(episode) episodes;

/* A candidate in the latest step. */
typedef struct standing {
    size_t who;
    float score;
    bool eligible;
} standing;

typedef struct candidate_past {
    bool has_event;
    int64_t event_ms;
} candidate_past;

/* Start from {0}. */
typedef struct timeline {
    roster roster;
    episodes episodes; /* in the order that they ended; a reader may empty it */
    /* One a candidate, in the step's order. Without candidates: those that the step names. */
    ARRAY(standing) standings;
    size_t target; /* after the latest step; NOT_FOUND for none */
    int64_t first_ms, last_ms;
    uint64_t steps, steps_back, decisions[IE_CLEAR + 1];

    bool has_ids; /* a trace without candidates has only names to go by */
    episode open[EPISODE_REST];
    episodes rests;
    ARRAY(candidate_past) pasts;
    names words;
} timeline;

/* False for a step back in time, which a picture has no place for. It is only counted. */
bool timeline_add(timeline *timeline, const step *step);
/* Closes the episodes that are still going on. */
void timeline_end(timeline *timeline);
void timeline_free(timeline *timeline);

#endif
