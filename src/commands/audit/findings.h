/* What the audit's checks report to. */
#ifndef AUDIT_FINDINGS_H
#define AUDIT_FINDINGS_H

#include "commands/audit/rules.h"
#include "tool/base/string_table.h"

/* Texts that do not apply are NULL. */
typedef struct finding {
    rule rule;
    size_t line; /* 0 in a replay of a scenario */
    bool timed;
    int64_t time_ms;
    uint64_t duration_ms; /* of something that lasted */
    const char *observer;
    const char *subject;                /* the candidate, point or profile that it is about */
    const char *key, *found, *expected; /* of a violation that is one wrong value */
    const char *setting, *advice;       /* of a warning: what to look at, and a sentence on how */
    const char *message;                /* a sentence with neither the time nor the line */
    /* Warnings of one rule, subject and setting are told once, by the first of them. */
    uint64_t times, observers;
    size_t serial; /* breaks ties in sorting */
} finding;

/* Start from {0}. It has its own copies of all texts. */
typedef struct findings {
    bool keep_all; /* neither groups warnings nor stops listing a rule's violations */
    bool ignored[RULE_TOTAL];
    bool muted; /* drops whatever is added */
    ARRAY(finding) violations, warnings;
    uint64_t totals[RULE_TOTAL]; /* listed or not */
    names groups, members;
    text scratch;
    arena arena;
} findings;

/* Takes the finding's message from the format, and fills in `times` and `observers`. */
PRINTF_LIKE(3) void findings_add(findings *all, finding found, const char *format, ...);
/* For a violation with its key, found and expected: "score of Fox is 0.5, and should be 0.6". */
void findings_add_wrong(findings *all, finding found);

uint64_t findings_total(const findings *all, bool warnings);
/* Puts the warnings in order of time. Add nothing after. */
void findings_settle(findings *all);
void findings_free(findings *all);

#endif
