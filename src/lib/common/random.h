/* SplitMix64 over a seed that the caller owns. Its numbers reach golden files, so it is fixed. */
#ifndef IE_COMMON_RANDOM_H
#define IE_COMMON_RANDOM_H

#include "lib/common/exact.h"

static inline uint64_t ie_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t ie_random_next(uint64_t *seed)
{
    return ie_mix(*seed += UINT64_C(0x9e3779b97f4a7c15));
}

static inline double ie_random_between(uint64_t *seed, double low, double high)
{
    return low + ie_mul(high - low, (double)(ie_random_next(seed) >> 11) * 0x1p-53);
}

#endif
