/* The audit's findings, for people and for scripts. */
#ifndef AUDIT_OUTPUT_H
#define AUDIT_OUTPUT_H

#include "commands/audit/audit.h"

typedef struct audited {
    const char *file, *name;
    ie_detail detail;
    bool strict;
    const bool *fail_on; /* one a rule */
    audit_result result;
} audited;

bool audit_passed(const audited *run);
void show_audit(text *out, const audited *run);
void show_audit_json(text *out, const audited *run);

#endif
