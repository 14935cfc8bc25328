/* How far one value can move before something stops holding. */
#ifndef SWEEP_PASSING_RANGE_H
#define SWEEP_PASSING_RANGE_H

#include "commands/sweep/worker.h"

/* What lies just beyond an end of the room. Shards hold these numbers. */
typedef enum wall { WALL_BREAKS, WALL_INVALID, WALL_RANGE } wall;

typedef struct room {
    double low, high; /* both still hold */
    wall below, above;
} room;

typedef bool (*criterion)(const lab *lab, const measures *measured);

/*
 * Moves one of the values, which must meet the criterion as they are. It looks at every fiftieth of
 * the knob's range at least, so a narrower gap may go unseen.
 */
room room_around(lab *lab, const double *values, size_t knob, criterion holds);

#endif
