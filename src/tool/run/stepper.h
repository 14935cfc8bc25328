/* Calls the kernel for step records, and keeps each observer's memory between them. */
#ifndef RUN_STEPPER_H
#define RUN_STEPPER_H

#include "tool/trace/record.h"

#include <interest/crowd.h>
#include <interest/state.h>

/* Ways of stepping that must not change a result. */
typedef enum way {
    WAY_USUAL,
    WAY_SHUFFLED,
    WAY_MEMORY_COPIED, /* saved to bytes and loaded again at every step */
    WAY_UNTRACED,      /* singly, with the vector filter */
    WAY_SCALAR,        /* singly, with the plain filter */
    WAY_CROWD
} way;

/* The library's calls, so that a test can plant a fault in each. */
extern struct kernel_calls {
    ie_status (*step)(ie_workspace *, const ie_inputs *, ie_memory *, ie_decision *, ie_trace *);
    ie_status (*crowd_step)(const ie_crowd *, const ie_member *, ie_memory *, ie_decision *,
                            ie_trace *);
    ie_status (*memory_load)(ie_memory *, const void *, size_t);
    const char *(*use_vectors)(ie_workspace *, bool);
} kernel_calls;

typedef struct remembered {
    ie_memory memory;
    const char *target;
} remembered;

/* Start from {0}, with `traced` and `way` set. */
typedef struct stepper {
    bool traced;       /* works out each candidate's values */
    bool only_changes; /* or else fills in `trace` only where the target changes */
    way way;
    ARRAY(remembered) observers;
    ARRAY(char) workspace_bytes;
    ie_workspace *workspace;
    size_t workspace_capacity;
    ARRAY(ie_values) values;
    ARRAY(ie_candidate) shuffled;
    ARRAY(const char *) shuffled_names, shuffled_hidden;
    uint64_t seed;
} stepper;

/*
 * Fills in a step's results from its inputs. Where its origin is not IE_MEMORY_CONTINUED, it begins
 * from `before`, whose target is called cast.previous. The values last until the next call.
 */
void stepper_step(stepper *stepper, step *step);

/* The same for a member of a crowd, whose step has no list of names. */
void stepper_step_member(stepper *stepper, step *step, const ie_crowd *crowd,
                         const ie_member *member,
                         const char *(*name_of)(const void *context, uint64_t id),
                         const void *context);

/* For a recorded step: keeps its results, and adds the memory and whatever values it lacks. */
void stepper_follow(stepper *stepper, step *step);

void stepper_free(stepper *stepper);

#endif
