#include "lib/kernel/rest.h"

void ie_rest_begin(ie_memory *memory, uint64_t id, int64_t now_ms)
{
    for (size_t i = IE_MAX_RESTING - 1; i > 0; i--)
        memory->resting[i] = memory->resting[i - 1];
    memory->resting[0] = (ie_rest){id, now_ms};
}

void ie_rest_drop(ie_memory *memory, uint64_t id)
{
    size_t kept = 0;
    for (size_t i = 0; i < IE_MAX_RESTING && memory->resting[i].id; i++) {
        ie_rest rest = memory->resting[i];
        memory->resting[i] = (ie_rest){0};
        if (rest.id != id)
            memory->resting[kept++] = rest;
    }
}

static bool has_new_event(ie_rest rest, const ie_candidate *candidates, size_t count,
                          int64_t now_ms)
{
    for (size_t i = 0; i < count; i++) {
        if (ie_cuts_rest_short(&candidates[i], rest, now_ms))
            return true;
    }
    return false;
}

void ie_rests_end(const ie_profile *profile, uint64_t seed, const ie_candidate *candidates,
                  size_t count, int64_t now_ms, ie_memory *memory)
{
    size_t kept = 0;
    for (size_t i = 0; i < IE_MAX_RESTING && memory->resting[i].id; i++) {
        ie_rest rest = memory->resting[i];
        memory->resting[i] = (ie_rest){0};
        if (ie_varied_time_left(profile, seed, rest.id, rest.since_ms, profile->look_away_ms,
                                now_ms) > 0 &&
            !has_new_event(rest, candidates, count, now_ms))
            memory->resting[kept++] = rest;
    }
}
