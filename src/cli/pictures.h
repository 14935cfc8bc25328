/* What `plot` and `report` share. */
#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "cli/command.h"
#include "experiment/compare.h"

#define COMPARE_HELP "with one -p or --set: against the run as written"

/* One side, or two if there are two runs, two profiles or --compare. */
bool read_one_side_or_two(invocation *call, comparison_plan *plan);

#endif
