/* Dwell, grace, stare and rest all count down in the same way. */
#ifndef IE_COMMON_TIMER_H
#define IE_COMMON_TIMER_H

#include "lib/common/exact.h"

/* 0 once the duration has passed. A start in the future counts as over. */
static inline int64_t ie_time_left(int64_t start_ms, int64_t duration_ms, int64_t now_ms)
{
    uint64_t passed = ie_elapsed(start_ms, now_ms);
    if (start_ms > now_ms || passed >= (uint64_t)duration_ms)
        return 0;
    return duration_ms - (int64_t)passed;
}

#endif
