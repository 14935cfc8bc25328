#include "lib/kernel/validate.h"

#include "lib/common/exact.h"

ie_status ie_validate_step(const ie_prepared *prepared, const ie_observer *observer,
                           const ie_memory *memory, int64_t now_ms)
{
    if (!prepared || !prepared->valid)
        return IE_INVALID_PROFILE;
    if (!ie_vector_is_finite(observer->position) || !ie_direction_is_valid(observer->forward) ||
        observer->context >= prepared->profile.context_count)
        return IE_INVALID_OBSERVER;
    if (memory->has_stepped && now_ms < memory->last_step_ms)
        return IE_TIME_WENT_BACKWARDS;
    return IE_OK;
}

static bool values_are_valid(const ie_candidate *c)
{
    return ie_is_unit(c->attraction) && ie_is_unit(c->salience) && ie_is_unit(c->perception) &&
           c->kind <= IE_NON_SPATIAL &&
           (c->kind != IE_POINT || (c->max_distance >= 0 && c->max_distance <= FLT_MAX));
}

static bool geometry_is_valid(const ie_candidate *c)
{
    if (c->kind == IE_POINT)
        return ie_vector_is_finite(c->position);
    return c->kind != IE_BEARING || ie_direction_is_valid(c->bearing);
}

static bool event_is_valid(const ie_candidate *c, int64_t now_ms)
{
    return ie_is_unit(c->event_strength) && ie_is_unit(c->event_directionality) &&
           (c->event_strength == 0 || c->event_time_ms <= now_ms);
}

ie_eligibility ie_validate_candidate(const ie_candidate *candidate, int64_t now_ms)
{
    if (!values_are_valid(candidate))
        return IE_INVALID_VALUE;
    if (!geometry_is_valid(candidate))
        return IE_INVALID_GEOMETRY;
    if (!event_is_valid(candidate, now_ms))
        return IE_INVALID_EVENT;
    return candidate->enabled ? IE_ELIGIBLE : IE_DISABLED;
}

ie_eligibility ie_admit_candidate(const ie_candidate *candidate, const ie_context *context)
{
    if (candidate->perception == 0)
        return IE_NOT_PERCEIVED;
    if (context->required_tags & ~candidate->tags)
        return IE_MISSING_REQUIRED_TAG;
    return context->excluded_tags & candidate->tags ? IE_EXCLUDED_TAG : IE_ELIGIBLE;
}
