/* A pick along links, against finding the way to every point first. */
#include "support/random.h"
#include "support/timing.h"
#include "tool/base/base.h"

#include <interest/links.h>

#include <math.h>
#include <stdio.h>

enum { CALLS = 20, PICKS_A_CALL = 50 };

/* A square of points 1 apart, with a fifth of its links missing. */
typedef struct level {
    size_t side;
    ie_map *map;
    ie_way_finder *finder;
} level;

static void build(void *context)
{
    level *l = context;
    uint64_t seed = 1, links = 0;
    ie_map_clear(l->map);
    for (uint64_t y = 0, id = 1; y < l->side; y++) {
        for (uint64_t x = 0; x < l->side; x++, id++) {
            ie_map_add(l->map, id, (ie_vector){(double)x, (double)y, 0},
                       random_between(&seed, 0.5, 1.5), 0, 0);
            if (x > 0 && random_below(&seed, 5))
                ie_map_link(l->map, &(ie_link){.id = ++links, .from = id - 1, .to = id});
            if (y > 0 && random_below(&seed, 5))
                ie_map_link(l->map, &(ie_link){.id = ++links, .from = id - l->side, .to = id});
        }
    }
    /* Out of everyone's reach, and so strong that no pick can stop short of its range. */
    ie_map_add(l->map, UINT64_MAX, (ie_vector){-1e6, 0, 0}, 1e9, 0, 0);
}

static level make_level(arena *arena, size_t side)
{
    ie_map_options options = ie_map_options_default();
    options.follow_links = true;
    ie_map_counts capacity = {.points = (uint32_t)(side * side + 1),
                              .links = (uint32_t)(2 * side * side)};
    size_t size = ie_map_size(&capacity), finder_size = ie_way_finder_size(capacity.points);
    level made = {
        side, ie_map_init(arena_allocate(arena, size, 1), size, &capacity, &options),
        ie_way_finder_init(arena_allocate(arena, finder_size, 1), finder_size, capacity.points)};
    build(&made);
    return made;
}

static void pick_within(const level *l, double range, size_t count)
{
    uint64_t seed = 2;
    ie_query query = {.range = range, .finder = l->finder};
    for (size_t i = 0; i < count; i++) {
        query.position.x = random_between(&seed, 0, (double)l->side);
        query.position.y = random_between(&seed, 0, (double)l->side);
        ie_map_best(l->map, &query, 0, &(ie_pick){0}, NULL);
    }
}

/* A diamond of that half width holds 1,000 points, which is 1% of the large level. */
static void pick_nearby(void *context)
{
    pick_within(context, sqrt(1000 / 2.0), (size_t)CALLS * PICKS_A_CALL);
}

static void search_everywhere(void *context)
{
    const level *l = context;
    for (uint64_t i = 0; i < CALLS; i++)
        ie_map_way(l->map, l->finder, 1 + i * l->side * l->side / CALLS + l->side / 2, UINT64_MAX,
                   &(ie_way){0});
}

int main(void)
{
    arena arena = {0};
    level large = make_level(&arena, 316), tenth = make_level(&arena, 100);
    workload work[] = {{pick_nearby, &large, 0},
                       {search_everywhere, &large, 0},
                       {pick_nearby, &tenth, 0},
                       {build, &large, 0},
                       {build, &tenth, 0}};
    time_workloads(work, COUNT_OF(work), 5);
    puts("100,000 linked points");
    report_at_least("a pick that reaches 1%, times faster than a full search",
                    work[1].seconds * PICKS_A_CALL / work[0].seconds, 20);
    report_at_most("that pick, to one of the same range on 10,000 points",
                   work[0].seconds / work[2].seconds, 0);
    report_at_most("building the level, to building one of 10,000",
                   work[3].seconds / work[4].seconds, 0);
    arena_free(&arena);
    return 0;
}
