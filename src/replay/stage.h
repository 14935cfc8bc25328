/* The notes that tell pictures about a scenario's world, occluders and cones of sight. */
#ifndef REPLAY_STAGE_H
#define REPLAY_STAGE_H

#include "scenario/scenario.h"

void write_stage(ie_recorder *notes, const scenario *scenario);

#endif
