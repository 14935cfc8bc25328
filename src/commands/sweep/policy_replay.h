/* Runs the kernel's policy over scores that are already known. */
#ifndef SWEEP_POLICY_REPLAY_H
#define SWEEP_POLICY_REPLAY_H

#include "commands/sweep/sweep.h"

typedef struct mind {
    ie_memory memory;
    const char *target;
    bool has_worked; /* the last step did, and with this memory */
} mind;

/* Start from {0} and set the first five. The rest is scratch space. */
typedef struct playback {
    const tape *tape;
    const scores *scores;
    const ie_prepared *profiles; /* may differ in policy from those that gave the scores */
    meter *meter;
    judge *judge; /* or NULL */

    ARRAY(mind) observers;
    const stint *stint;
    const ie_prepared *prepared;
    mind *own;
    size_t calm_count;           /* shots that changed nothing, and have yet to be reported */
    const envelope *passed_over; /* the last shot's, if the memory has yet to hear of it */
    /* With no target only the top score matters, so the policy's answers about it are kept. */
    float too_weak, strong_enough;
    step step, calm;
    ie_standing worst;
    ie_values entered;
    ARRAY(ie_candidate) candidates;
    ARRAY(const char *) names;
    ARRAY(ie_values) values;
} playback;

/* The meter and the judge end up just as if they had been given every step of a replay. */
void play_back(playback *playback);
void playback_free(playback *playback);

#endif
