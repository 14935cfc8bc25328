/* The targets that were let go at the stare limit, and may not be chosen again yet. */
#ifndef IE_KERNEL_REST_H
#define IE_KERNEL_REST_H

#include "lib/kernel/timers.h"

static inline bool ie_is_resting(const ie_profile *profile, const ie_memory *memory,
                                 const ie_candidate *candidate)
{
    for (size_t i = 0; i < IE_MAX_RESTING && memory->resting[i].id; i++) {
        if (memory->resting[i].id == candidate->id)
            return !ie_is_urgent(profile, candidate->priority);
    }
    return false;
}

static inline bool ie_cuts_rest_short(const ie_candidate *candidate, ie_rest rest, int64_t now_ms)
{
    return candidate->id == rest.id && candidate->event_strength > 0 &&
           candidate->event_time_ms > rest.since_ms && candidate->event_time_ms <= now_ms;
}

/* One that is taken up again, as an urgent one can be, rests no more. */
void ie_rest_drop(ie_memory *memory, uint64_t id);
void ie_rest_begin(ie_memory *memory, uint64_t id, int64_t now_ms);

/* Before a step scores anything: ends each rest that is over, or that a new event cuts short. */
void ie_rests_end(const ie_profile *profile, uint64_t seed, const ie_candidate *candidates,
                  size_t count, int64_t now_ms, ie_memory *memory);

#endif
