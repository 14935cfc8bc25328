/*
 * A seeded stream of steps, full of what trips shortcuts: ties and near ties, repeated ids, bad
 * values, scenes far from the origin or at absurd scales, and times at the ends of int64. It is the
 * same stream on every platform.
 */
#ifndef TESTS_AWKWARD_H
#define TESTS_AWKWARD_H

#include <interest/crowd.h>

enum { AWKWARD_CAPACITY = 600 };

typedef struct awkward_scene {
    uint64_t seed;    /* set this, zero the rest, and call awkward_advance() */
    bool with_extras; /* and this, for reaction, variety, habituation, urgency and watchers */
    ie_context context;
    ie_prepared prepared;
    ie_member member; /* its perceive, if any, reads own_perception */
    ie_memory memory;
    int64_t now_ms;
    size_t count;
    ie_candidate candidates[AWKWARD_CAPACITY];
    float own_perception[AWKWARD_CAPACITY];

    size_t steps_left;
    size_t oddness; /* one value in this many is strange */
    double scale;
    float loudness; /* scales attraction and salience, so that some scenes stay below acquire */
    bool only_points, has_events, has_priorities;
} awkward_scene;

/* Sets up the next step: mostly a small change to the scene, sometimes a new scene and memory. */
void awkward_advance(awkward_scene *scene);

/* The scene as inputs to ie_step(), leaving out the member's self and own perception. */
ie_inputs awkward_inputs(const awkward_scene *scene);

#endif
