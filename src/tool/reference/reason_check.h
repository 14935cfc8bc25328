/* Whether a step's recorded reason can be told with its recorded numbers. */
#ifndef REFERENCE_REASON_CHECK_H
#define REFERENCE_REASON_CHECK_H

#include "tool/trace/record.h"

/* For a step that did not fail and has a profile. It takes the scores and timers on trust. */
bool reason_follows_from_values(const step *step);

#endif
