/* How soon three guards find a thief who broke sight and hid. interest-map(7) has the method. */
#include "support/floor_plan.h"
#include "support/random.h"
#include "support/timing.h"

#include <interest/roam.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GUARDS = 3, TICK_MS = 250, GRACE_MS = 1000, LIMIT_MS = 120000 };
enum { TUNING_PLANS = 4, TEST_PLANS = 6, ROUNDS_A_PLAN = 50, MOST_VALUES = 5 };
static const double thief_speed = 4, chase_speed = 3, search_speed = 2;

/* ---- What can be tuned, and the values that are tried; each starts at its first ---- */

enum {
    TAGS,
    RANGE,
    CLAIM,
    DECAY,
    BASE,
    RADIUS,
    SECONDS,
    STRAY,
    VISITED,
    PREDICTED,
    INTERRUPT,
    SHARED,
    SETTINGS
};

static const struct {
    const char *name;
    size_t count;
    double values[MOST_VALUES];
} tried[SETTINGS] = {
    [TAGS] = {"tags", 4, {ROOM_CENTRE, ANY_CELL, EVERY_OTHER_CELL, EVERY_THIRD_CELL}},
    [RANGE] = {"range", 4, {60, 30, 120, 240}},
    [CLAIM] = {"claim", 2, {1, 0}},
    [DECAY] = {"decay", 4, {0.01, 0, 0.002, 0.1}},
    [BASE] = {"strength", 4, {1, 0.1, 4, 16}},
    [RADIUS] = {"radius", 5, {50, 15, 30, 80, 160}},
    [SECONDS] = {"seconds", 4, {4, 0, 2, 8}},
    [STRAY] = {"stray", 2, {0, 0.2}},
    [VISITED] = {"visited", 2, {120, 30}},
    [PREDICTED] = {"amount", 4, {4, 0, 1, 16}},
    [INTERRUPT] = {"interrupt", 4, {0.2, 0, 0.05, 0.5}},
    [SHARED] = {"shared_visits", 2, {1, 0}},
};

typedef enum method { STRAIGHT_LINES, LINKS_AND_SQUAD, SUSPICION, METHODS } method;

typedef struct search {
    method method;
    double of[SETTINGS];
} search;

/* ---- One round ---- */

typedef struct walker {
    size_t cell;   /* the last that it came to */
    double walked; /* from there */
} walker;

typedef struct hunt {
    const floor_plan *plan;
    walker thief, guards[GUARDS];
    size_t hiding_place, last_seen;
    ie_vector velocity;
} hunt;

static bool walk(const floor_plan *plan, walker *w, size_t goal, double speed)
{
    size_t next = plan->next[w->cell][goal];
    w->walked = w->cell == goal ? 0 : w->walked + speed * TICK_MS / 1000;
    if (w->cell != goal && w->walked >= plan->distance[w->cell][next]) {
        w->walked -= plan->distance[w->cell][next];
        w->cell = next;
    }
    return w->cell == goal;
}

static bool is_seen(const hunt *h, size_t cell)
{
    bool seen = false;
    for (size_t i = 0; i < GUARDS; i++)
        seen |= h->plan->sees[h->guards[i].cell][cell];
    return seen;
}

/* One guard has him in sight, and two are elsewhere. False if he fails to shake them off. */
static bool chase(hunt *h, uint64_t *seed)
{
    const floor_plan *plan = h->plan;
    h->last_seen = h->thief.cell = random_below(seed, CELLS);
    h->hiding_place = random_below(seed, CELLS);
    for (size_t i = 0; i < GUARDS; i++)
        h->guards[i].cell = random_below(seed, CELLS);
    double run = plan->distance[h->thief.cell][h->hiding_place];
    if (!plan->sees[h->guards[0].cell][h->thief.cell] || run < 15 || run > 50 ||
        plan->distance[h->guards[0].cell][h->hiding_place] < run + CELL_M)
        return false;
    for (int64_t unseen_ms = 0; unseen_ms < GRACE_MS;) {
        ie_vector from = centre_of(h->thief.cell),
                  to = centre_of(plan->next[h->thief.cell][h->hiding_place]);
        bool has_hidden = walk(plan, &h->thief, h->hiding_place, thief_speed);
        walk(plan, &h->guards[0], h->last_seen, chase_speed);
        unseen_ms = is_seen(h, h->thief.cell) ? 0 : unseen_ms + TICK_MS;
        if (unseen_ms == 0 && has_hidden)
            return false;
        if (unseen_ms == 0) {
            double scale = thief_speed / hypot(to.x - from.x, to.y - from.y);
            h->velocity = (ie_vector){(to.x - from.x) * scale, (to.y - from.y) * scale, 0};
            h->last_seen = h->thief.cell;
        }
    }
    return true;
}

