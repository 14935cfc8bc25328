/* What the memory keeps about its target. */
#ifndef IE_KERNEL_TARGET_H
#define IE_KERNEL_TARGET_H

#include "lib/common/timer.h"
#include "lib/kernel/policy.h"

static inline void ie_target_choose(ie_memory *memory, uint64_t id, int64_t now_ms)
{
    memory->target = id;
    memory->chosen_ms = id ? now_ms : 0;
    memory->raw = memory->score = 0;
    memory->priority = memory->sighting_count = 0;
    memory->sightings[0] = memory->sightings[1] = (ie_sighting){0};
    memory->lost = false;
    memory->lost_ms = 0;
}

/* Runs with or without grace, so that a profile that has it can take over at any step. */
static inline void ie_target_perceive(ie_memory *memory, const ie_contender *target, int64_t now_ms)
{
    memory->raw = target->raw;
    memory->score = target->score;
    memory->priority = target->priority;
    memory->lost = false;
    memory->lost_ms = 0;
    if (target->position) {
        memory->sightings[1] = memory->sightings[0];
        memory->sightings[0] = (ie_sighting){*target->position, now_ms};
        memory->sighting_count = memory->sighting_count ? 2 : 1;
    }
}

/* Returns the grace that is left. */
static inline int64_t ie_target_lose(ie_memory *memory, int64_t grace_ms, int64_t now_ms)
{
    if (!memory->lost)
        memory->lost_ms = now_ms;
    memory->lost = true;
    return ie_time_left(memory->lost_ms, grace_ms, now_ms);
}

/* Tells the host where the target was last seen, and how it was moving. */
static inline void ie_target_report(const ie_memory *memory, ie_decision *decision)
{
    const ie_sighting *latest = &memory->sightings[0];
    const ie_sighting *earlier = &memory->sightings[1];
    if (memory->sighting_count == 0)
        return;
    decision->last_seen = memory->target;
    decision->last_position = latest->position;
    if (memory->sighting_count > 1 && earlier->time_ms < latest->time_ms) {
        double seconds = (double)ie_elapsed(earlier->time_ms, latest->time_ms) / 1000;
        decision->last_velocity =
            ie_divide(ie_subtract(latest->position, earlier->position), seconds);
    }
}

#endif
