/* Flicker: a target is left, for one other or for nobody, and is soon taken up again. */
#ifndef OUTCOMES_FLICKER_H
#define OUTCOMES_FLICKER_H

#include "tool/trace/record.h"

enum { FLICKER_MS = 2000, GLANCE_MS = 300 };

/* One an observer. Start from {0}. */
typedef struct flicker_watch {
    const char *left; /* the target before the last change; NULL if none, or if it was to rest */
    uint64_t left_id;
    int64_t left_ms;
    bool left_for_event;
    float novelty, left_novelty; /* of the target and of the one before, when each was chosen */
} flicker_watch;

typedef enum return_kind { NO_RETURN, INTENDED_RETURN, FLICKER } return_kind;

/* Whether novelty is a tenth or more of the selected one's score. A trace of changes lacks both. */
bool is_drawn_by_event(const ie_decision *decision);

/*
 * Whether this step returns to the target that the change before left, at most `within_ms` ago.
 * It reads only the time, origin, status, decision, cast.target and cast.previous.
 */
return_kind flicker_step(flicker_watch *watch, const step *step, int64_t within_ms);

#endif
