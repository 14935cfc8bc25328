/* The kernel's timers, as variety stretches them and urgency lifts them. */
#ifndef IE_KERNEL_TIMERS_H
#define IE_KERNEL_TIMERS_H

#include "lib/common/random.h"
#include "lib/common/timer.h"

#include <interest/kernel.h>

/* A share of a duration, rounded down. */
static inline int64_t ie_scale_duration(int64_t duration_ms, double factor)
{
    double scaled = (double)duration_ms * factor;
    return scaled < 0x1p63 ? (int64_t)scaled : INT64_MAX;
}

/* How long a timer about that candidate runs. It is a hash, so a replay gives the same. */
static inline int64_t ie_varied(const ie_profile *profile, uint64_t seed, uint64_t id,
                                int64_t start_ms, int64_t duration_ms)
{
    if (profile->variety == 0)
        return duration_ms;
    uint64_t hash = ie_mix(ie_mix(seed) ^ id) ^ (uint64_t)start_ms;
    return ie_scale_duration(duration_ms,
                             1 + ie_mul(profile->variety, ie_random_between(&hash, -1, 1)));
}

static inline int64_t ie_varied_time_left(const ie_profile *profile, uint64_t seed, uint64_t id,
                                          int64_t start_ms, int64_t duration_ms, int64_t now_ms)
{
    return ie_time_left(start_ms, ie_varied(profile, seed, id, start_ms, duration_ms), now_ms);
}

static inline bool ie_is_urgent(const ie_profile *profile, uint8_t priority)
{
    return profile->urgent_priority > 0 && (float)priority >= profile->urgent_priority;
}

static inline bool ie_stared_too_long(const ie_profile *profile, uint64_t seed,
                                      const ie_memory *memory, int64_t now_ms)
{
    return profile->max_stare_ms > 0 &&
           ie_varied_time_left(profile, seed, memory->target, memory->chosen_ms,
                               profile->max_stare_ms, now_ms) == 0;
}

#endif
