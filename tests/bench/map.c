/* The map's index against a plain scan of the same points. interest-map(7) has the method. */
#include "support/plain_map.h"
#include "support/random.h"
#include "support/timing.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGE = 100000, ROUNDS = 15, STEP_MS = 100 };
static const double side = 1000, pi = 3.141592653589793;

/* The two maps get the same calls, so they must come to the same tally. */
typedef struct world {
    ie_map *indexed; /* NULL for the plain one */
    void *bytes;
    plain_map plain;
    uint64_t seed, summary;
    int64_t now_ms;
    size_t points, calls;
    double reach;
    bool stray;
} world;

static void require(bool condition, const char *fault)
{
    if (!condition) {
        fprintf(stderr, "map benchmark: %s\n", fault);
        exit(1);
    }
}

static ie_vector somewhere(uint64_t *seed)
{
    double x = random_between(seed, 0, side);
    double y = random_between(seed, 0, 5);
    return (ie_vector){x, y, random_between(seed, 0, side)};
}

static void add_points(void *context)
{
    world *w = context;
    w->plain.count = 0;
    if (w->indexed)
        ie_map_clear(w->indexed);
    for (uint32_t id = 1; id <= w->points; id++) {
        ie_vector at = somewhere(&w->seed);
        double base = random_between(&w->seed, 0.5, 1.5);
        if (w->indexed)
            require(ie_map_add(w->indexed, id, at, base, 0, w->now_ms) == IE_OK, "add failed");
        else
            w->plain.points[w->plain.count++] = (plain_point){at, base, base, w->now_ms, 0, id, 0};
    }
}

/* `share` is the part of the map that a radius or a range covers. */
static world make_world(bool indexed, size_t points, double share)
{
    ie_map_options options = ie_map_options_default();
    ie_map_counts capacity = {.points = (uint32_t)points};
    world w = {.seed = 1, .points = points, .reach = side * sqrt(share / pi)};
    w.calls = 100 + 400000 / points;
    if (indexed) {
        w.bytes = malloc(ie_map_size(&capacity));
        w.indexed = ie_map_init(w.bytes, ie_map_size(&capacity), &capacity, &options);
        require(w.indexed != NULL, "out of memory");
    } else {
        w.plain = plain_create(points, &options);
    }
    add_points(&w);
    return w;
}

static void free_world(world *w)
{
    free(w->bytes);
    plain_free(&w->plain);
}

static void make_noises(void *context)
{
    world *w = context;
    for (size_t i = 0; i < w->calls; i++) {
        ie_vector at = somewhere(&w->seed);
        size_t bumped = 0;
        w->now_ms += STEP_MS;
        if (w->indexed)
            ie_map_bump_near(w->indexed, at, w->reach, 0.1, w->now_ms, &bumped);
        else
            bumped = plain_bump_near(&w->plain, at, w->reach, 0.1, w->now_ms);
        w->summary += bumped;
    }
}

static void make_picks(void *context)
{
    world *w = context;
    ie_query query = ie_query_default();
    query.agent = 1;
    query.range = w->reach;
    query.stray = query.ignore_strength = w->stray;
    for (size_t i = 0; i < w->calls; i++) {
        ie_pick pick = {0};
        query.position = somewhere(&w->seed);
        query.stray_seed = w->seed;
        if (w->indexed)
            ie_map_best(w->indexed, &query, w->now_ms, &pick, NULL);
        else
            pick = plain_best(&w->plain, &query, w->now_ms);
        w->summary += pick.id;
    }
}

/* How many times longer the first takes than the second. */
static double time_ratio(void (*run)(void *), world *first, world *second, int rounds)
{
    workload workloads[] = {{run, first, 0}, {run, second, 0}};
    time_workloads(workloads, 2, rounds);
    return workloads[0].seconds / workloads[1].seconds;
}

static void compare_with_scan(size_t points, double share, double target)
{
    world plain = make_world(false, points, share), indexed = make_world(true, points, share);
    printf(" %zu points, reaching %g%% of the map: times faster than a scan\n", points,
           share * 100);
    report_at_least("best, at rest", time_ratio(make_picks, &plain, &indexed, ROUNDS), target);
    report_at_least("bump_near", time_ratio(make_noises, &plain, &indexed, ROUNDS), target);
    report_at_least("best, after noises", time_ratio(make_picks, &plain, &indexed, ROUNDS), target);
    plain.stray = indexed.stray = true;
    report_at_least("best, straying", time_ratio(make_picks, &plain, &indexed, ROUNDS), target);
    require(plain.summary == indexed.summary && plain.summary > 0,
            "the index and the scan disagree");
    free_world(&plain);
    free_world(&indexed);
}

/* A map whose every point has decayed, unread, against one that never had anything to decay. */
static void show_decay_is_free(void)
{
    world cooled = make_world(true, LARGE, 0.01), quiet = make_world(true, LARGE, 0.01);
    ie_map_bump_near(cooled.indexed, (ie_vector){0, 0, 0}, 2 * side, 5, 0, NULL);
    cooled.now_ms = quiet.now_ms = 60000;
    cooled.calls = quiet.calls = 2000;
    report_at_most("best, once every point has cooled unread, over never heated",
                   time_ratio(make_picks, &cooled, &quiet, ROUNDS), 1.25);
    free_world(&cooled);
    free_world(&quiet);
}

static void show_growth(void)
{
    world large = make_world(true, LARGE, 0.01), tenth = make_world(true, LARGE / 10, 0.01);
    report_at_most("adding 100,000 points one by one, over 10,000",
                   time_ratio(add_points, &large, &tenth, 5), 0);
    free_world(&large);
    free_world(&tenth);
}

int main(void)
{
    puts("The interest map");
    compare_with_scan(LARGE, 0.01, 20);
    compare_with_scan(100, 0.25, 1);
    compare_with_scan(12, 0.25, 1);
    puts(" Cost");
    show_decay_is_free();
    show_growth();
    return 0;
}
