/* A heapsort, because libc's qsort may allocate. */
#ifndef IE_COMMON_SORT_H
#define IE_COMMON_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool ie_precedes(const void *context, uint32_t a, uint32_t b);

/* Fills `order` with the indices below `count`, sorted. */
void ie_sort_indices(uint32_t *order, size_t count, ie_precedes *precedes, const void *context);

#endif
