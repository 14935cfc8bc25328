/* Each settings struct filled with its defaults, and a candidate given its events. */
#include "lib/common/fields.h"
#include "lib/common/timer.h"

#include <interest/crowd.h>

/* A built game depends on these sizes, so new fields come out of the reserved space. */
_Static_assert(sizeof(ie_candidate) == 96, "ie_candidate changed size");
_Static_assert(sizeof(ie_context) == 304, "ie_context changed size");
_Static_assert(sizeof(ie_profile) == 160 + 2 * sizeof(void *), "ie_profile changed size");
_Static_assert(sizeof(ie_prepared) == sizeof(ie_profile) + 128, "ie_prepared changed size");
_Static_assert(sizeof(ie_observer) == 64, "ie_observer changed size");
_Static_assert(sizeof(ie_memory) == 256, "ie_memory changed size");
_Static_assert(sizeof(ie_decision) == 96, "ie_decision changed size");
_Static_assert(sizeof(ie_values) == 72, "ie_values changed size");
_Static_assert(sizeof(ie_trace) == 80 + 2 * sizeof(void *), "ie_trace changed size");
_Static_assert(sizeof(ie_inputs) == 96 + 4 * sizeof(void *), "ie_inputs changed size");
_Static_assert(sizeof(ie_member) == 96 + 4 * sizeof(void *), "ie_member changed size");
_Static_assert(sizeof(ie_answers) == 6 * sizeof(void *), "ie_answers changed size");

static const ie_context default_context = {.fallback_affinity = 0.5f};

ie_candidate ie_candidate_default(void)
{
    return (ie_candidate){.kind = IE_POINT,
                          .attraction = 0.5f,
                          .salience = 0.5f,
                          .perception = 1,
                          .event_directionality = 1,
                          .enabled = true};
}

void ie_candidate_event(ie_candidate *candidate, int64_t now_ms, float strength,
                        int64_t forget_after_ms)
{
    bool is_forgotten = candidate->event_strength == 0 ||
                        (forget_after_ms > 0 &&
                         ie_time_left(candidate->event_time_ms, forget_after_ms, now_ms) == 0);
    unsigned repeats = is_forgotten ? 0 : candidate->event_repeats + 1U;
    candidate->event_repeats = repeats < UINT16_MAX ? (uint16_t)repeats : UINT16_MAX;
    candidate->event_time_ms = now_ms;
    candidate->event_strength = strength;
}

ie_context ie_context_default(void)
{
    return default_context;
}

ie_profile ie_profile_default(void)
{
    ie_profile profile = {.contexts = &default_context, .context_count = 1};
    for (size_t i = 0; i < IE_FIELD_COUNT; i++)
        ie_field_set(&ie_fields[i], &profile, ie_fields[i].initial);
    return profile;
}

ie_observer ie_observer_default(void)
{
    return (ie_observer){.forward = {1, 0, 0}};
}
