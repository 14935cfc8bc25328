/* What one run of the built command costs. */
#ifndef TESTS_COSTS_H
#define TESTS_COSTS_H

typedef struct cost {
    double seconds, kilobytes; /* of processor time, and of memory at its peak */
} cost;

/* The arguments end with NULL. Standard output is thrown away, and an exit status of 2 aborts. */
cost cost_of_command(const char *const *arguments);

#endif
