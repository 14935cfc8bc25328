/* Shares out a caller's bytes. A dry run, with no bytes, finds how many are needed. */
#ifndef IE_COMMON_LAYOUT_H
#define IE_COMMON_LAYOUT_H

#include <interest/base.h>

enum { IE_CACHE_LINE = 64, IE_INDEX_BITS = 24, IE_MOST_CANDIDATES = 1 << IE_INDEX_BITS };

typedef struct ie_layout {
    char *bytes;
    size_t used;
} ie_layout;

/* Takes the parts of something that holds so many candidates. Returns it, or NULL in a dry run. */
typedef void *ie_lay_out_fn(ie_layout *layout, size_t capacity);

static inline void *ie_layout_take(ie_layout *layout, size_t count, size_t size)
{
    void *part = layout->bytes ? layout->bytes + layout->used : NULL;
    layout->used += (count * size + IE_CACHE_LINE - 1) / IE_CACHE_LINE * IE_CACHE_LINE;
    return part;
}

static inline size_t ie_layout_size(ie_lay_out_fn *lay_out, size_t capacity)
{
    if (capacity > IE_MOST_CANDIDATES)
        return 0;
    ie_layout dry_run = {NULL, IE_CACHE_LINE};
    lay_out(&dry_run, capacity);
    return dry_run.used;
}

static inline void *ie_layout_init(ie_lay_out_fn *lay_out, void *bytes, size_t size,
                                   size_t capacity)
{
    size_t needed = ie_layout_size(lay_out, capacity);
    ie_layout layout = {bytes, (0 - (uintptr_t)bytes) % IE_CACHE_LINE};
    return needed == 0 || size < needed ? NULL : lay_out(&layout, capacity);
}

#endif
