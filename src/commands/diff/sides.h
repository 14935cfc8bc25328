/* What a command line asks to have compared. */
#ifndef DIFF_SIDES_H
#define DIFF_SIDES_H

#include "commands/diff/compare.h"
#include "tool/options/command.h"

/*
 * Opens the one or two operands, shares -p, --set and --hz out between the sides, and reads the
 * window. With one run and fewer than two -p, side A is the run as written.
 */
bool read_sides(invocation *call, comparison_plan *plan);

#endif
