/*
 * Sharing out candidates that have a `max_watchers`, so that not every archer shoots the same man.
 *
 * A step finds such a candidate Taken once its `watchers` has reached the limit. These calls keep
 * that count for a group that steps at one time, in rounds, so that the result depends neither on
 * the order of the observers nor on threads:
 *
 *     give each observer a watcher, with `held` set from its memory
 *     do
 *         ie_count_watchers(), and pack the crowd if there is one
 *         step each that is IE_WAITING, from the memory that it began with; set `wants` and `score`
 *     while ie_settle_watchers() leaves any waiting
 *
 * One round is usual. Each takes time for every pair of an observer and a limited candidate.
 */
#ifndef IE_WATCHERS_H
#define IE_WATCHERS_H

#include "kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ie_watcher_state {
    IE_WAITING,
    IE_JUST_SETTLED, /* its step in this round counts: record it before counting again */
    IE_SETTLED       /* also for one that does not step at this time */
} ie_watcher_state;

/* One observer. Start from {0}. */
typedef struct ie_watcher {
    uint64_t held;  /* its target before this time */
    uint64_t order; /* unique, such as its own id: of equal scores, the lowest wins */
    uint64_t wants; /* what its latest step selected */
    float score;    /* and the score of that */
    uint8_t state;  /* an ie_watcher_state */
    uint8_t reserved[19];
} ie_watcher;

/* Sets each limited candidate's `watchers`: those who held it, and those who have since got it. */
IE_API void ie_count_watchers(ie_candidate *candidates, size_t count, const ie_watcher *watchers,
                              size_t watcher_count);

/* Gives the free places to the highest scores. Returns how many got none, and must step again. */
IE_API size_t ie_settle_watchers(const ie_candidate *candidates, size_t count, ie_watcher *watchers,
                                 size_t watcher_count);

#ifdef __cplusplus
}
#endif

#endif
