/* The command's one allocator. It never returns NULL, so callers need not check. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Called when memory runs out; it must not return. */
extern void (*when_out_of_memory)(void);
/* Lets a test fail any allocation. */
extern bool (*allocation_should_fail)(void);

/* Zeroed. Give it back with free(). */
void *allocate(size_t count, size_t size);
char *duplicate(const char *text);

/* The array, with room for at least `count` items. New room is zeroed. */
void *with_room(void *items, size_t *capacity, size_t count, size_t size);

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them

/* A growing array: start from {0}, and free() its items. */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
#define RESERVE(array, wanted) \
    ((array).items = with_room((array).items, &(array).capacity, wanted, sizeof *(array).items))
/* The new last item, as in APPEND(list) = item. */
#define APPEND(array) (*(RESERVE(array, (array).count + 1), &(array).items[(array).count++]))
/* The item at an index, which grows the array if need be. */
#define AT(array, index)                                                                           \
    (*((index) >= (array).count ? (void)(RESERVE(array, (index) + 1), (array).count = (index) + 1) \
                                : (void)0,                                                         \
       &(array).items[index]))
#define EACH(type, item, array)                                               \
    for (type *item = (array).items;                                          \
         item && (size_t)((const char *)item - (const char *)(array).items) < \
                     (array).count * sizeof *item;                            \
         item++)

// NOLINTEND(bugprone-macro-parentheses)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* qsort that takes an empty array. It is not stable, so `compare` must leave no ties. */
void sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Many allocations that are freed together. Start from {0}. */
typedef struct arena {
    struct arena_block *blocks;
    size_t used, room;
} arena;

void *arena_allocate(arena *arena, size_t count, size_t size); /* zeroed */
void *arena_copy(arena *arena, const void *items, size_t count, size_t size);
char *arena_text(arena *arena, const char *bytes, size_t length);
void arena_free(arena *arena);

#endif
