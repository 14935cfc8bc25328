/* The one exact scorer. */
#ifndef IE_KERNEL_SCORE_H
#define IE_KERNEL_SCORE_H

#include <interest/kernel.h>

/* What a step works out once, for all its candidates. */
typedef struct ie_viewpoint {
    const ie_prepared *prepared;
    const ie_context *context;
    const ie_memory *memory; /* says who is resting */
    ie_vector position;
    ie_vector forward; /* of length 1 */
    int64_t now_ms;
    uint64_t seed;
} ie_viewpoint;

/* For a step that ie_validate_step() has passed. */
ie_viewpoint ie_viewpoint_of(const ie_prepared *prepared, const ie_observer *observer,
                             const ie_memory *memory, int64_t now_ms);

/* The eligibility and the sum of a candidate, given that its id is neither 0 nor repeated. */
void ie_score(const ie_viewpoint *view, const ie_candidate *candidate, ie_values *values);

#endif
