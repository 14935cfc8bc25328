/* What is legal, but looks bad in a game. */
#ifndef AUDIT_WARNINGS_H
#define AUDIT_WARNINGS_H

#include "commands/audit/advice.h"

/* Start from {.options = ..., .findings = ...}, and free the four lists. */
typedef struct lookout {
    const audit_options *options;
    findings *findings;
    ARRAY(struct gaze) gazes;      /* one an observer */
    ARRAY(struct career) careers;  /* one a candidate */
    size_t *slots, slot_count;     /* a hash table of the careers */
    ARRAY(struct tuning_use) uses; /* one a profile */
} lookout;

static inline finding cured_by(finding warning, rule rule, const char *subject, cure cure)
{
    warning.rule = rule;
    warning.subject = subject;
    warning.setting = cure.setting;
    warning.advice = cure.advice;
    return warning;
}

/* Each takes a step that has been checked and did not fail. */
void watch_gaze(lookout *lookout, const scrutiny *s);
void finish_gazes(lookout *lookout);
void watch_candidates(lookout *lookout, const scrutiny *s);
void finish_candidates(lookout *lookout);
void watch_settings(lookout *lookout, const scrutiny *s);
void finish_settings(lookout *lookout);

#endif
