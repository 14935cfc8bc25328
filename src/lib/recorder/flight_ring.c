#include "lib/recorder/flight_ring.h"

#include <string.h>

static size_t ring_offset(const ie_ring *ring, size_t at, size_t later)
{
    return later < ring->capacity - at ? at + later : later - (ring->capacity - at);
}

static size_t before_wrapping(const ie_ring *ring, size_t at, size_t size)
{
    return size < ring->capacity - at ? size : ring->capacity - at;
}

static void ring_read(const ie_ring *ring, size_t at, void *bytes, size_t size)
{
    size_t first = before_wrapping(ring, at, size);
    memcpy(bytes, ring->bytes + at, first);
    memcpy((char *)bytes + first, ring->bytes, size - first);
}

static void ring_append(ie_ring *ring, const void *bytes, size_t size)
{
    size_t at = ring_offset(ring, ring->oldest, ring->used);
    size_t first = before_wrapping(ring, at, size);
    memcpy(ring->bytes + at, bytes, first);
    memcpy(ring->bytes, (const char *)bytes + first, size - first);
    ring->used += size;
}

static void ring_drop(ie_ring *ring, size_t size)
{
    ring->oldest = ring_offset(ring, ring->oldest, size);
    ring->used -= size;
}

/* A byte at a time, since the ring may have no other room than what each leaves. */
static void carry_to_newest(ie_ring *ring, ie_ring_entry entry)
{
    ie_ring_lasting *lasting = &ring->lasting[entry.lasting];
    lasting->carried = true;
    lasting->carried_at = ring_offset(ring, ring->oldest, ring->used);
    entry.type = IE_ENTRY_CARRIED;
    ring_append(ring, &entry, sizeof entry);
    for (size_t i = 0; i < entry.size; i++) {
        unsigned char byte = ring->bytes[ring->oldest];
        ring_drop(ring, 1);
        ring_append(ring, &byte, 1);
    }
}

static void retire_oldest(ie_ring *ring)
{
    ie_ring_entry entry;
    ring_read(ring, ring->oldest, &entry, sizeof entry);
    bool in_force =
        entry.type == IE_ENTRY_PROFILE || entry.type == IE_ENTRY_PART ||
        (entry.type == IE_ENTRY_CARRIED && ring->lasting[entry.lasting].carried_at == ring->oldest);
    ring_drop(ring, sizeof entry);
    if (in_force)
        carry_to_newest(ring, entry);
    else
        ring_drop(ring, entry.size);
}

static ie_status add_entry(ie_ring *ring, ie_ring_entry entry, const void *bytes)
{
    size_t size = sizeof entry + entry.size;
    if (size > ring->capacity - ring->pinned)
        return IE_INSUFFICIENT_CAPACITY;
    while (size > ring->capacity - ring->used)
        retire_oldest(ring);
    ring_append(ring, &entry, sizeof entry);
    ring_append(ring, bytes, entry.size);
    ring->added += size;
    if (entry.type == IE_ENTRY_PROFILE || entry.type == IE_ENTRY_PART) {
        ring->pinned += size - ring->lasting[entry.lasting].latest_size;
        ring->lasting[entry.lasting].latest_size = size;
    }
    return IE_OK;
}

ie_status ie_ring_add(ie_ring *ring, ie_entry_type type, const void *bytes, size_t size)
{
    return add_entry(ring, (ie_ring_entry){(uint32_t)size, (uint16_t)type, 0}, bytes);
}

ie_status ie_ring_add_profile(ie_ring *ring, uint64_t name_hash, const void *bytes, size_t size)
{
    size_t place = 1;
    while (place <= ring->profile_count && ring->lasting[place].name_hash != name_hash)
        place++;
    ie_ring_entry entry = {(uint32_t)size, IE_ENTRY_PROFILE, (uint16_t)place};
    if (place > IE_FLIGHT_MAX_PROFILES || add_entry(ring, entry, bytes) != IE_OK)
        return IE_INSUFFICIENT_CAPACITY;
    ring->profile_count += place > ring->profile_count;
    ring->lasting[place].name_hash = name_hash;
    return IE_OK;
}

static ie_ring_entry copy_entry(const ie_ring *ring, size_t at, void *scratch)
{
    ie_ring_entry entry;
    ring_read(ring, at, &entry, sizeof entry);
    ring_read(ring, ring_offset(ring, at, sizeof entry), scratch, entry.size);
    return entry;
}

void ie_ring_visit(const ie_ring *ring, void *scratch, ie_entry_visitor *visit, void *user)
{
    bool going = true;
    for (size_t i = 0; going && i <= ring->profile_count; i++) {
        if (!ring->lasting[i].carried)
            continue;
        ie_ring_entry entry = copy_entry(ring, ring->lasting[i].carried_at, scratch);
        going = visit(user, i == 0 ? IE_ENTRY_PART : IE_ENTRY_PROFILE, entry.size);
    }
    for (size_t done = 0; going && done < ring->used;) {
        ie_ring_entry entry = copy_entry(ring, ring_offset(ring, ring->oldest, done), scratch);
        going =
            entry.type == IE_ENTRY_CARRIED || visit(user, (ie_entry_type)entry.type, entry.size);
        done += sizeof entry + entry.size;
    }
}
