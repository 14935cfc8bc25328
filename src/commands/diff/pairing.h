/* Brings together two sides' steps of one observer and time, however their observers interleave. */
#ifndef DIFF_PAIRING_H
#define DIFF_PAIRING_H

#include "commands/diff/diff.h"

/* Start from {0}, with `deliver` and `user` set. */
typedef struct pairing {
    /* Gets each observer's steps in order. A step with no partner has NULL beside it. */
    void (*deliver)(void *user, size_t observer, const step *const pair[SIDES]);
    void *user;
    names observers;
    ARRAY(struct step_queue) queues;
    size_t bytes_waiting;
} pairing;

/* Takes one or both of the sides' next steps, NULL where a side has ended, and says which. */
void pairing_take(pairing *pairing, const step *const next[SIDES], bool taken[SIDES]);

/* Delivers the steps that still wait. */
void pairing_finish(pairing *pairing);
void pairing_free(pairing *pairing);

#endif
