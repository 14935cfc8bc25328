#include "lib/map/table.h"

#include "lib/common/random.h"

/* Scrambling the index keeps the tree shallow in whatever order the keys come. */
static bool sits_above(uint32_t a, uint32_t b)
{
    return ie_mix(a) > ie_mix(b);
}

static uint32_t *link_toward(ie_entry *entry, ie_pair key)
{
    return &entry->child[ie_pair_precedes(entry->key, key)];
}

ie_entry *ie_table_find(const ie_table *table, ie_pair key)
{
    for (uint32_t at = table->root; at;) {
        ie_entry *entry = &table->entries[at];
        if (entry->key.major == key.major && entry->key.minor == key.minor)
            return entry;
        at = *link_toward(entry, key);
    }
    return NULL;
}

ie_entry *ie_table_after(const ie_table *table, ie_pair key)
{
    ie_entry *lowest = NULL;
    for (uint32_t at = table->root; at;) {
        ie_entry *entry = &table->entries[at];
        bool is_after = ie_pair_precedes(key, entry->key);
        if (is_after)
            lowest = entry;
        at = entry->child[!is_after];
    }
    return lowest;
}

ie_entry *ie_table_insert(ie_table *table, ie_pair key)
{
    uint32_t index = ++table->count;
    if (table->freed) {
        index = table->freed;
        table->freed = table->entries[index].child[0];
    }
    uint32_t *link = &table->root;
    while (*link && sits_above(*link, index))
        link = link_toward(&table->entries[*link], key);

    /* What hung there is split about the key, into the new entry's two children. */
    ie_entry *entry = &table->entries[index];
    uint32_t *sides[2] = {&entry->child[0], &entry->child[1]};
    for (uint32_t at = *link; at;) {
        bool side = ie_pair_precedes(key, table->entries[at].key);
        *sides[side] = at;
        sides[side] = &table->entries[at].child[!side];
        at = *sides[side];
    }
    *sides[0] = *sides[1] = 0;
    *link = index;
    entry->key = key;
    return entry;
}

void ie_table_remove(ie_table *table, ie_entry *entry)
{
    uint32_t index = ie_table_index(table, entry);
    uint32_t *link = &table->root;
    while (*link != index)
        link = link_toward(&table->entries[*link], entry->key);

    /* Its two children are zipped together in its place. */
    uint32_t sides[2] = {entry->child[0], entry->child[1]};
    while (sides[0] && sides[1]) {
        bool side = sits_above(sides[1], sides[0]);
        *link = sides[side];
        link = &table->entries[sides[side]].child[!side];
        sides[side] = *link;
    }
    *link = sides[0] | sides[1];
    entry->child[0] = table->freed;
    table->freed = index;
    table->count--;
}

void ie_table_clear(ie_table *table)
{
    table->count = table->root = table->freed = 0;
}
