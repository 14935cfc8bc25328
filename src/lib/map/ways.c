#include "lib/map/ways.h"

#include "lib/common/layout.h"

#include <string.h>

static void *lay_out_finder(ie_layout *layout, size_t max_points)
{
    ie_way_finder *place = ie_layout_take(layout, 1, sizeof *place);
    ie_waypoint *waypoints = ie_layout_take(layout, max_points + 1, sizeof *waypoints);
    uint32_t *heap = ie_layout_take(layout, max_points + 1, sizeof *heap);
    if (place)
        *place = (ie_way_finder){
            max_points, 0, memset(waypoints, 0, (max_points + 1) * sizeof *waypoints), heap, 0};
    return place;
}

size_t ie_way_finder_size(size_t max_points)
{
    return ie_layout_size(lay_out_finder, max_points);
}

ie_way_finder *ie_way_finder_init(void *bytes, size_t size, size_t max_points)
{
    return ie_layout_init(lay_out_finder, bytes, size, max_points);
}

/* The ids settle ties, so that no way depends on the order in which the map was built. */
static bool comes_sooner(const ie_way_finder *finder, uint32_t entry, uint32_t other)
{
    const ie_waypoint *a = &finder->waypoints[entry], *b = &finder->waypoints[other];
    return a->distance != b->distance ? a->distance < b->distance : a->id < b->id;
}

static void put_in_heap(ie_way_finder *finder, uint32_t entry, uint32_t place)
{
    finder->heap[place] = entry;
    finder->waypoints[entry].place = place;
}

static void offer_way(const ie_map *map, ie_way_finder *finder, uint32_t entry, uint32_t previous,
                      double distance)
{
    ie_waypoint *point = &finder->waypoints[entry];
    bool is_met = ie_ways_have_met(finder, entry);
    if (distance >= (is_met ? point->distance : HUGE_VAL))
        return;
    uint32_t place = is_met ? point->place : ++finder->waiting;
    *point =
        (ie_waypoint){finder->search, map->points.entries[entry].key.major, distance, previous, 0};
    for (; place > 1 && comes_sooner(finder, entry, finder->heap[place / 2]); place /= 2)
        put_in_heap(finder, finder->heap[place / 2], place);
    put_in_heap(finder, entry, place);
}

void ie_ways_begin(const ie_map *map, ie_way_finder *finder, ie_vector position,
                   const ie_spot *join)
{
    finder->search++;
    finder->waiting = 0;
    if (join)
        offer_way(map, finder, join->entry, 0, ie_length(ie_subtract(join->position, position)));
}

ie_spot *ie_ways_next(const ie_map *map, ie_way_finder *finder, double *distance)
{
    if (finder->waiting == 0)
        return NULL;
    uint32_t nearest = finder->heap[1], last = finder->heap[finder->waiting--], place = 1;
    for (uint32_t child; (child = 2 * place) <= finder->waiting; place = child) {
        child += child < finder->waiting &&
                 comes_sooner(finder, finder->heap[child + 1], finder->heap[child]);
        if (comes_sooner(finder, last, finder->heap[child]))
            break;
        put_in_heap(finder, finder->heap[child], place);
    }
    put_in_heap(finder, last, place);
    *distance = finder->waypoints[nearest].distance;
    return &map->slots[map->points.entries[nearest].value.slot];
}

void ie_ways_go_on(const ie_map *map, ie_way_finder *finder, const ie_spot *from, bool after_target)
{
    double distance = finder->waypoints[from->entry].distance;
    for (uint32_t index = map->junctions ? map->junctions[from->entry].first_link : 0; index;) {
        const ie_kept_link *link = &map->kept_links[index];
        bool end = ie_end_of(link, from->entry);
        uint32_t other = link->ends[!end];
        bool was_crossed = after_target && map->junctions[other].spread == IE_SPREAD_THROUGH;
        if ((!link->closed || was_crossed) && !(link->one_way && end))
            offer_way(map, finder, other, from->entry, distance + link->length);
        index = link->next[end];
    }
}

double ie_ways_distance_to(const ie_map *map, ie_way_finder *finder, const ie_spot *goal)
{
    double distance;
    for (const ie_spot *slot; (slot = ie_ways_next(map, finder, &distance));) {
        if (slot == goal)
            return distance;
        ie_ways_go_on(map, finder, slot, false);
    }
    return HUGE_VAL;
}

ie_status ie_map_way(const ie_map *map, ie_way_finder *finder, uint64_t from, uint64_t to,
                     ie_way *way)
{
    const ie_spot *start = ie_slot_of(map, from), *goal = ie_slot_of(map, to);
    if (!ie_finder_suits(map, finder) || (way->capacity && !way->points))
        return IE_INVALID_ARGUMENT;
    if (!start || !goal)
        return IE_UNKNOWN_ID;
    ie_ways_begin(map, finder, start->position, start);
    way->length = ie_ways_distance_to(map, finder, goal);
    uint32_t last = ie_is_finite(way->length) ? goal->entry : 0;
    way->count = 0;
    for (uint32_t entry = last; entry; entry = finder->waypoints[entry].previous)
        way->count++;
    size_t place = way->count;
    for (uint32_t entry = last; entry; entry = finder->waypoints[entry].previous) {
        if (--place < way->capacity)
            way->points[place] = finder->waypoints[entry].id;
    }
    return IE_OK;
}
