/* What one observer makes of the scene, handed to the kernel singly or as a member of a crowd. */
#ifndef RUN_PERCEIVER_H
#define RUN_PERCEIVER_H

#include "tool/run/candidates_by_observer.h"
#include "tool/run/run.h"
#include "tool/run/scene.h"
#include "tool/run/sight.h"

typedef struct named_id {
    uint64_t id;
    const char *name;
} named_id;

typedef struct perceiver {
    const scene *scene;
    obstacles obstacles;
    audiences audiences;
    /* For the observer in hand. */
    const observer *observer;
    eyes eyes;
    ARRAY(ie_candidate) candidates;
    ARRAY(const char *) names, hidden;
    /* For crowds. */
    void *crowd_bytes;
    ie_crowd *crowd;
    ARRAY(named_id) names_by_id;
    bool packed;
    int64_t packed_ms;
} perceiver;

/* `company` is how many observers step at this time. */
void perceive_and_step(perceiver *perceiver, stepper *stepper, step *step, size_t company);
void perceiver_free(perceiver *perceiver);

#endif
