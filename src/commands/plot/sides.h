/* What `plot` and `report` share. */
#ifndef PLOT_SIDES_H
#define PLOT_SIDES_H

#include "commands/diff/compare.h"
#include "tool/options/command.h"

#define COMPARE_HELP "with one -p or --set: against the run as written"

/* One side, or two if there are two runs, two profiles or --compare. */
bool read_one_side_or_two(invocation *call, comparison_plan *plan);

#endif
