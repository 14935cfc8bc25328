/* Turns a value at every step into the few keys of a track. */
#ifndef EXPORT_KEYFRAMES_H
#define EXPORT_KEYFRAMES_H

#include "tool/base/base.h"

#include <interest/base.h>

typedef enum key_type {
    KEY_WHOLE, /* never blends */
    KEY_RANGE, /* a float that is kept as it is */
    KEY_UNIT,
    KEY_DIRECTION,
    KEY_PLACE
} key_type;

typedef struct sample {
    int64_t ms;
    ie_vector value; /* a single number is x */
    uint64_t whole;
    bool hold;
} sample;

typedef ARRAY(sample) samples;

/* How far a track may stray from its samples. With 0 it gives their very bits. */
typedef struct leeway {
    double fraction; /* of a unit value's range, a direction's length, or `length` */
    double length;
} leeway;

/* Here NaN is itself. */
bool same_number(double a, double b);

/* Sorts by time and drops repeats. False if two of one time differ. */
bool merge_samples(samples *all);

/* Replaces samples, whose times rise, with keys. */
void fit_keys(samples *track, key_type type, leeway leeway);

#endif
