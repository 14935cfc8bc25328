#include "lib/kernel/reaction.h"

#include "lib/kernel/timers.h"

static double share_passed(int64_t start_ms, int64_t duration_ms, int64_t now_ms)
{
    int64_t left_ms = ie_time_left(start_ms, duration_ms, now_ms);
    return left_ms ? (double)(duration_ms - left_ms) / (double)duration_ms : 1;
}

float ie_react(const ie_profile *profile, uint64_t seed, const ie_contender *noticed,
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
    double own = share_passed(memory->noticing_ms, wait_ms, now_ms);
    double in_all = share_passed(memory->reacting_ms, ie_scale_duration(wait_ms, 2), now_ms);
    double share = own > in_all ? own : in_all;
    return share < 1 ? (float)ie_clamp(share, 0, 0x1.fffffep-1) : 1;
}
