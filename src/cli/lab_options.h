/* What sweep and tune share on the command line. */
#ifndef CLI_LAB_OPTIONS_H
#define CLI_LAB_OPTIONS_H

#include "cli/command.h"
#include "experiment/lab.h"

#define EXPECT_OPTION                                                           \
    {                                                                           \
        "expect", "PROFILE", "judge the expectations that name this profile", 0 \
    }

/* For the operands, with -p, --set, --hz, -j and --expect. NULL after complaining. */
lab *open_lab(invocation *call, knobs knobs);

#endif