static ie_map *map_once_lost(const hunt *h, const search *s)
{
    static char bytes[1 << 19], finder_bytes[1 << 14];
    ie_map_options options = ie_map_options_default();
    options.decay = s->of[DECAY];
    options.visited_ms = (int64_t)(1000 * s->of[VISITED]);
    options.follow_links = s->method != STRAIGHT_LINES;
    ie_map_counts capacity = {.points = CELLS, GUARDS * CELLS, GUARDS, 4 * CELLS};
    ie_map *map = ie_map_init(bytes, sizeof bytes, &capacity, &options);
    lay_floor_plan(h->plan, map, s->of[BASE]);
    ie_vector last_seen = centre_of(h->last_seen), place;
    uint64_t point = 0;
    ie_predict(last_seen, h->velocity, s->of[SECONDS], INFINITY, &place);
    if (options.follow_links) {
        ie_map_predict(map, ie_way_finder_init(finder_bytes, sizeof finder_bytes, CELLS), last_seen,
                       0, h->velocity, s->of[SECONDS], INFINITY, &point);
        place = centre_of(point - 1);
    }
    ie_map_bump_near(map, place, s->of[RADIUS], s->of[PREDICTED], 0, NULL);
    ie_suspicion suspicion = {last_seen, .since_ms = -GRACE_MS, thief_speed, s->of[RADIUS], 4};
    if (s->method == SUSPICION)
        ie_map_suspect(map, &suspicion, 0, NULL);
    return map;
}

static void look_around(const hunt *h, ie_map *map, int64_t now_ms)
{
    uint64_t seen[CELLS];
    size_t count = 0;
    for (size_t cell = 0; cell < CELLS; cell++) {
        if (is_seen(h, cell))
            seen[count++] = cell + 1;
    }
    ie_map_see(map, seen, count, now_ms, NULL);
}

/* The seconds from losing him to seeing him again; infinite past the limit. */
static double seek(hunt h, const search *s)
{
    ie_map *map = map_once_lost(&h, s);
    bool is_new = s->method != STRAIGHT_LINES;
    ie_roam_options options = {.stray = s->of[STRAY],
                               .claim = s->of[CLAIM] > 0,
                               .interrupt = is_new ? s->of[INTERRUPT] : 0};
    ie_query query = {.range = s->of[RANGE],
                      .tags = (uint64_t)s->of[TAGS],
                      .shared_visits = is_new && s->of[SHARED] > 0};
    ie_roamer roamers[GUARDS] = {0};
    for (int64_t now_ms = 0; now_ms < LIMIT_MS; now_ms += TICK_MS) {
        if (s->method == SUSPICION)
            look_around(&h, map, now_ms);
        for (size_t i = 0; i < GUARDS; i++) {
            ie_roamer *roamer = &roamers[i];
            if (roamer->phase == IE_ROAM_DONE)
                ie_roam_begin(roamer, &options, i + 1, (uint64_t)now_ms + i, now_ms);
            bool has_arrived =
                roamer->point && walk(h.plan, &h.guards[i], roamer->point - 1, search_speed);
            ie_roam_result result;
            query.position = centre_of(h.guards[i].cell);
            query.joins_at = h.guards[i].cell + 1;
            ie_roam_step(map, roamer, &query, has_arrived ? IE_REPORT_ARRIVED : IE_REPORT_NOTHING,
                         now_ms, &result, NULL);
            if (roamer->phase != IE_ROAM_WALKING)
                ie_roam_step(map, roamer, &query, IE_REPORT_NOTHING, now_ms, &result, NULL);
        }
        walk(h.plan, &h.thief, h.hiding_place, thief_speed);
        if (is_seen(&h, h.thief.cell))
            return (double)(now_ms + TICK_MS) / 1000;
    }
    return INFINITY;
}

