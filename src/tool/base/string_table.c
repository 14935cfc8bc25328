#include "lib/borrowed.h"
#include "tool/base/base.h"

#include <stdlib.h>
#include <string.h>

/* A slot holds a name's number plus one, so that 0 is empty. */
static size_t *slot_of(const names *set, const char *name)
{
    uint64_t hash = ie_hash_text(name);
    for (size_t at = (size_t)(hash ^ hash >> 32);; at++) {
        size_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || strcmp(set->items[*slot - 1], name) == 0)
            return slot;
    }
}

size_t names_find(const names *set, const char *name)
{
    return set->count ? *slot_of(set, name) - 1 : NOT_FOUND;
}

size_t names_add(names *set, const char *name)
{
    if (2 * set->count >= set->slot_count) {
        size_t *outgrown = set->slots;
        size_t slot_count = set->slot_count ? 4 * set->slot_count : 16;
        set->slots = allocate(slot_count, sizeof *set->slots);
        set->slot_count = slot_count;
        free(outgrown);
        for (size_t i = 0; i < set->count; i++)
            *slot_of(set, set->items[i]) = i + 1;
    }
    size_t *slot = slot_of(set, name);
    if (!*slot) {
        const char *copy = arena_text(&set->arena, name, strlen(name));
        APPEND(*set) = copy;
        *slot = set->count;
    }
    return *slot - 1;
}

const char *names_keep(names *set, const char *name)
{
    if (!name)
        return NULL;
    size_t number = names_add(set, name);
    return set->items[number];
}

guess names_guess(const names *set, const char *typed)
{
    guess result = {.typed = typed};
    for (size_t i = 0; i < set->count; i++)
        guess_offer(&result, set->items[i]);
    return result;
}

void names_free(names *set)
{
    free(set->items);
    free(set->slots);
    arena_free(&set->arena);
    *set = (names){0};
}
