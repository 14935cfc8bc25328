/* Shares out a caller's bytes. A dry run, with no bytes, finds how many are needed. */
#ifndef IE_LAYOUT_H
#define IE_LAYOUT_H

#include <interest/base.h>

enum { IE_CACHE_LINE = 64 };

typedef struct ie_layout {
    char *bytes;
    size_t used;
} ie_layout;

static inline ie_layout ie_layout_in(void *bytes)
{
    return (ie_layout){bytes, bytes ? (0 - (uintptr_t)bytes) % IE_CACHE_LINE : IE_CACHE_LINE};
}

static inline void *ie_layout_take(ie_layout *layout, size_t count, size_t size)
{
    void *part = layout->bytes ? layout->bytes + layout->used : NULL;
    layout->used += (count * size + IE_CACHE_LINE - 1) / IE_CACHE_LINE * IE_CACHE_LINE;
    return part;
}

#endif
