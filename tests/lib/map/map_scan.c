/* Random play, with awkward numbers: the indexed map must equal a plain scan to the last bit. */
#include "support/maps.h"
#include "support/plain_map.h"
#include "support/random.h"

#include <float.h>

enum { MOST_LEADERS = 5 };
enum layout { SCATTERED, LATTICE, FAR_FROM_THE_ORIGIN, ANY_MAGNITUDE, LAYOUTS };

typedef struct game {
    ie_map *map;
    plain_map plain;
    uint32_t capacity;
    enum layout layout;
    size_t flat_axis; /* 3 for none */
    int64_t now_ms;
    size_t picks_found;
} game;

static uint64_t seed;

#define ONE_OF(...) \
    ((const double[]){__VA_ARGS__})[random_below(&seed, LENGTH_OF(((const double[]){__VA_ARGS__})))]

static bool one_in(size_t odds)
{
    return random_below(&seed, odds) == 0;
}

static double any_magnitude(void)
{
    return ONE_OF(0, 5e-324, DBL_MIN, 1e-160, 1e-9, 1, 1, 3, 1e9, 1e17, 1e154, 1e300, DBL_MAX);
}

static double any_size(const game *g, double typical)
{
    if (g->layout == ANY_MAGNITUDE)
        return any_magnitude();
    return g->layout == LATTICE ? typical * ONE_OF(0, 0.25, 0.5, 1, 1)
                                : random_between(&seed, 0, typical);
}

static double either_sign(double size)
{
    return one_in(2) ? size : -size;
}

static ie_vector any_position(const game *g)
{
    double axes[4];
    for (size_t i = 0; i < 3; i++)
        axes[i] = either_sign(any_size(g, 20)) + (g->layout == FAR_FROM_THE_ORIGIN ? 1e15 : 0);
    axes[g->flat_axis] = 0;
    return (ie_vector){axes[0], axes[1], axes[2]};
}

static uint32_t any_id(const game *g)
{
    return 1 + (uint32_t)random_below(&seed, g->capacity);
}

static void add_point(game *g, uint32_t id)
{
    plain_point *old = plain_find(&g->plain, id);
    plain_point fresh = {any_position(g), .written_ms = g->now_ms, .id = id};
    fresh.written = fresh.base = any_size(g, 2);
    fresh.tags = one_in(4) ? UINT64_C(1) << 21 * random_below(&seed, 4) : 0;
    fresh.claimant = old ? old->claimant : 0;
    *(old ? old : &g->plain.points[g->plain.count++]) = fresh;
    assert_ok(ie_map_add(g->map, id, fresh.position, fresh.base, fresh.tags, g->now_ms));
}

static void remove_point(game *g, plain_point *point)
{
    assert_ok(ie_map_remove(g->map, point->id));
    *point = g->plain.points[--g->plain.count];
}

static void visit_or_claim(game *g, plain_point *point)
{
    uint32_t agent = 1 + (uint32_t)random_below(&seed, PLAIN_AGENTS - 1);
    if (point->claimant || !one_in(3)) {
        assert_ok(ie_map_visit(g->map, agent, point->id, g->now_ms));
        g->plain.visits[point->id][agent] = (plain_visit){g->now_ms, true};
        point->claimant = point->claimant == agent ? 0 : point->claimant;
        return;
    }
    plain_point *earlier = plain_find(&g->plain, ie_map_claim_of(g->map, agent));
    if (earlier)
        earlier->claimant = 0;
    assert_ok(ie_map_claim(g->map, agent, point->id));
    point->claimant = agent;
}

static void change_one_point(game *g)
{
    uint32_t id = any_id(g);
    plain_point *point = plain_find(&g->plain, id);
    double size = any_size(g, 3), amount = either_sign(size);
    switch (point ? random_below(&seed, 6) : 0) {
    case 0:
        add_point(g, id);
        break;
    case 1:
        remove_point(g, point);
        break;
    case 2:
        assert_ok(ie_map_set(g->map, id, size, g->now_ms));
        point->written = point->base = size;
        point->written_ms = g->now_ms;
        break;
    case 3:
        assert_ok(ie_map_bump(g->map, id, amount, g->now_ms));
        plain_bump(&g->plain, point, amount, g->now_ms);
        break;
    default:
        visit_or_claim(g, point);
    }
}

