/* A step's scratch space: a hash table that finds repeated ids. */
#ifndef IE_WORKSPACE_H
#define IE_WORKSPACE_H

#include <interest/kernel.h>

typedef struct ie_id_slot {
    uint64_t id;
    uint32_t generation; /* a slot from another generation is empty, so no step clears the table */
    uint32_t holders;
} ie_id_slot;

struct ie_workspace {
    size_t capacity;
    unsigned slot_bits;
    uint32_t generation;
    ie_id_slot slots[];
};

void ie_ids_count(ie_workspace *workspace, const ie_candidate *candidates, size_t count);
bool ie_id_is_repeated(ie_workspace *workspace, uint64_t id);

#endif
