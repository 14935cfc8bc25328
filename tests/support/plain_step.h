/*
 * The baseline for benchmarks: the base rules of interest(7), written the obvious way. It shares no
 * code with the kernel, and uses libm, so its last bits may differ. No grace, rest or priority.
 */
#ifndef TESTS_PLAIN_STEP_H
#define TESTS_PLAIN_STEP_H

#include <interest/kernel.h>

/* `ids` is scratch space, one a candidate. False if the step fails. */
bool plain_step(const ie_inputs *inputs, uint64_t *ids, ie_memory *memory, ie_decision *decision);

#endif