static void make_noise(game *g)
{
    ie_vector centre = any_position(g);
    double radius = any_size(g, 20), amount = either_sign(any_size(g, 4));
    size_t bumped = 0;
    assert_ok(ie_map_bump_near(g->map, centre, radius, amount, g->now_ms, &bumped));
    assert_int_equal(bumped, plain_bump_near(&g->plain, centre, radius, amount, g->now_ms));
}

/* The point that follows these leaders, with only what orders it filled in. */
static ie_factors next_in_rank(const game *g, const ie_query *query, double strongest,
                               const ie_factors *leaders, size_t count)
{
    ie_factors next = {.score = -1};
    for (const plain_point *p = g->plain.points; p < g->plain.points + g->plain.count; p++) {
        bool taken = !plain_lets_through(query, p);
        for (size_t i = 0; i < count; i++)
            taken |= leaders[i].point.id == p->id;
        double score = plain_score(&g->plain, query, p, strongest, g->now_ms);
        double distance = plain_distance(p->position, query->position);
        bool wins_tie = score == 0 && distance != next.distance ? distance < next.distance
                                                                : p->id < next.point.id;
        if (!taken && (score > next.score || (score == next.score && wins_tie)))
            next = (ie_factors){.point.id = p->id, .distance = distance, .score = score};
    }
    return next;
}

static void assert_same_answer(game *g, const ie_query *query)
{
    ie_factors leaders[MOST_LEADERS];
    ie_ranking ranking = {leaders, random_below(&seed, MOST_LEADERS + 1), .count = 99};
    ie_pick expected = plain_best(&g->plain, query, g->now_ms), alone, ranked;
    assert_ok(ie_map_best(g->map, query, g->now_ms, &alone, NULL));
    assert_ok(ie_map_best(g->map, query, g->now_ms, &ranked, &ranking));
    assert_memory_equal(&alone, &expected, sizeof expected);
    assert_memory_equal(&ranked, &expected, sizeof expected);
    g->picks_found += expected.id != 0;
    for (size_t i = 0; i < ranking.count; i++) {
        ie_factors next = next_in_rank(g, query, expected.strongest, leaders, i);
        assert_int_equal(leaders[i].point.id, next.point.id);
        assert_exactly(leaders[i].score, next.score);
    }
    if (ranking.count != ranking.capacity)
        assert_int_equal(next_in_rank(g, query, 1, leaders, ranking.count).point.id, 0);
}

static void ask_where_next(game *g)
{
    ie_consideration consideration = ie_consideration_default();
    consideration.input = (uint8_t)random_below(&seed, IE_INPUT_CALLBACK);
    consideration.curve = (uint8_t)random_below(&seed, IE_CURVE_LOGISTIC + 1);
    consideration.position = any_position(g);
    consideration.invert = one_in(2);
    consideration.max = 20;
    ie_query query = {.position = any_position(g), .considerations = &consideration};
    query.range = fmax(any_size(g, 40), 5e-324);
    query.agent = random_below(&seed, PLAIN_AGENTS);
    query.tags = one_in(4) ? random_bits(&seed) : 0;
    query.consideration_count = one_in(4);
    query.ignore_strength = one_in(4);
    query.stray = one_in(4);
    query.stray_seed = random_bits(&seed);
    uint64_t exclude[] = {plain_best(&g->plain, &query, g->now_ms).id, any_id(g)};
    query.exclude = exclude;
    query.exclude_count = random_below(&seed, 3);
    query.leave_out = any_id(g);
    assert_same_answer(g, &query);
}

