#include "support/timing.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>

static double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void time_workloads(workload *workloads, size_t count, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        for (workload *work = workloads; work < workloads + count; work++) {
            double start = processor_seconds();
            work->run(work->context);
            double seconds = processor_seconds() - start;
            if (round == 0 || seconds < work->seconds)
                work->seconds = seconds;
        }
    }
}

static void report(const char *work, double ratio, const char *bound, double target, bool met)
{
    printf("  %-62s %8.2fx", work, ratio);
    if (target > 0)
        printf("   %s %g%s", bound, target, met ? "" : "   MISSED");
    printf("\n");
    fflush(stdout);
}

void report_at_least(const char *work, double ratio, double target)
{
    report(work, ratio, "at least", target, ratio >= target);
}

void report_at_most(const char *work, double ratio, double target)
{
    report(work, ratio, "at most", target, ratio <= target);
}
