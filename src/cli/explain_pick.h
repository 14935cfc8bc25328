/* The half of `explain` that is about the map. */
#ifndef CLI_EXPLAIN_PICK_H
#define CLI_EXPLAIN_PICK_H

#include "analysis/expect.h"
#include "cli/command.h"

/* With --agent or --point, or where the run shows that nothing else can be meant. */
bool asks_about_a_pick(const invocation *call, source *source);

/* Returns the exit status. */
int explain_a_pick(invocation *call, source *source);

/* For `check`: the pick that broke an expectation, if one did. */
void explain_missed_pick(source *source, const tuning *tuning, const verdict *verdict, text *out);

#endif
