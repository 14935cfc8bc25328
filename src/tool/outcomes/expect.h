/* The part of a judge that tests expectations about the map's agents. */
#ifndef OUTCOMES_EXPECT_H
#define OUTCOMES_EXPECT_H

#include "tool/outcomes/outcomes.h"

/* One expectation's progress with one agent. Names are the scenario's own. */
typedef struct agent_progress {
    bool has_picked, has_picked_it, is_in_span;
    const char *point, *state; /* its latest */
    int64_t picked_ms;
    found_instead picks; /* in the span */
} agent_progress;

/* Counts a miss. If it is the first, keeps it and returns true. */
bool verdict_miss(verdict *verdict, clause clause, size_t observer, int64_t time_ms,
                  const char *name, double number);

void count_instead(found_instead *instead, const char *name, size_t count);

/* `agents` has one entry for each of the scenario's agent_names, and starts zeroed. */
void test_map_note(const scenario *scenario, agent_progress *agents, verdict *verdict,
                   const note *note);
void finish_map_test(const scenario *scenario, agent_progress *agents, verdict *verdict);

#endif
