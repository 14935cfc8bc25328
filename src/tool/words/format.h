/* Scores, places and absent names, as every report spells them. */
#ifndef WORDS_FORMAT_H
#define WORDS_FORMAT_H

#include "tool/base/numbers.h"
#include "tool/base/text.h"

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
