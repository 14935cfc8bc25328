/* What a cone of sight and the scenario's occluders hide. */
#ifndef RUN_SIGHT_H
#define RUN_SIGHT_H

#include "tool/scenario/scenario.h"

typedef struct obstacle {
    double low[3], high[3];
    const char *hides; /* "behind Pillar 2" */
} obstacle;

typedef struct obstacles {
    const obstacle *items;
    size_t count;
} obstacles;

obstacles obstacles_of(const scenario *scenario, arena *arena);

typedef struct eyes {
    ie_vector position, forward;
    double least_cosine, range;
} eyes;

eyes eyes_of(const sight *sight, const ie_observer *observer);

/* Why the point cannot be seen, in words that follow "hidden"; NULL if it can. */
const char *why_hidden(const eyes *eyes, obstacles obstacles, ie_vector point);

#endif
