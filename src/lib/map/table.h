/* An ordered table of fixed capacity: a treap. Points, visits and claims each have one. */
#ifndef IE_MAP_TABLE_H
#define IE_MAP_TABLE_H

#include <interest/base.h>

typedef struct ie_pair {
    uint64_t major, minor;
} ie_pair;

/* An entry never moves, so its index may be kept. Index 0 is no entry. */
typedef struct ie_entry {
    ie_pair key;
    union {
        uint32_t slot;
        int64_t time_ms;
        uint64_t point;
    } value;
    uint32_t child[2];
} ie_entry;

typedef struct ie_table {
    ie_entry *entries; /* capacity + 1 of them */
    uint32_t capacity, count, root;
    uint32_t freed; /* a list through child[0] */
} ie_table;

static inline bool ie_pair_precedes(ie_pair a, ie_pair b)
{
    return a.major != b.major ? a.major < b.major : a.minor < b.minor;
}

static inline bool ie_table_is_full(const ie_table *table)
{
    return table->count == table->capacity;
}

static inline uint32_t ie_table_index(const ie_table *table, const ie_entry *entry)
{
    return (uint32_t)(entry - table->entries);
}

/* Both give NULL for none. */
ie_entry *ie_table_find(const ie_table *table, ie_pair key);
ie_entry *ie_table_after(const ie_table *table, ie_pair key);

/* The key must be new, and the table not full. */
ie_entry *ie_table_insert(ie_table *table, ie_pair key);
void ie_table_remove(ie_table *table, ie_entry *entry);
void ie_table_clear(ie_table *table);

#endif
