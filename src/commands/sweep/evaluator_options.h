/* What sweep and tune share on the command line. */
#ifndef SWEEP_EVALUATOR_OPTIONS_H
#define SWEEP_EVALUATOR_OPTIONS_H

#include "commands/sweep/evaluator.h"
#include "tool/options/command.h"

#define EXPECT_OPTION                                                           \
    {                                                                           \
        "expect", "PROFILE", "judge the expectations that name this profile", 0 \
    }

/* For the operands, with -p, --set, --hz, -j and --expect. NULL after complaining. */
lab *open_lab(invocation *call, knobs knobs);

#endif
