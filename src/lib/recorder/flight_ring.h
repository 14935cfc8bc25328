/*
 * A ring of entries, in which the oldest make way. A profile that reaches the end goes round again
 * as "carried", for the steps that are left, until the next of its name reaches the end too. So
 * does a part, until the next part.
 */
#ifndef IE_RECORDER_FLIGHT_RING_H
#define IE_RECORDER_FLIGHT_RING_H

#include <interest/flight.h>

typedef enum ie_entry_type {
    IE_ENTRY_STEP,
    IE_ENTRY_MARK,
    IE_ENTRY_FRAME,
    IE_ENTRY_LEAVE,
    IE_ENTRY_ROLLBACK,
    IE_ENTRY_MAP_BEGINS, /* empty; the whole map follows */
    IE_ENTRY_MAP_COPY,   /* text that a dump needs only if its map begins there */
    IE_ENTRY_MAP_TEXT,
    IE_ENTRY_PART,
    IE_ENTRY_PROFILE,
    IE_ENTRY_CARRIED
} ie_entry_type;

/* Goes before each entry's bytes. */
typedef struct ie_ring_entry {
    uint32_t size;
    uint16_t type;
    uint16_t lasting; /* for a part or a profile, its place in the ring's list of those */
} ie_ring_entry;

typedef struct ie_ring_lasting {
    uint64_t name_hash;
    size_t latest_size;
    size_t carried_at;
    bool carried;
} ie_ring_lasting;

/* Start from zeroes, with `bytes` and `capacity` set. */
typedef struct ie_ring {
    unsigned char *bytes;
    size_t capacity, oldest, used;
    size_t pinned;  /* what would be left if all that can go went: the latest that last */
    uint64_t added; /* all the bytes so far */
    size_t profile_count;
    ie_ring_lasting lasting[1 + IE_FLIGHT_MAX_PROFILES]; /* the part, and then the profiles */
} ie_ring;

ie_status ie_ring_add(ie_ring *ring, ie_entry_type type, const void *bytes, size_t size);
ie_status ie_ring_add_profile(ie_ring *ring, uint64_t name_hash, const void *bytes, size_t size);

/* Copies each entry to `scratch` in turn: those that are carried, then the rest from the oldest. */
typedef bool ie_entry_visitor(void *user, ie_entry_type type, size_t size);
void ie_ring_visit(const ie_ring *ring, void *scratch, ie_entry_visitor *visit, void *user);

#endif
