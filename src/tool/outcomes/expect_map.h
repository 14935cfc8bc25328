/* The part of a judge that tests expectations about the map's agents. */
#ifndef OUTCOMES_EXPECT_MAP_H
#define OUTCOMES_EXPECT_MAP_H

#include "tool/outcomes/outcomes.h"

/* One expectation's progress with one agent. Names are the scenario's own. */
typedef struct agent_progress {
    bool has_picked, has_picked_it, is_in_span;
    const char *point, *state; /* its latest */
    int64_t picked_ms;
} agent_progress;

/* `agents` has one entry for each of the scenario's agent_names, and starts zeroed. */
void test_map_note(const scenario *scenario, agent_progress *agents, verdict *verdict,
                   const map_note *note);
void finish_map_trial(const scenario *scenario, agent_progress *agents, verdict *verdict);

#endif
