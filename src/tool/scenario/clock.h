/* When a scenario steps. */
#ifndef SCENARIO_CLOCK_H
#define SCENARIO_CLOCK_H

#include "tool/scenario/scenario.h"

typedef struct cadence {
    int64_t start_ms, end_ms;
    double hz;
} cadence;

/* An `hz` of 0 is the scenario's own. */
cadence cadence_of(const scenario *scenario, double hz);
bool cadence_is_too_long(cadence cadence);

/* The time of step k, counted from 0. False past the end. */
bool cadence_time(cadence cadence, uint64_t k, int64_t *time_ms);

/* The observer's last step at or before a time. False if it has none by then. */
bool last_step_by(cadence cadence, const observer *observer, int64_t time_ms, int64_t *step_ms);

/* The times that an expectation tests for an observer. False if it steps at none of them. */
bool expectation_span(cadence cadence, const expectation *expected, const observer *observer,
                      int64_t *from_ms, int64_t *to_ms);

#endif
