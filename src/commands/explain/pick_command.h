/* The half of `explain` that is about the map. */
#ifndef EXPLAIN_PICK_COMMAND_H
#define EXPLAIN_PICK_COMMAND_H

#include "tool/options/command.h"
#include "tool/outcomes/expect.h"

/* With --agent or --point, or where the run shows that nothing else can be meant. */
bool asks_about_a_pick(const invocation *call, source *source);

/* Returns the exit status. */
int explain_a_pick(invocation *call, source *source);

/* For `check`: the pick that broke an expectation, if one did. */
void explain_missed_pick(source *source, const tuning *tuning, const verdict *verdict, text *out);

#endif
