/* The notes that tell pictures about a scenario's world, occluders and cones of sight. */
#ifndef RUN_WORLD_RECORDS_H
#define RUN_WORLD_RECORDS_H

#include "tool/scenario/scenario.h"

void write_stage(ie_recorder *notes, const scenario *scenario);

#endif