/* ---- Many rounds ---- */

static hunt hunts[(TUNING_PLANS + TEST_PLANS) * ROUNDS_A_PLAN];
enum { TUNING_ROUNDS = TUNING_PLANS * ROUNDS_A_PLAN, TEST_ROUNDS = TEST_PLANS * ROUNDS_A_PLAN };

/* The mean of the logarithms, which follows the median but is smoother. */
static double cost_of(const search *s)
{
    double sum = 0;
    for (size_t i = 0; i < TUNING_ROUNDS; i++)
        sum += log(10 + fmin(seek(hunts[i], s), 2.0 * LIMIT_MS / 1000));
    return sum;
}

/* One setting at a time, until none improves. */
static search tuned(method method)
{
    search best = {.method = method};
    for (size_t i = 0; i < SETTINGS; i++)
        best.of[i] = tried[i].values[0];
    double least = cost_of(&best);
    size_t count = method == STRAIGHT_LINES ? INTERRUPT : SETTINGS;
    for (size_t i = 0, since_gain = 0; since_gain < count; i = (i + 1) % count, since_gain++) {
        for (size_t k = 0; k < tried[i].count; k++) {
            search other = best;
            other.of[i] = tried[i].values[k];
            double cost = other.of[i] == best.of[i] ? least : cost_of(&other);
            if (cost < least) {
                best = other;
                least = cost;
                since_gain = 0;
            }
        }
    }
    printf("   ");
    for (size_t i = 0; i < count; i++)
        printf(" %s %g", tried[i].name, best.of[i]);
    return best;
}

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Of the rounds on the plans that were not tuned on, and returns the median. */
static double report_times(const search *s)
{
    double seconds[TEST_ROUNDS], found = 0, capped = 0;
    for (size_t i = 0; i < TEST_ROUNDS; i++) {
        seconds[i] = seek(hunts[TUNING_ROUNDS + i], s);
        found += isfinite(seconds[i]) != 0;
        capped += fmin(seconds[i], LIMIT_MS / 1000.0);
    }
    qsort(seconds, TEST_ROUNDS, sizeof *seconds, rising);
    printf("\n    median %g s, upper quartile %g s, mean %.1f s; %.0f%% found in two minutes\n",
           seconds[TEST_ROUNDS / 2], seconds[TEST_ROUNDS * 3 / 4], capped / TEST_ROUNDS,
           100 * found / TEST_ROUNDS);
    return seconds[TEST_ROUNDS / 2];
}

int main(void)
{
    static floor_plan plans[TUNING_PLANS + TEST_PLANS];
    static const char *const titles[] = {"Straight lines, as in 1.0",
                                         "Links, shared visits and interruptions",
                                         "Those and suspicion"};
    uint64_t seed = 1;
    for (size_t i = 0; i < TUNING_ROUNDS + TEST_ROUNDS; i++) {
        if (i % ROUNDS_A_PLAN == 0)
            make_floor_plan(&plans[i / ROUNDS_A_PLAN], i);
        do
            hunts[i] = (hunt){.plan = &plans[i / ROUNDS_A_PLAN]};
        while (!chase(&hunts[i], &seed));
    }
    printf("Hide and seek: tuned on %d rounds, and then %d rounds on other plans\n", TUNING_ROUNDS,
           TEST_ROUNDS);
    double medians[METHODS];
    for (method method = 0; method < METHODS; method++) {
        printf("  %s\n", titles[method]);
        search s = tuned(method);
        medians[method] = report_times(&s);
    }
    report_at_most("the median with suspicion, to that of straight lines",
                   medians[SUSPICION] / medians[STRAIGHT_LINES], 0.5);
    return 0;
}
