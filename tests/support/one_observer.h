/* One observer and a few candidates, for tests whose values are worked out from the rules. */
#ifndef TESTS_ONE_OBSERVER_H
#define TESTS_ONE_OBSERVER_H

#include <interest/kernel.h>

enum { RIG_CAPACITY = 16 };

typedef struct kernel_rig {
    ie_profile profile; /* its one context is the next member */
    ie_context context;
    ie_observer observer;
    ie_memory memory;
    ie_candidate candidates[RIG_CAPACITY];
    size_t count;
    ie_decision decision;
    ie_trace trace;
    ie_values values[RIG_CAPACITY];
} kernel_rig;

/* Every default, and no candidates. */
void rig_start(kernel_rig *rig);

/* Adds a default candidate of the kind, whose id is its place in the list, from 1. */
ie_candidate *rig_add(kernel_rig *rig, ie_kind kind);

/* A traced step. It fails the test unless an untraced step does just the same. */
ie_status rig_step(kernel_rig *rig, int64_t now_ms);

/*
 * For tests of the policy: a candidate's score is its attraction, and the thresholds are exact in
 * binary: acquire 0.5, release 0.25, switch_margin 0.125 and override_margin 0.375.
 */
void rig_start_policy(kernel_rig *rig, size_t candidate_count);

/* Gives candidates 1 and 2 these scores, steps, and checks the outcome. */
#define assert_step(rig, now_ms, first, second, wanted_kind, wanted_id, wanted_reason) \
    do {                                                                               \
        (rig)->candidates[0].attraction = first;                                       \
        (rig)->candidates[1].attraction = second;                                      \
        assert_int_equal(rig_step(rig, now_ms), IE_OK);                                \
        assert_string_equal(ie_reason_name((rig)->decision.reason),                    \
                            ie_reason_name(wanted_reason));                            \
        assert_int_equal((rig)->decision.kind, wanted_kind);                           \
        assert_int_equal((rig)->decision.selected, wanted_id);                         \
    } while (0)

/* The floats on either side. */
#define just_below(x) nextafterf(x, -INFINITY)
#define just_above(x) nextafterf(x, INFINITY)

#endif
