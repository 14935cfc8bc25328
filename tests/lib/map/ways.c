/* Random levels: the map must agree with relaxing every link until nothing changes. */
#include "support/maps.h"
#include "support/random.h"

#include <string.h>

enum { POINTS = 120, LINKS = 200, RANKED = 8, ASKED = 6 };

typedef struct level {
    ie_vector places[POINTS + 1];
    double strengths[POINTS + 1];
    ie_link links[LINKS];
} level;

/* On a small lattice, with some links of no length, so that ties abound. */
static level random_level(uint64_t *seed)
{
    level made = {0};
    for (size_t id = 1; id <= POINTS; id++) {
        made.places[id].x = (double)random_below(seed, 12);
        made.places[id].y = (double)random_below(seed, 12);
        made.strengths[id] = (double)random_below(seed, 3);
    }
    for (size_t i = 0; i < LINKS; i++) {
        ie_link *link = &made.links[i];
        *link = (ie_link){.id = i + 1, 1 + random_below(seed, POINTS), .has_length = true};
        link->to = 1 + (link->from + random_below(seed, 20)) % POINTS;
        link->length = (double)random_below(seed, 5) * 0.7;
        link->one_way = random_below(seed, 4) == 0;
        link->closed = random_below(seed, 6) == 0;
    }
    return made;
}

/* Each stride visits every id once, in an order of its own. */
static ie_map *build(const level *plan, size_t stride)
{
    ie_map *map = fresh_linked_map(POINTS + 1, LINKS + 2);
    add_at(map, POINTS + 1, 3, 1);
    for (size_t i = 0; i < POINTS; i++) {
        size_t id = 1 + i * stride % POINTS;
        assert_ok(ie_map_add(map, id, plan->places[id], plan->strengths[id], 0, 0));
    }
    link_up(map, LINKS + 1, POINTS + 1, stride);
    link_up(map, LINKS + 2, stride + 1, POINTS + 1);
    for (size_t i = 0; i < LINKS; i++)
        assert_ok(ie_map_link(map, &plan->links[i * stride % LINKS]));
    assert_ok(ie_map_remove(map, POINTS + 1));
    return map;
}

static bool shorten(double *known, double offered)
{
    bool is_shorter = offered < *known;
    *known = is_shorter ? offered : *known;
    return is_shorter;
}

static void plain_distances(const level *plan, ie_vector from, double distances[POINTS + 1])
{
    size_t join = 0;
    double least = INFINITY;
    for (size_t id = 1; id <= POINTS; id++) {
        double dx = plan->places[id].x - from.x, dy = plan->places[id].y - from.y;
        join = shorten(&least, dx * dx + dy * dy) ? id : join;
        distances[id] = INFINITY;
    }
    distances[join] = sqrt(least);
    for (bool changed = true; changed;) {
        changed = false;
        for (const ie_link *l = plan->links; l < plan->links + LINKS; l++) {
            changed |= !l->closed && shorten(&distances[l->to], distances[l->from] + l->length);
            changed |= !l->closed && !l->one_way &&
                       shorten(&distances[l->from], distances[l->to] + l->length);
        }
    }
}

static void check_ranking(const ie_map *map, const level *plan, const ie_query *query)
{
    double distances[POINTS + 1];
    bool is_ranked[POINTS + 1] = {0};
    ie_factors leaders[RANKED];
    ie_ranking ranking = {.leaders = leaders, RANKED};
    ie_pick pick, unranked;
    plain_distances(plan, query->position, distances);
    assert_ok(ie_map_best(map, query, 0, &pick, &ranking));
    assert_ok(ie_map_best(map, query, 0, &unranked, NULL));
    assert_true(pick.id == unranked.id && ranking.count == RANKED);
    for (size_t rank = 0; rank < RANKED; rank++) {
        size_t best = 0;
        double top = -1;
        for (size_t id = 1; id <= POINTS; id++) {
            double score = plan->strengths[id] / 2 * (1 - fmin(1, distances[id] / query->range));
            if (!is_ranked[id] &&
                (score > top || (score == 0 && top == 0 && distances[id] < distances[best]))) {
                top = score;
                best = id;
            }
        }
        is_ranked[best] = true;
        assert_int_equal(leaders[rank].point.id, best);
        assert_exactly(leaders[rank].score, top);
        assert_exactly(leaders[rank].distance, distances[best]);
        assert_true(rank > 0 || pick.id == (top > 0 ? best : 0));
    }
}

TEST(picks_are_those_of_a_plain_search)
{
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        level plan = random_level(&seed);
        ie_map *map = build(&plan, 7);
        for (int asked = 0; asked < ASKED; asked++) {
            ie_query query = ie_query_default();
            query.finder = test_finder();
            query.position.x = (double)random_below(&seed, 24) / 2;
            query.position.y = (double)random_below(&seed, 24) / 2;
            query.range = random_between(&seed, 0.5, 12);
            check_ranking(map, &plan, &query);
        }
    }
}

/* Some noises, a suspicion and a way, and then all that the map holds. */
static size_t play(ie_map *map, uint64_t *points, unsigned char *saved, size_t size)
{
    assert_ok(ie_map_heard(map, (ie_vector){5, 5, 0}, 1, IE_PLAIN_NOISE, 0, NULL));
    assert_ok(
        ie_map_suspect(map, &(ie_suspicion){.position = {2, 7, 0}, .speed = 2, 30, 4}, 500, NULL));
    assert_ok(ie_map_see(map, (uint64_t[]){3, 30, 60, 61, 62, 90}, 6, 3000, NULL));
    assert_ok(ie_map_way(map, test_finder(), 1, POINTS / 2, &(ie_way){.points = points, POINTS}));
    return ie_map_save(map, saved, size);
}

TEST(nothing_depends_on_the_order_of_building_or_on_a_save_and_load)
{
    static unsigned char saved[3][1 << 15];
    size_t ways_found = 0;
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round, points[3][POINTS] = {0};
        level plan = random_level(&seed);
        size_t size = play(build(&plan, 7), points[0], saved[0], sizeof *saved);
        ie_map *map = build(&plan, 13);
        assert_true(size <= sizeof *saved && play(map, points[1], saved[1], sizeof *saved) == size);
        assert_memory_equal(saved[0], saved[1], size);
        assert_memory_equal(points[0], points[1], sizeof *points);
        ways_found += points[0][2] != 0;
        assert_ok(ie_map_see(map, NULL, 0, 6000, NULL));
        ie_map_save(map, saved[1], size);
        map = fresh_linked_map(POINTS, LINKS);
        assert_ok(ie_map_load(map, saved[0], size));
        assert_ok(ie_map_see(map, NULL, 0, 6000, NULL));
        assert_int_equal(ie_map_save(map, saved[2], size), size);
        assert_memory_equal(saved[1], saved[2], size);
    }
    assert_true(ways_found > 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picks_are_those_of_a_plain_search),
        cmocka_unit_test(nothing_depends_on_the_order_of_building_or_on_a_save_and_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
