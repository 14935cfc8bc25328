/* Puts places that are near each other next to each other. Only speed depends on how well. */
#ifndef IE_CLUSTER_H
#define IE_CLUSTER_H

#include "kernel/ids.h"

static inline size_t ie_index_in(uint64_t entry)
{
    return (size_t)(entry & (IE_MOST_CANDIDATES - 1));
}

/*
 * Each entry holds an index into `places`. Afterwards every aligned run of 8, 16, 32... entries is
 * a cell of a k-d tree.
 */
void ie_cluster(uint64_t *entries, size_t count, const ie_vector *places);

#endif
