/* What to change so that a warning goes. tests/commands/audit/advice.sh follows each piece. */
#ifndef AUDIT_ADVICE_H
#define AUDIT_ADVICE_H

#include "commands/audit/checks.h"

/* The setting, and a sentence about it. */
typedef struct cure {
    const char *setting, *advice;
} cure;

/* For a flicker or a glance, from the step that ended the look. */
cure cure_for_leaving(const step *step, rule rule);
/* For a flicker, from the step that came back: `leaving`, unless a new event brought it back. */
cure cure_for_returning(const step *step, int64_t left_ms, cure leaving);
cure cure_for_near_miss(const ie_profile *profile);

/* These are about the step's candidate at `index`. */
cure cure_for_ineligible(const step *step, size_t index);
cure cure_for_unnoticed(const scrutiny *s, size_t index);
cure cure_for_tie(const step *step, size_t index);

#endif
