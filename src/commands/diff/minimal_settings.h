/* The smallest set of B's settings that makes A select what B did. */
#ifndef DIFF_MINIMAL_SETTINGS_H
#define DIFF_MINIMAL_SETTINGS_H

#include "tool/outcomes/outcomes.h"
#include "tool/run/run.h"

enum { MOST_DIFFERENCES = sizeof((differences){0}.items) / sizeof(difference) };

/* Places in a list of differences. */
typedef struct setting_set {
    uint8_t items[MOST_DIFFERENCES];
    size_t count;
} setting_set;

typedef struct cause {
    bool exists;
    setting_set settings; /* in the list's order; empty if no set will do, or none is needed */
    bool is_rough;        /* the search was cut short, so a smaller set may have been missed */
    size_t trials;
} cause;

/* `a` is the step as A took it, and `wanted` the id that B selected, or 0. */
cause find_cause(const trial *a, const differences *differing, uint64_t wanted);

#endif
