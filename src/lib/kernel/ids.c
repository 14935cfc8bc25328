#include "lib/kernel/ids.h"

#include <string.h>

static void clear_slots(ie_ids *ids)
{
    memset(ids->slots, 0, sizeof(ie_id_slot) << ids->most_bits);
    ids->generation = 1;
}

static unsigned bits_for(size_t slots)
{
    unsigned bits = 2;
    while ((size_t)1 << bits < slots)
        bits++;
    return bits;
}

ie_ids ie_ids_lay_out(ie_layout *layout, size_t capacity)
{
    ie_ids ids = {.most_bits = bits_for(2 * capacity), .slot_bits = bits_for(0)};
    ids.slots = ie_layout_take(layout, (size_t)1 << ids.most_bits, sizeof(ie_id_slot));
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
    unsigned roomy = bits_for(4 * count);
    ids->slot_bits = roomy < ids->most_bits ? roomy : ids->most_bits;
    ids->any_repeated = false;
    for (size_t i = 0; i < count; i++) {
        ie_id_slot *slot = slot_for(ids, candidates[i].id);
        if (slot->generation == ids->generation)
            slot->repeated = ids->any_repeated = true;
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
