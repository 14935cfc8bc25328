/* Takes a run through an audit. */
#ifndef EXPERIMENT_AUDITING_H
#define EXPERIMENT_AUDITING_H

#include "analysis/audit.h"
#include "replay/run.h"

/* As it was written, damage and all. */
run *open_for_audit(source *source, const tuning *tuning, text *problem);

/* The audit follows the steps outside the window too, to know the memory within it. */
void audit_window(audit *audit, run *run, const source *source, const window *window);

#endif
