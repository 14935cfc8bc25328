/* The two halves of `check`: the whole suite, and one scenario of it. */
#ifndef CHECK_PLAN_H
#define CHECK_PLAN_H

#include "commands/check/results.h"
#include "commands/check/suite.h"

typedef struct check_plan {
    suite suite;
    overrides overrides;
    ie_detail detail;
    bool update, determinism;
    const char *repeated_options; /* those that a command to accept a change needs again */
} check_plan;

/* What checking one scenario gives. Threads may check different ones at once. */
typedef struct checked {
    file_results *results;
    path_list claims; /* the golden files that are its own */
    text warnings;    /* only with `results` */
    arena arena;
} checked;

/* With no `results`, it only finds the claims. */
void check_scenario(const check_plan *plan, const suite_entry *entry, checked *checked);

#endif
