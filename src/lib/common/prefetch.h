/* Asks for memory early, where a loop would otherwise wait for it. */
#ifndef IE_COMMON_PREFETCH_H
#define IE_COMMON_PREFETCH_H

#include "lib/common/layout.h"

/* The cache lines at `start`, and at each line's length after it within `size`. */
static inline void ie_prefetch(const void *start, size_t size)
{
#ifdef __GNUC__
    for (size_t at = 0; at < size; at += IE_CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
    __asm__ volatile(""); /* or gcc drops a function that only prefetches */
#else
    (void)start;
    (void)size;
#endif
}

#endif
