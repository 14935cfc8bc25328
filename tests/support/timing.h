/* What every benchmark shares. Machines are noisy, so only ratios within one run are reported. */
#ifndef TESTS_TIMING_H
#define TESTS_TIMING_H

#include <stddef.h>

typedef struct workload {
    void (*run)(void *context);
    void *context;
    double seconds; /* the fastest round, in processor time */
} workload;

/* Runs the workloads in turn, round after round, so that drift in speed hits all alike. */
void time_workloads(workload *workloads, size_t count, int rounds);

/* One row of a table, which says whether the target was met. A target of 0 is none. */
void report_at_least(const char *work, double ratio, double target);
void report_at_most(const char *work, double ratio, double target);

#endif
