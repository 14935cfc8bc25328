/* The input of the step's fuzzer: these bytes, with as many candidates as there are bytes for. */
#ifndef TESTS_STEP_CASE_H
#define TESTS_STEP_CASE_H

#include <interest/kernel.h>

enum { MOST_FUZZED = 40 };

typedef struct step_case {
    ie_profile profile;
    ie_context context;
    ie_observer observer;
    int64_t times_ms[2];
    ie_candidate candidates[MOST_FUZZED];
} step_case;

#endif
