/* From values that merely pass to values that pass with room to spare. */
#ifndef TUNE_ADD_MARGIN_H
#define TUNE_ADD_MARGIN_H

#include "commands/sweep/sweep.h"

typedef struct centred {
    double values[MOST_KNOBS];
    room rooms[MOST_KNOBS];
    double cost; /* grows with distance from the current values, and with lack of room */
} centred;

/* The values must meet every expectation, and the result does. */
centred centre(lab *lab, const double *values);

#endif
