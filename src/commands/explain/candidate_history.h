/* How one candidate fared with each observer over a run. */
#ifndef EXPLAIN_CANDIDATE_HISTORY_H
#define EXPLAIN_CANDIDATE_HISTORY_H

#include "tool/trace/trace.h"

typedef enum lot {
    LOT_ABSENT,
    LOT_INELIGIBLE,
    LOT_UNDER_ACQUIRE,
    LOT_PASSED_OVER, /* it qualifies, but another is the target */
    LOT_NOT_TARGET,  /* all that a trace without candidates tells */
    LOT_TARGET,
    LOT_ON_GRACE
} lot;

/* A score, and when it was reached. */
typedef struct peak {
    bool known;
    float score;
    int64_t time_ms;
    float missed; /* the acquire threshold, if the score is under it */
} peak;

/* Steps in a row with the same lot, for the same reason. Names last as long as the run. */
typedef struct chapter {
    lot lot;
    uint8_t eligibility;
    const char *hidden;
    const char *holder;       /* the observer's target at the first step, if another */
    uint8_t decision, reason; /* of the first step */
    int64_t from_ms, to_ms;
    peak best;
} chapter;

typedef struct tale {
    const char *observer;
    ARRAY(chapter) chapters;
    uint64_t looks, watched_ms;
    peak best, best_miss; /* the latter before it was first the target */
} tale;

/* Start from {.candidate}. */
typedef struct story {
    const char *candidate;
    ARRAY(tale) tales; /* by observer; once finished, only those that have stepped */
} story;

void story_add(story *story, const step *step);
void story_finish(story *story);
void story_free(story *story);

/* Its place, by name or else by id. Of several with one name: the target, or else the best. */
size_t find_candidate(const step *step, const char *typed);

#endif
