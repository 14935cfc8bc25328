/*
 * interest(7), read afresh and written the obvious way. Nothing here may call the kernel or its
 * maths, so that the two cannot share a bug.
 */
#ifndef REFERENCE_STEP_RULES_H
#define REFERENCE_STEP_RULES_H

#include <interest/kernel.h>

/* IE_OK, or the first failure that the inputs call for. They do not show a lack of capacity. */
ie_status status_by_the_rules(const ie_inputs *inputs, const ie_memory *memory);

/* For the inputs of a step that does not fail. */
ie_values values_by_the_rules(const ie_inputs *inputs, const ie_candidate *candidate, bool repeated,
                              bool resting);

/* A number of a candidate that is outside its range. */
typedef struct bad_number {
    const char *field; /* NULL if there is none */
    float value;
} bad_number;

/* The first that calls for that eligibility. Only InvalidValue and InvalidEvent have any. */
bad_number bad_number_of(const ie_candidate *candidate, uint8_t eligibility);

/* With id 0, nobody. */
typedef struct contender {
    uint64_t id;
    const char *name;
    float raw, score;
    uint8_t priority; /* the one that counts */
} contender;

bool ranks_before(const contender *a, const contender *b);

/* All that the policy asks about. */
typedef struct situation {
    contender current; /* nobody, if the target is not eligible */
    contender challenger;
    bool has_target, current_leads, stared_too_long;
    bool lost;
    int64_t dwell_left_ms, grace_left_ms;
} situation;

typedef struct ruling {
    const contender *selected; /* NULL for none */
    ie_reason reason;
} ruling;

ruling ruling_by_the_rules(const ie_profile *profile, const situation *now);

/* Whether the policy ever gives that reason for that change. */
bool reason_fits_change(ie_reason reason, ie_decision_kind change);

static inline uint64_t time_since(int64_t start_ms, int64_t now_ms)
{
    return now_ms > start_ms ? (uint64_t)now_ms - (uint64_t)start_ms : 0;
}

static inline int64_t time_left(int64_t start_ms, int64_t duration_ms, int64_t now_ms)
{
    uint64_t passed = time_since(start_ms, now_ms);
    return start_ms > now_ms || passed >= (uint64_t)duration_ms ? 0 : duration_ms - (int64_t)passed;
}

#endif