static void assert_same_points(const game *g)
{
    size_t count = 0;
    for (uint64_t id = 0; (id = ie_map_next(g->map, id)) != 0;)
        count++;
    assert_int_equal(count, g->plain.count);
    for (const plain_point *p = g->plain.points; p < g->plain.points + count; p++) {
        ie_point expected = {p->id,   p->tags,    p->position,   0,
                             p->base, p->written, p->written_ms, .claimant = p->claimant};
        expected.strength = plain_strength(&g->plain, p, g->now_ms);
        ie_point found = point_of(g->map, p->id, g->now_ms);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

static void move_through_saved_state(game *g)
{
    size_t size = ie_map_save(g->map, NULL, 0);
    void *bytes = malloc(size);
    ie_map_save(g->map, bytes, size);
    g->map = fresh_map(g->capacity, g->capacity * PLAIN_AGENTS, PLAIN_AGENTS, NULL);
    assert_ok(ie_map_load(g->map, bytes, size));
    free(bytes);
}

static void take_turn(game *g)
{
    g->now_ms += (int64_t)(one_in(100) ? 1e15 : ONE_OF(0, 0, 1, 16, 333, 2500));
    for (size_t changes = one_in(20) ? g->capacity : 2; changes > 0; changes--)
        change_one_point(g);
    for (size_t leaving = one_in(60) ? g->plain.count * 7 / 8 : 0; leaving > 0; leaving--)
        remove_point(g, &g->plain.points[random_below(&seed, g->plain.count)]);
    make_noise(g);
    if (one_in(50))
        move_through_saved_state(g);
    g->now_ms += (int64_t)ONE_OF(0, 7, 1000);
    ask_where_next(g);
    if (one_in(10))
        assert_same_points(g);
}

TEST(every_answer_is_that_of_a_plain_scan)
{
    enum { GAMES = 140, TURNS = 100 };
    const uint32_t capacities[] = {1, 12, 33, 51, 130, 260, 700};
    size_t picks_found = 0;
    for (size_t number = 0; number < GAMES; number++) {
        seed = number;
        game g = {.capacity = capacities[number % LENGTH_OF(capacities)],
                  .layout = (enum layout)(number % LAYOUTS),
                  .flat_axis = random_below(&seed, 4)};
        g.now_ms = (int64_t)ONE_OF(0, -5000, 1.7e12, -0x1p63);
        ie_map_options options = {.visited_ms = (int64_t)ONE_OF(0, 3000, 30000)};
        options.decay = g.layout == ANY_MAGNITUDE ? any_magnitude() : ONE_OF(0, 0.1, 0.1, 1);
        g.map = fresh_map(g.capacity, g.capacity * PLAIN_AGENTS, PLAIN_AGENTS, &options);
        g.plain = plain_create(g.capacity, &options);
        for (uint32_t id = one_in(2) ? g.capacity : 0; id > 0; id--)
            add_point(&g, id);
        for (int turn = 0; turn < TURNS; turn++)
            take_turn(&g);
        picks_found += g.picks_found;
        plain_free(&g.plain);
    }
    assert_in_range(picks_found, GAMES * TURNS / 4, GAMES * TURNS * 3 / 4);
}

/* Here a bound with no margin for rounding falls just short of the point that it should cover. */
TEST(points_that_cool_to_within_a_rounding_of_each_other_are_told_apart)
{
    enum { POINTS = 200 };
    ie_map_options options = ie_map_options_default();
    game g = {.map = fresh_map(POINTS, 0, 0, &options), .plain = plain_create(POINTS, &options)};
    for (uint32_t id = 1; id <= POINTS; id++) {
        add_at(g.map, id, id, 0);
        g.plain.points[g.plain.count++] = (plain_point){along_x(id), .id = id};
    }
    for (uint32_t id = 1; id <= POINTS; id++) {
        g.now_ms = 1000000 + 7 * (int64_t)id;
        assert_ok(ie_map_bump(g.map, id, 5 - 0.0007 * id, g.now_ms));
        plain_bump(&g.plain, &g.plain.points[id - 1], 5 - 0.0007 * id, g.now_ms);
    }
    for (ie_query query = ie_query_default(); g.now_ms < 1040000; g.now_ms += 97)
        assert_same_answer(&g, &query);
    plain_free(&g.plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_answer_is_that_of_a_plain_scan),
        cmocka_unit_test(points_that_cool_to_within_a_rounding_of_each_other_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
