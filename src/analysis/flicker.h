/* Flicker: a target is left, for one other or for nobody, and is soon taken up again. */
#ifndef ANALYSIS_FLICKER_H
#define ANALYSIS_FLICKER_H

#include "trace/record.h"

enum { FLICKER_MS = 2000 };

/* One an observer. Start from {0}. */
typedef struct flicker_watch {
    const char *left; /* the target before the last change; NULL if none, or if it was to rest */
    uint64_t left_id;
    int64_t left_ms;
    ie_reason reason;
} flicker_watch;

/*
 * Whether this step returns to the target that the change before left, at most `within_ms` ago.
 * It reads only the time, origin, status, decision, cast.target and cast.previous.
 */
bool flicker_step(flicker_watch *watch, const step *step, int64_t within_ms);

#endif
