/* What rules a step or a candidate out before any score is worked out. */
#ifndef IE_KERNEL_VALIDATE_H
#define IE_KERNEL_VALIDATE_H

#include <interest/kernel.h>

/* Every way that a step can fail, but for capacity. */
ie_status ie_validate_step(const ie_prepared *prepared, const ie_observer *observer,
                           const ie_memory *memory, int64_t now_ms);

/* The eligibilities from InvalidValue to Disabled, which are the same for every observer. */
ie_eligibility ie_validate_candidate(const ie_candidate *candidate, int64_t now_ms);

/* The eligibilities from NotPerceived to ExcludedTag. */
ie_eligibility ie_admit_candidate(const ie_candidate *candidate, const ie_context *context);

/* Its own watchers keep it, unless its limit has been lowered below their number. */
static inline bool ie_is_taken(const ie_candidate *candidate, uint64_t target)
{
    return candidate->max_watchers &&
           candidate->watchers >= candidate->max_watchers + (candidate->id == target);
}

#endif
