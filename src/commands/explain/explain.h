/* What `check` takes from `explain`. */
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "tool/options/options.h"
#include "tool/outcomes/outcomes.h"

/* Whole lines: the step or the pick at which an expectation first failed. */
void explain_verdict(text *out, source *source, const overrides *overrides, const verdict *verdict);

#endif
