#include "kernel/ids.h"

#include <string.h>

static void clear_slots(ie_ids *ids)
{
    memset(ids->slots, 0, sizeof(ie_id_slot) << ids->slot_bits);
    ids->generation = 1;
}

ie_ids ie_ids_lay_out(ie_layout *layout, size_t capacity)
{
    ie_ids ids = {.slot_bits = 2};
    while ((size_t)1 << ids.slot_bits < 2 * capacity)
        ids.slot_bits++;
    ids.slots = ie_layout_take(layout, (size_t)1 << ids.slot_bits, sizeof(ie_id_slot));
    if (ids.slots)
        clear_slots(&ids);
    return ids;
}

static ie_id_slot *slot_for(const ie_ids *ids, uint64_t id)
{
    size_t mask = ((size_t)1 << ids->slot_bits) - 1;
    size_t at = (size_t)(id * UINT64_C(0x9e3779b97f4a7c15) >> (64 - ids->slot_bits));
    while (ids->slots[at].generation == ids->generation && ids->slots[at].id != id)
        at = (at + 1) & mask;
    return &ids->slots[at];
}

void ie_ids_enter(ie_ids *ids, const ie_candidate *candidates, size_t count)
{
    if (++ids->generation == 0)
        clear_slots(ids);
    for (size_t i = 0; i < count; i++) {
        ie_id_slot *slot = slot_for(ids, candidates[i].id);
        if (slot->generation == ids->generation)
            slot->repeated = true;
        else
            *slot = (ie_id_slot){candidates[i].id, ids->generation,
                                 (unsigned)i & (IE_MOST_CANDIDATES - 1), false};
    }
}

const ie_id_slot *ie_ids_find(const ie_ids *ids, uint64_t id)
{
    const ie_id_slot *slot = slot_for(ids, id);
    return slot->generation == ids->generation ? slot : NULL;
}
