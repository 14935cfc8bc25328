/* Seeded randomness for property tests and benchmarks: the same numbers on every platform. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include "lib/common/random.h"

#include <stddef.h>

static inline uint64_t random_bits(uint64_t *seed)
{
    return ie_random_next(seed);
}

static inline size_t random_below(uint64_t *seed, size_t limit)
{
    return (size_t)(random_bits(seed) % limit);
}

static inline double random_between(uint64_t *seed, double low, double high)
{
    return ie_random_between(seed, low, high);
}

#endif
