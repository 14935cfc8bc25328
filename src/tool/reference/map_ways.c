/* LINKS of interest-map(7): the shortest ways, by Dijkstra's search of the whole map. */
#include "tool/reference/map_model.h"

#include <math.h>
#include <stdlib.h>

typedef struct found_way {
    double distance;
    const map_point *to, *before;
} found_way;

/* The last search, kept since a pick asks about each point in turn. */
typedef struct map_ways {
    bool is_current;
    ie_vector from;
    const map_point *join;
    ARRAY(found_way) found; /* one a point; `to` is NULL until its shortest way is known */
    ARRAY(found_way) heap;
} map_ways;

static bool comes_first(const found_way *a, const found_way *b)
{
    return a->distance != b->distance ? a->distance < b->distance : a->to->id < b->to->id;
}

static void push(map_ways *ways, found_way added)
{
    size_t at = ways->heap.count;
    APPEND(ways->heap) = added;
    found_way *heap = ways->heap.items;
    for (; at > 0 && comes_first(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static found_way pop(map_ways *ways)
{
    found_way *heap = ways->heap.items, first = heap[0], last = heap[--ways->heap.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < ways->heap.count; at = child) {
        child += child + 1 < ways->heap.count && comes_first(&heap[child + 1], &heap[child]);
        if (!comes_first(&heap[child], &last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static found_way *way_to(const map_state *map, const map_point *point)
{
    return &map->ways->found.items[point - map->points.items];
}

static void offer(const map_state *map, found_way offered)
{
    found_way *known = way_to(map, offered.to);
    if (offered.distance < known->distance) {
        *known = (found_way){offered.distance, NULL, offered.before};
        push(map->ways, offered);
    }
}

void search_ways(const map_state *map, ie_vector from, const map_point *join, way_visitor *goes_on,
                 void *user)
{
    map_ways *ways = map->ways;
    RESERVE(ways->found, map->points.count + 1);
    for (size_t i = 0; i < map->points.count; i++)
        ways->found.items[i] = (found_way){INFINITY, NULL, NULL};
    ways->is_current = !goes_on;
    ways->from = from;
    ways->join = join;
    if (join)
        offer(map, (found_way){distance_between(join->position, from), join, NULL});
    while (ways->heap.count) {
        found_way next = pop(ways);
        size_t here = (size_t)(next.to - map->points.items);
        if (way_to(map, next.to)->to)
            continue;
        way_to(map, next.to)->to = next.to;
        if (goes_on && !goes_on(user, &map->points.items[here], next.distance))
            continue;
        EACH (const size_t, number, next.to->links) {
            const map_link *link = &map->links.items[*number];
            const map_point *other = &map->points.items[link->from == here ? link->to : link->from];
            bool leaves = link->from == here || (link->to == here && !link->one_way);
            bool was_crossed = goes_on && other->spread == IE_SPREAD_THROUGH;
            if (link->present && leaves && (!link->closed || was_crossed))
                offer(map, (found_way){next.distance + link->length, other, next.to});
        }
    }
}

static const found_way *shortest_way(const map_state *map, ie_vector from, const char *joins,
                                     const map_point *point)
{
    const map_ways *ways = map->ways;
    const map_point *join = map_find_point(map, joins);
    if (!ways->is_current || ways->join != join || distance_between(ways->from, from) != 0)
        search_ways(map, from, join, NULL, NULL);
    return way_to(map, point);
}

double map_distance(const map_state *map, ie_vector from, const char *joins, const map_point *point)
{
    return map->options.values.follow_links ? shortest_way(map, from, joins, point)->distance
                                            : distance_between(point->position, from);
}

const map_point *point_before(const map_state *map, const note *best, const map_point *point)
{
    return map->options.values.follow_links
               ? shortest_way(map, best->position, best->joins, point)->before
               : NULL;
}

void forget_ways(map_state *map)
{
    if (!map->ways)
        map->ways = allocate(1, sizeof *map->ways);
    map->ways->is_current = false;
}

void free_ways(map_state *map)
{
    if (!map->ways)
        return;
    free(map->ways->found.items);
    free(map->ways->heap.items);
    free(map->ways);
}
