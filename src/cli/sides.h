/* What a command line asks to have compared. */
#ifndef CLI_SIDES_H
#define CLI_SIDES_H

#include "cli/command.h"
#include "experiment/compare.h"

/*
 * Opens the one or two operands, shares -p, --set and --hz out between the sides, and reads the
 * window. With one run and fewer than two -p, side A is the run as written.
 */
bool read_sides(invocation *call, comparison_plan *plan);

#endif
