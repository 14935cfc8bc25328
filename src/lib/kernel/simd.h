/* What the simd_*.h files need, besides a processor's operations. */
#ifndef IE_KERNEL_SIMD_H
#define IE_KERNEL_SIMD_H

#include "lib/common/bits.h"
#include "lib/common/exact.h"
#include "lib/kernel/tree.h"
#include "lib/kernel/workspace.h"

/* 64 roundings of a float near 1: several times what any bound's arithmetic can lose. */
#define IE_SLACK 0x1p-18f
/* The quick inverse square root may be off by 1.5 parts in 4,096. */
#define IE_ROOT_SLACK 0x1p-11f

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

/*
 * The forks and blocks that a search of the tree has opened. Each key is rounded up so that its
 * last byte says where it is.
 */
enum { IE_MOST_KEYS = 256, IE_MOST_OPEN = IE_MOST_KEYS / IE_BLOCK };

typedef struct ie_frontier {
    float keys[IE_MOST_KEYS];
    size_t first[IE_MOST_OPEN]; /* the candidate, block or fork that its first key stands for */
    unsigned height[IE_MOST_OPEN];
    size_t count;
} ie_frontier;

/* Backwards, so that ties go in list order: ids often rise along a list, and the lowest wins. */
static const uint32_t ie_lane_numbers[IE_BLOCK] = {7, 6, 5, 4, 3, 2, 1, 0};
static const ie_candidate ie_blank_candidate = {0};

/* An id in one lane. Equal ids fold alike, and others seldom do. */
static inline uint32_t ie_fold(uint64_t id)
{
    return (uint32_t)(id ^ id >> 32);
}

#endif
