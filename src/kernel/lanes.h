/* What lanes_bound.h and lanes_sift.h need, besides a processor's operations. */
#ifndef IE_LANES_H
#define IE_LANES_H

#include "kernel/bits.h"
#include "kernel/exact.h"
#include "kernel/tree.h"
#include "kernel/workspace.h"

/* 64 roundings of a float near 1: several times what any bound's arithmetic can lose. */
#define IE_SLACK 0x1p-18f

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define IE_ALWAYS_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define IE_ALWAYS_INLINE static __forceinline
#else
#define IE_ALWAYS_INLINE static inline
#endif

/* Candidates are read sixteen bytes at a time. */
_Static_assert(offsetof(ie_candidate, tags) == 8 && offsetof(ie_candidate, position) == 16 &&
                   offsetof(ie_candidate, event_time_ms) == 40 &&
                   offsetof(ie_candidate, attraction) == 60 &&
                   offsetof(ie_candidate, event_strength) == 76 &&
                   offsetof(ie_candidate, kind) == 84 && offsetof(ie_candidate, priority) == 86,
               "ie_candidate changed its layout");

/* An id in one lane. Equal ids fold alike, and others seldom do. */
static inline uint32_t ie_fold(uint64_t id)
{
    return (uint32_t)(id ^ id >> 32);
}

#endif
