/* The part of a judge that tests expectations about the map's agents. */
#ifndef OUTCOMES_EXPECT_H
#define OUTCOMES_EXPECT_H

#include "tool/outcomes/outcomes.h"

/* One expectation's progress with one agent. Names are the scenario's own. */
typedef struct agent_progress {
    bool has_picked, has_picked_it, is_in_span;
    const char *point, *state; /* its latest */
    int64_t picked_ms;
} agent_progress;

/* Counts a miss, and keeps it if it is the first. */
void verdict_miss(verdict *verdict, clause clause, size_t observer, int64_t time_ms,
                  const char *name, double number);

/* `agents` has one entry for each of the scenario's agent_names, and starts zeroed. */
void test_map_note(const scenario *scenario, agent_progress *agents, verdict *verdict,
                   const map_note *note);
void finish_map_test(const scenario *scenario, agent_progress *agents, verdict *verdict);

#endif
