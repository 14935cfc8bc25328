/* Scores, places and absent names, as every report spells them. */
#ifndef VIEW_SPELLING_H
#define VIEW_SPELLING_H

#include "support/numbers.h"
#include "support/text.h"

#include <interest/base.h>

/* Exactly, and with two decimals at least: 0.50, 0.001. */
spelled as_score(float value);

/* Such as: (10, 2.5, 0) */
void say_vector(text *out, ie_vector vector, int decimals);

static inline const char *or_nobody(const char *name)
{
    return name ? name : "nobody";
}

static inline const char *or_nothing(const char *name)
{
    return name ? name : "nothing";
}

#endif
