/* A run's behaviour in a few whole numbers, which add up over observers and over runs. */
#ifndef SWEEP_MEASURES_H
#define SWEEP_MEASURES_H

#include "tool/outcomes/flicker.h"

/* A look that comes later than this is no reaction to the event. */
enum { REACTION_MS = 5000 };

/* Shards hold these in this order. */
typedef enum measure {
    MEASURE_STEPS,
    MEASURE_ACQUIRES,
    MEASURE_SWITCHES,
    MEASURE_CLEARS,
    MEASURE_FLICKERS,
    MEASURE_HOLDS,
    MEASURE_HELD_MS,
    MEASURE_IDLE_MS,
    MEASURE_WHOLE_HOLDS, /* those that a decision began and a decision ended */
    MEASURE_SHORTEST_MS, /* of them */
    MEASURE_REACTIONS,
    MEASURE_DELAY_MS, /* of all the reactions together */
    MEASURE_EVENTS_MISSED,
    MEASURE_DIFFERING,
    MEASURE_EXPECT_FAILED,
    MEASURE_FINGERPRINT, /* of every decision and target, but not of the reasons */
    MEASURE_COUNT
} measure;

typedef struct measures {
    uint64_t of[MEASURE_COUNT];
} measures;

/* Start from {0}. It holds the changes and not the steps. */
typedef struct meter {
    ARRAY(struct gaze) gazes; /* one an observer */
    names sources;            /* of events */
} meter;

/*
 * `count` steps of one observer, of which this is the last. More than one must follow an earlier
 * step, and change nothing. It reads what flicker_step() does, and the observer.
 */
void meter_steps(meter *meter, const step *step, uint64_t count);

/* For the meter that others are compared with: one step, with its candidates' events. */
void meter_base_step(meter *base, const step *step);

/* Adds all but MEASURE_EXPECT_FAILED to `sum`. */
void meter_read(const meter *meter, const struct meter *base, measures *sum);

/* Readies any meter but a base for another run. */
void meter_restart(meter *meter);
void meter_free(meter *meter);

#endif
