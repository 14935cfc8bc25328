#include "lib/map/index.h"

#include "lib/common/random.h"

static ie_region empty_region(void)
{
    return (ie_region){.low = {HUGE_VAL, HUGE_VAL, HUGE_VAL},
                       .high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL},
                       .base = -1,
                       .heat = -1};
}

static inline ie_region join_regions(ie_region a, ie_region b)
{
    return (ie_region){.low = {ie_lesser(a.low.x, b.low.x), ie_lesser(a.low.y, b.low.y),
                               ie_lesser(a.low.z, b.low.z)},
                       .high = {ie_greater(a.high.x, b.high.x), ie_greater(a.high.y, b.high.y),
                                ie_greater(a.high.z, b.high.z)},
                       .base = ie_greater(a.base, b.base),
                       .heat = ie_greater(a.heat, b.heat),
                       .tags = a.tags | b.tags};
}

/* Of the used slots among `count` from `first`. */
static ie_region bounds_of_slots(const ie_map *map, uint32_t first, uint32_t count)
{
    ie_region bounds = empty_region();
    for (uint32_t i = first; i < first + count && i < map->slots_used; i++) {
        const ie_spot *slot = &map->slots[i];
        if (!slot->entry)
            continue;
        bool hot = slot->written > slot->base;
        double heat = hot ? ie_heat_of(map, slot->written, slot->written_ms) : -1;
        bounds = join_regions(
            bounds, (ie_region){slot->position, slot->position, slot->base, heat, slot->tags});
    }
    return bounds;
}

void ie_index_bound_leaf(ie_map *map, uint32_t leaf)
{
    map->regions[leaf] =
        bounds_of_slots(map, (leaf - map->first_leaf) * IE_LEAF_SLOTS, IE_LEAF_SLOTS);
}

static void bound_by_children(ie_map *map, size_t region)
{
    map->regions[region] = join_regions(map->regions[2 * region], map->regions[2 * region + 1]);
}

static void bound_ancestors(ie_map *map, uint32_t region)
{
    for (; region != map->root; region /= 2)
        bound_by_children(map, region / 2);
}

/* ---- Putting slots in k-d order ---- */

static size_t longest_axis(ie_region bounds)
{
    ie_vector size = ie_subtract(bounds.high, bounds.low);
    if (size.x >= ie_greater(size.y, size.z))
        return offsetof(ie_vector, x);
    return size.y >= size.z ? offsetof(ie_vector, y) : offsetof(ie_vector, z);
}

static double coordinate_of(const ie_spot *slot, size_t axis)
{
    return *(const double *)(const void *)((const char *)&slot->position + axis);
}

/* Quickselect: no slot before `split` ends up further along the axis than one from it on. */
static void split_slots(ie_spot *slots, int32_t count, int32_t split, size_t axis)
{
    uint64_t seed = 0;
    for (int32_t low = 0, high = count - 1; low < high;) {
        uint32_t luck = (uint32_t)ie_random_next(&seed) % (uint32_t)(high - low);
        double pivot = coordinate_of(&slots[low + (int32_t)luck], axis);
        int32_t up = low, down = high;
        while (up <= down) {
            while (coordinate_of(&slots[up], axis) < pivot)
                up++;
            while (coordinate_of(&slots[down], axis) > pivot)
                down--;
            if (up <= down) {
                ie_spot swapped = slots[up];
                slots[up++] = slots[down];
                slots[down--] = swapped;
            }
        }
        if (down < split)
            low = up;
        if (split < up)
            high = down;
    }
}

static void point_entries_at(ie_map *map, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (map->slots[i].entry)
            map->points.entries[map->slots[i].entry].value.slot = i;
    }
}

/* Orders and bounds a region of `span` slots, and every region within it. */
static void arrange_region(ie_map *map, uint32_t region, uint32_t span)
{
    uint32_t first = region * span - map->first_leaf * IE_LEAF_SLOTS;
    uint32_t end = first + span < map->slots_used ? first + span : map->slots_used;
    uint32_t half = span / 2;
    if (ie_is_leaf(map, region)) {
        point_entries_at(map, first, end);
        ie_index_bound_leaf(map, region);
        return;
    }
    if (first + half < end)
        split_slots(map->slots + first, (int32_t)(end - first), (int32_t)half,
                    longest_axis(bounds_of_slots(map, first, span)));
    arrange_region(map, 2 * region, half);
    arrange_region(map, 2 * region + 1, half);
    bound_by_children(map, region);
}

static uint32_t root_span(const ie_map *map)
{
    return map->first_leaf / map->root * IE_LEAF_SLOTS;
}

void ie_index_rebuild(ie_map *map)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->slots_used; i++) {
        if (map->slots[i].entry)
            map->slots[kept++] = map->slots[i];
    }
    map->slots_used = kept;
    for (map->root = map->first_leaf; root_span(map) < kept;)
        map->root /= 2;
    arrange_region(map, map->root, root_span(map));
}

/* ---- Changing one slot ---- */

static uint32_t leaf_holding(const ie_map *map, const ie_spot *slot)
{
    return map->first_leaf + (uint32_t)(slot - map->slots) / IE_LEAF_SLOTS;
}

void ie_index_update(ie_map *map, const ie_spot *slot)
{
    ie_index_bound_leaf(map, leaf_holding(map, slot));
    bound_ancestors(map, leaf_holding(map, slot));
}

void ie_index_insert(ie_map *map, const ie_spot *slot)
{
    if (map->slots_used == map->slot_capacity)
        ie_index_rebuild(map);
    if (map->slots_used == 0)
        map->epoch_ms = slot->written_ms;
    if (map->slots_used == root_span(map)) {
        arrange_region(map, map->root + 1, root_span(map));
        map->root /= 2;
    }
    ie_spot *placed = &map->slots[map->slots_used++];
    *placed = *slot;

    /* Runs overlap in space, so a query pays for each. Now and then they are merged early. */
    if (map->slots_used % (root_span(map) / 8) == 0) {
        arrange_region(map, map->root, root_span(map));
        return;
    }
    uint32_t filled = leaf_holding(map, placed), span = IE_LEAF_SLOTS;
    for (; map->slots_used % (2 * span) == 0; span *= 2)
        filled /= 2;
    arrange_region(map, filled, span);
    bound_ancestors(map, filled);
}

void ie_index_remove(ie_map *map, ie_spot *slot)
{
    *slot = (ie_spot){.position = {HUGE_VAL, HUGE_VAL, HUGE_VAL}};
    if (map->points.count < map->slots_used / 2)
        ie_index_rebuild(map);
    else
        ie_index_update(map, slot);
}
