/* Takes a run through an audit. */
#ifndef AUDIT_AUDIT_RUN_H
#define AUDIT_AUDIT_RUN_H

#include "commands/audit/auditor.h"
#include "tool/run/run.h"

/* As it was written, damage and all. */
run *open_for_audit(source *source, const tuning *tuning, text *problem);

/* The audit follows the steps outside the window too, to know the memory within it. */
void audit_window(audit *audit, run *run, const source *source, const window *window);

#endif
