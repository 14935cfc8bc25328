#include "kernel/workspace.h"

#include <string.h>

enum { IE_MOST_CANDIDATES = 1 << 24, IE_WORKSPACE_ALIGNMENT = 64 };

static unsigned slot_bits_for(size_t capacity)
{
    unsigned bits = 2;
    while ((size_t)1 << bits < 2 * capacity)
        bits++;
    return bits;
}

size_t ie_workspace_size(size_t max_candidates)
{
    if (max_candidates > IE_MOST_CANDIDATES)
        return 0;
    return IE_WORKSPACE_ALIGNMENT + sizeof(ie_workspace) +
           (sizeof(ie_id_slot) << slot_bits_for(max_candidates));
}

ie_workspace *ie_workspace_init(void *bytes, size_t size, size_t max_candidates)
{
    size_t needed = ie_workspace_size(max_candidates);
    if (!bytes || needed == 0 || size < needed)
        return NULL;
    memset(bytes, 0, needed);
    size_t padding = (0 - (uintptr_t)bytes) % IE_WORKSPACE_ALIGNMENT;
    ie_workspace *workspace = (void *)((char *)bytes + padding);
    workspace->capacity = max_candidates;
    workspace->slot_bits = slot_bits_for(max_candidates);
    return workspace;
}

static ie_id_slot *slot_for(ie_workspace *workspace, uint64_t id)
{
    size_t mask = ((size_t)1 << workspace->slot_bits) - 1;
    size_t at = (size_t)(id * UINT64_C(0x9e3779b97f4a7c15) >> (64 - workspace->slot_bits));
    while (workspace->slots[at].generation == workspace->generation &&
           workspace->slots[at].id != id)
        at = (at + 1) & mask;
    return &workspace->slots[at];
}

void ie_ids_count(ie_workspace *workspace, const ie_candidate *candidates, size_t count)
{
    if (++workspace->generation == 0) {
        memset(workspace->slots, 0, sizeof(ie_id_slot) << workspace->slot_bits);
        workspace->generation = 1;
    }
    for (size_t i = 0; i < count; i++) {
        ie_id_slot *slot = slot_for(workspace, candidates[i].id);
        if (slot->generation != workspace->generation)
            *slot = (ie_id_slot){candidates[i].id, workspace->generation, 0};
        slot->holders++;
    }
}

bool ie_id_is_repeated(ie_workspace *workspace, uint64_t id)
{
    return slot_for(workspace, id)->holders > 1;
}
