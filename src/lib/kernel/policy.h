/* From scores to a decision. Only the current target and the best of the rest matter. */
#ifndef IE_KERNEL_POLICY_H
#define IE_KERNEL_POLICY_H

#include <interest/kernel.h>

typedef struct ie_contender {
    uint64_t id;               /* 0 for nobody */
    const ie_vector *position; /* NULL unless it is a point in sight */
    float raw, score;
    uint8_t priority; /* as given; it counts only above a threshold */
} ie_contender;

/* Start from all zeroes, then enter the target and every candidate that could be the challenger. */
typedef struct ie_standing {
    ie_contender current; /* nobody unless the target is eligible */
    ie_contender challenger;
    bool current_present;
    uint8_t current_eligibility;
} ie_standing;

/* The candidate must stay where it is until ie_decide() has run. */
void ie_standing_enter(ie_standing *standing, const ie_profile *profile, uint64_t target,
                       const ie_candidate *candidate, const ie_values *values);

/* Applies the policy table and updates the memory. `trace` may be NULL. */
void ie_decide(const ie_profile *profile, uint64_t seed, const ie_standing *standing,
               int64_t now_ms, ie_memory *memory, ie_decision *decision, ie_trace *trace);

#endif
