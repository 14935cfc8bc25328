/* Puts places that are near each other next to each other. Only speed depends on how well. */
#ifndef IE_KERNEL_CLUSTER_H
#define IE_KERNEL_CLUSTER_H

#include "lib/kernel/ids.h"

static inline double ie_along(const ie_vector *v, size_t axis)
{
    return *(const double *)(const void *)((const char *)v + axis * sizeof(double));
}

static inline ie_vector ie_lower_corner(ie_vector a, ie_vector b)
{
    return (ie_vector){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline ie_vector ie_upper_corner(ie_vector a, ie_vector b)
{
    return (ie_vector){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline size_t ie_index_in(uint64_t entry)
{
    return (size_t)(entry & (IE_MOST_CANDIDATES - 1));
}

/*
 * Each entry holds an index into `places`. Afterwards every aligned run of 8, 16, 32... entries is
 * a cell of a k-d tree. `spare` is scratch space, as long as the entries.
 */
void ie_cluster(uint64_t *entries, uint64_t *spare, size_t count, const ie_vector *places);

#endif
