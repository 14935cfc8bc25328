/* The wait before a candidate is taken. */
#ifndef IE_KERNEL_REACTION_H
#define IE_KERNEL_REACTION_H

#include "lib/kernel/policy.h"
#include "lib/kernel/timers.h"

static inline void ie_stop_reacting(ie_memory *memory)
{
    memory->noticing = 0;
    memory->noticing_ms = memory->reacting_ms = 0;
}

static inline double ie_share_passed(int64_t start_ms, int64_t duration_ms, int64_t now_ms)
{
    int64_t left_ms = ie_time_left(start_ms, duration_ms, now_ms);
    return left_ms ? (double)(duration_ms - left_ms) / (double)duration_ms : 1;
}

/* Notes that this is the one to take, and returns how far the wait for it has got, from 0 to 1. */
static inline float ie_react(const ie_profile *profile, uint64_t seed, const ie_contender *noticed,
                             int64_t now_ms, ie_memory *memory)
{
    if (!memory->noticing)
        memory->reacting_ms = now_ms;
    if (memory->noticing != noticed->id)
        memory->noticing_ms = now_ms;
    memory->noticing = noticed->id;
    double acquire = profile->acquire;
    double urgency = acquire < 1 ? (noticed->score - acquire) / (1 - acquire) : 1;
    int64_t wait_ms =
        ie_scale_duration(profile->reaction_ms, 1 - ie_mul(profile->reaction_hurry, urgency));
    wait_ms = ie_varied(profile, seed, noticed->id, memory->noticing_ms, wait_ms);
    /* Candidates that trade the lead start the first wait again and again, but never the second. */
    double own = ie_share_passed(memory->noticing_ms, wait_ms, now_ms);
    double in_all = ie_share_passed(memory->reacting_ms, ie_scale_duration(wait_ms, 2), now_ms);
    double share = own > in_all ? own : in_all;
    return share < 1 ? (float)ie_clamp(share, 0, 0x1.fffffep-1) : 1;
}

#endif
