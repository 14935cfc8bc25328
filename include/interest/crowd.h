/*
 * Many observers, one shared list of candidates.
 *
 * Pack the list once a frame, then step each member against it. A member gets exactly what
 * ie_step() would give on the list without its own self, and with its own perception multiplied in.
 * What is out of its range costs it next to nothing. interest-speed(7) says when a crowd pays.
 */
#ifndef IE_CROWD_H
#define IE_CROWD_H

#include "kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ie_crowd ie_crowd;

/* The bytes needed for lists of up to max_candidates; 0 if that is too many. */
IE_API size_t ie_crowd_size(size_t max_candidates);

/*
 * Lays an empty crowd in the caller's bytes, at any alignment. NULL if they are too few. Do it once
 * and not every frame, and do not move the bytes afterwards.
 */
IE_API ie_crowd *ie_crowd_init(void *bytes, size_t size, size_t max_candidates);

/* As ie_workspace_use_vectors(). */
IE_API const char *ie_crowd_use_vectors(ie_crowd *crowd, bool allowed);

/*
 * Checks and sorts this frame's list, which must then stay in place and unchanged until the last
 * member has stepped. Fails only with IE_INSUFFICIENT_CAPACITY.
 */
IE_API ie_status ie_crowd_pack(ie_crowd *crowd, const ie_candidate *candidates, size_t count,
                               int64_t now_ms);

/*
 * How well a member perceives candidates[index], from 0 to 1. The candidate's perception becomes
 * (float)((double)perception * result); any other result makes it IE_INVALID_VALUE.
 *
 * A step asks only about the target and the few that could beat the best so far, at most once each,
 * so a line-of-sight test belongs here. Which it asks about, and in what order, may differ between
 * machines, versions and packs: the answer must not depend on that.
 */
typedef float ie_perceive_fn(void *user, size_t index);

/* One observer in a crowd. Start from {0}. */
typedef struct ie_member {
    const ie_prepared *prepared;
    ie_perceive_fn *perceive; /* NULL leaves each candidate's perception as it is */
    void *user;               /* passed to perceive */
    const void *reserved_pointer;
    uint64_t self; /* the member never sees a candidate with this id; 0 for none */
    ie_observer observer;
    uint64_t reserved[3];
} ie_member;

/*
 * Steps one member at the time that was packed. It only reads the crowd, so any number of threads
 * may step different members at once. `trace` may be NULL, and its `values` must be: only ie_step()
 * traces each candidate. Fails as ie_step() does, or else with IE_INVALID_ARGUMENT for such values.
 */
IE_API ie_status ie_crowd_step(const ie_crowd *crowd, const ie_member *member, ie_memory *memory,
                               ie_decision *decision, ie_trace *trace);

/* What a member's `perceive` said about candidates[index]. */
typedef struct ie_answer {
    uint32_t index;
    float perception;
} ie_answer;

typedef struct ie_answers {
    ie_answer *items; /* set by the caller; as many as the list has candidates is always enough */
    size_t capacity;
    size_t count; /* set by the step; above the capacity if some did not fit */
    size_t reserved[3];
} ie_answers;

/* ie_crowd_step(), keeping the callback's answers for the recorder. Each thread needs its own. */
IE_API ie_status ie_crowd_step_keeping(const ie_crowd *crowd, const ie_member *member,
                                       ie_memory *memory, ie_decision *decision, ie_trace *trace,
                                       ie_answers *answers);

#ifdef __cplusplus
}
#endif

#endif
