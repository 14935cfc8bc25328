/*
 * Saved state, for save games and rollback: the same bytes on every platform, with a version and a
 * checksum. interest-state(5) has the format.
 *
 * A save returns the size of its bytes, and writes them only if `size` is at least that. Pass NULL
 * and 0 to ask.
 *
 * A load takes exactly the bytes of one save. It changes nothing unless it returns IE_OK:
 *   IE_DAMAGED_STATE  cut, altered, of another kind, or at odds with itself
 *   IE_NEWER_VERSION  saved in a later format than this library knows
 */
#ifndef IE_STATE_H
#define IE_STATE_H

#include "kernel.h"
#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

IE_API size_t ie_memory_save(const ie_memory *memory, void *bytes, size_t size);
IE_API ie_status ie_memory_load(ie_memory *memory, const void *bytes, size_t size);

IE_API size_t ie_roamer_save(const ie_roamer *roamer, void *bytes, size_t size);
IE_API ie_status ie_roamer_load(ie_roamer *roamer, const void *bytes, size_t size);

/* The options, time, points, visits, claims, links and suspicion. The capacity is not saved. */
IE_API size_t ie_map_save(const ie_map *map, void *bytes, size_t size);

/* Replaces those in a map from ie_map_init(). IE_INSUFFICIENT_CAPACITY if it is too small. */
IE_API ie_status ie_map_load(ie_map *map, const void *bytes, size_t size);

/* The least capacity that can load these bytes. It refuses what a load would. */
IE_API ie_status ie_map_saved_counts(const void *bytes, size_t size, ie_map_counts *counts);

#ifdef __cplusplus
}
#endif

#endif
