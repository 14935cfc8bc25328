/* Holding one recorded step against the rules. */
#ifndef AUDIT_CHECKS_H
#define AUDIT_CHECKS_H

#include "commands/audit/audit.h"
#include "tool/reference/reference.h"

/* What an observer's memory must hold, going by its steps so far. */
typedef struct recall {
    ie_memory memory;
    const char *target;
    /* Records were lost or wrong: until the next change, timers are taken on trust. */
    bool unsure;
    ie_decision last; /* below detail `inputs`, all that is known of where the target was */
} recall;

/* Start from {.findings = ...}, and free `ids`. */
typedef struct scrutiny {
    findings *findings;
    bool trusts_values;
    const step *step;
    size_t line;
    recall *recall;
    /* What the step was decided on, where it could be judged. */
    situation now;
    bool judged;
    ARRAY(uint64_t) ids;
} scrutiny;

/* Reports what is wrong with the step, and brings the recall up to date. */
void check_step(scrutiny *s);

/* Its parts. Each that takes `key` reports unless the two agree, and returns whether they do. */
void check_candidates(scrutiny *s);
void check_standing(scrutiny *s);
void recall_end_rests(recall *recall, const step *step);
void recall_step(recall *recall, const step *step, bool lost);
void check_last_seen(scrutiny *s, const ie_memory *before);

finding finding_at(const scrutiny *s, rule rule);
bool check_word(scrutiny *s, rule rule, const char *key, const char *found, const char *expected);
bool check_integer(scrutiny *s, rule rule, const char *key, int64_t found, int64_t expected);
bool check_score(scrutiny *s, rule rule, const char *key, float found, float expected);
bool check_who(scrutiny *s, rule rule, const char *key, contender found, contender expected);

/* Within 2 float ulps or 1e-12, whichever is larger. */
bool within_tolerance(double found, double expected);

#endif
