/* Whether anything in a scenario is ever in range, which it is not if the units are wrong. */
#ifndef RUN_RANGE_CHECK_H
#define RUN_RANGE_CHECK_H

#include "tool/scenario/scenario.h"

typedef struct near_miss {
    double distance, range;
} near_miss;

/* True if there are points, and none is in any observer's range. A large scenario is sampled. */
bool nothing_is_in_range(const scenario *scenario, near_miss *nearest);

#endif
