/* A set of names, numbered in the order that they were added. Start from {0}. */
#ifndef BASE_STRING_TABLE_H
#define BASE_STRING_TABLE_H

#include "tool/base/memory.h"
#include "tool/base/suggest.h"

#define NOT_FOUND SIZE_MAX

typedef struct names {
    const char **items; /* the set's own copies, which never move */
    size_t count, capacity;
    size_t *slots, slot_count;
    arena arena;
} names;

size_t names_find(const names *set, const char *name);
/* The name's number, whether or not it was there. */
size_t names_add(names *set, const char *name);
/* The set's copy of the name, added if need be; NULL for NULL. */
const char *names_keep(names *set, const char *name);
guess names_guess(const names *set, const char *typed);
void names_free(names *set);

#endif
