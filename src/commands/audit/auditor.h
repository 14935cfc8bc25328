/* Judges a run by its own reading of interest(7): records in, findings out. */
#ifndef AUDIT_AUDITOR_H
#define AUDIT_AUDITOR_H

#include "commands/audit/findings.h"
#include "tool/trace/record.h"

typedef struct audit_options {
    int64_t flicker_ms;    /* a return to a target within this long is a flicker */
    int64_t glance_ms;     /* a look shorter than this is a glance */
    int64_t stare_ms;      /* a look longer than this is a stare */
    int64_t notice_ms;     /* an event should turn a head within this long */
    double near_miss;      /* a best score within this of acquire is a near miss */
    double event_strength; /* weaker events may go unnoticed */
    bool keep_all;
    bool ignored[RULE_TOTAL];
    bool only_warnings; /* does not work the scores out again, which is quicker */
} audit_options;

audit_options audit_options_default(void);

typedef struct audit_result {
    const findings *findings;
    uint64_t steps, candidates, picks; /* that it saw */
    size_t observers;
    const char *const *unchecked; /* what the detail kept it from checking, until a NULL */
} audit_result;

typedef struct audit audit;

/* `detail` is that of the file, or of the replay: run_catalog(run)->detail. */
audit *audit_open(const audit_options *options, ie_detail detail);
/* Give it every record, of a run opened with `candidates`. */
void audit_record(audit *audit, const record *record);
/* The same for a record outside the part being judged: nothing is reported of it. */
void audit_pass_over(audit *audit, const record *record);
/* Call it before closing the run. The result lasts until audit_close(). */
audit_result audit_finish(audit *audit);
void audit_close(audit *audit);

#endif
