/* A hash table that finds a candidate by its id, and knows which ids are repeated. */
#ifndef IE_KERNEL_IDS_H
#define IE_KERNEL_IDS_H

#include "lib/common/layout.h"

#include <interest/kernel.h>

typedef struct ie_id_slot {
    uint64_t id;
    uint32_t generation; /* a slot from another generation is empty, so no step clears the table */
    unsigned first : IE_INDEX_BITS; /* the index of its first holder */
    unsigned repeated : 1;
} ie_id_slot;

typedef struct ie_ids {
    ie_id_slot *slots;
    unsigned most_bits;
    unsigned slot_bits; /* a short list uses only the start, which stays in the cache */
    uint32_t generation;
    bool any_repeated;
} ie_ids;

/* An empty table. */
ie_ids ie_ids_lay_out(ie_layout *layout, size_t capacity);

/* Replaces what the table holds. */
void ie_ids_enter(ie_ids *ids, const ie_candidate *candidates, size_t count);

/* NULL if nobody holds the id. */
const ie_id_slot *ie_ids_find(const ie_ids *ids, uint64_t id);

/* For an id that somebody holds. */
static inline bool ie_id_is_repeated(const ie_ids *ids, uint64_t id)
{
    return ids->any_repeated && ie_ids_find(ids, id)->repeated;
}

#endif
