/* Tries one set of values on all of a lab's runs. Each thread needs a rig of its own. */
#ifndef SWEEP_WORKER_H
#define SWEEP_WORKER_H

#include "commands/sweep/evaluator.h"
#include "tool/outcomes/expect.h"

rig *rig_open(const lab *lab);
void rig_close(rig *rig);

/* `values` has one for each knob. Returns NULL, or why they make a profile invalid. */
const char *rig_try(rig *rig, const double *values, measures *measured);

/* These are for the last valid try, and last until the next. */
verdicts rig_verdicts(const rig *rig, size_t take);
profile rig_profile(const rig *rig, size_t take, size_t number);

#endif
