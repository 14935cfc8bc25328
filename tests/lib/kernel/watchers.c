/* Candidates that only so many may watch, against assignments worked out from the rules. */
#include "support/random.h"
#include "support/unit.h"

#include <interest/interest.h>

#include <stdlib.h>

enum { ARCHERS = 8, MEN = 4 };

typedef struct battle {
    ie_candidate men[MEN];
    double places[ARCHERS]; /* along x; the men stand ahead of them all, the first nearest */
    ie_memory memories[ARCHERS];
    int64_t now_ms;
    size_t rounds;
} battle;

static battle line_up(uint16_t max_watchers)
{
    battle b = {0};
    for (size_t i = 0; i < MEN; i++) {
        b.men[i] = ie_candidate_default();
        b.men[i].id = i + 1;
        b.men[i].attraction = b.men[i].salience = 1;
        b.men[i].position.x = (double)i;
        b.men[i].max_watchers = max_watchers;
    }
    for (size_t i = 0; i < ARCHERS; i++)
        b.places[i] = -1 - (double)i / 2;
    return b;
}

/* Archer (i * stride) % ARCHERS stands at place i of the list. */
static void step_all(battle *b, size_t stride)
{
    static char bytes[1 << 16];
    ie_crowd *crowd = ie_crowd_init(bytes, sizeof bytes, MEN);
    ie_profile profile = ie_profile_default();
    ie_prepared prepared;
    ie_prepare(&profile, &prepared);
    ie_watcher watchers[ARCHERS];
    ie_memory before[ARCHERS];
    for (size_t i = 0; i < ARCHERS; i++) {
        before[i] = b->memories[i * stride % ARCHERS];
        watchers[i] = (ie_watcher){.held = before[i].target, .order = i * stride % ARCHERS};
    }
    b->rounds = 0;
    do {
        ie_count_watchers(b->men, MEN, watchers, ARCHERS);
        ie_crowd_pack(crowd, b->men, MEN, b->now_ms);
        for (size_t i = 0; i < ARCHERS; i++) {
            size_t who = i * stride % ARCHERS;
            ie_member member = {&prepared,
                                .observer = {{b->places[who], 0, 0}, .forward = {1, 0, 0}}};
            ie_decision decision;
            if (watchers[i].state != IE_WAITING)
                continue;
            b->memories[who] = before[i];
            assert_int_equal(ie_crowd_step(crowd, &member, &b->memories[who], &decision, NULL),
                             IE_OK);
            watchers[i].wants = decision.selected;
            watchers[i].score = decision.score;
        }
        b->rounds++;
    } while (ie_settle_watchers(b->men, MEN, watchers, ARCHERS));
    b->now_ms += 100;
}

static void assert_targets(const battle *b, const char *wanted)
{
    char found[ARCHERS + 1] = {0};
    for (size_t i = 0; i < ARCHERS; i++)
        found[i] = (char)('0' + b->memories[i].target);
    assert_string_equal(found, wanted);
}

TEST(free_places_go_by_score_from_the_first_step_and_are_then_kept)
{
    battle b = line_up(3);
    step_all(&b, 1);
    assert_targets(&b, "11122233");
    assert_int_equal(b.rounds, 3);
    b.places[7] = -0.5; /* now the nearest of all */
    step_all(&b, 1);
    assert_targets(&b, "11122233");
    assert_int_equal(b.rounds, 1);
}

TEST(equal_scores_go_by_order_and_the_rest_get_nobody)
{
    battle b = line_up(1);
    for (size_t i = 0; i < ARCHERS; i++)
        b.places[i] = -1;
    step_all(&b, 3);
    assert_targets(&b, "12340000");
    /* A place that is given up is free at the next step. */
    b.places[0] = -100;
    step_all(&b, 3);
    assert_targets(&b, "02340000");
    step_all(&b, 3);
    assert_targets(&b, "02341000");
}

TEST(a_limit_lowered_below_its_watchers_frees_them_all)
{
    battle b = line_up(0);
    b.men[1].id = 0;
    b.men[1].max_watchers = 1;
    b.men[2].enabled = b.men[3].enabled = false;
    step_all(&b, 1);
    assert_targets(&b, "11111111");
    b.men[0].max_watchers = 2;
    step_all(&b, 1);
    assert_targets(&b, "00000000");
    step_all(&b, 1);
    assert_targets(&b, "11000000");
}

TEST(the_limit_holds_and_the_order_of_members_never_matters)
{
    uint64_t seed = 1;
    battle a = line_up(2), b = a;
    for (int frame = 0; frame < 300; frame++) {
        size_t mover = random_below(&seed, ARCHERS), man = random_below(&seed, MEN),
               counts[MEN + 1] = {0};
        a.places[mover] = b.places[mover] = -(double)random_below(&seed, 16);
        a.men[man].attraction = b.men[man].attraction = (float)random_below(&seed, 3) / 2;
        step_all(&a, 1);
        step_all(&b, 5);
        assert_memory_equal(a.memories, b.memories, sizeof a.memories);
        for (size_t i = 0; i < ARCHERS; i++)
            assert_true(!a.memories[i].target || ++counts[a.memories[i].target] <= 2);
    }
}

TEST(a_count_stops_at_the_largest_and_a_repeated_order_goes_by_place)
{
    enum { MANY = UINT16_MAX + 2 };
    ie_watcher *watchers = calloc(MANY, sizeof *watchers);
    ie_candidate man = {.id = 1, .max_watchers = 1};
    watchers[0].wants = watchers[1].wants = 1;
    assert_int_equal(ie_settle_watchers(&man, 1, watchers, 2), 1);
    assert_true(watchers[0].state == IE_JUST_SETTLED && watchers[1].state == IE_WAITING);
    for (size_t i = 0; i < MANY; i++)
        watchers[i].held = 1;
    ie_count_watchers(&man, 1, watchers, MANY);
    assert_int_equal(man.watchers, UINT16_MAX);
    free(watchers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_places_go_by_score_from_the_first_step_and_are_then_kept),
        cmocka_unit_test(equal_scores_go_by_order_and_the_rest_get_nobody),
        cmocka_unit_test(a_limit_lowered_below_its_watchers_frees_them_all),
        cmocka_unit_test(the_limit_holds_and_the_order_of_members_never_matters),
        cmocka_unit_test(a_count_stops_at_the_largest_and_a_repeated_order_goes_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
