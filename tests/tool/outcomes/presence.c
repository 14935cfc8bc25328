/* Summaries and timelines count an observer only while it is there. */
#include "support/unit.h"
#include "tool/outcomes/outcomes.h"

static const char *const who[] = {"Ann", "Bob"};

/* With no `target`, it looks at nobody. */
static step step_at(size_t observer, size_t part, int64_t time_ms, const char *target)
{
    return (step){.observer = observer,
                  .observer_name = who[observer],
                  .part = part,
                  .inputs = {.now_ms = time_ms},
                  .decision = {.selected = target != NULL, .kind = target ? IE_KEEP : IE_NONE},
                  .named = {.target = target, .previous = target}};
}

static void sum_step(summary *sum, step made)
{
    summary_record(sum, &(record){RECORD_STEP, .step = &made, .part = made.part}, NULL);
}

static void sum_leave(summary *sum, size_t observer, int64_t time_ms, bool implied)
{
    names observers = {0};
    names_add(&observers, who[0]);
    names_add(&observers, who[1]);
    note leave = {NOTE_LEAVE, .implied = implied, .time_ms = time_ms, .observer = who[observer]};
    summary_record(sum, &(record){RECORD_NOTE, .note = &leave, .part = 1}, &observers);
    names_free(&observers);
}

TEST(one_who_has_left_watches_nothing_not_even_nobody)
{
    summary sum = {0};
    sum_step(&sum, step_at(0, 1, 0, "Dog"));
    sum_leave(&sum, 0, 2000, false);
    sum_step(&sum, step_at(1, 1, 5000, NULL));
    sum_step(&sum, step_at(1, 1, 8000, NULL));
    summary_finish(&sum);
    assert_exactly(sum.targets.items[1].seconds, 2);
    assert_exactly(sum.targets.items[0].seconds, 3);
    assert_int_equal(sum.observer_count, 2);
    assert_int_equal(sum.most_present, 1);
    summary_free(&sum);
}

TEST(one_who_returns_is_counted_again_but_as_the_same_observer)
{
    summary sum = {0};
    sum_step(&sum, step_at(0, 1, 0, "Dog"));
    sum_leave(&sum, 0, 1000, false);
    sum_step(&sum, step_at(0, 1, 5000, "Cat"));
    sum_step(&sum, step_at(0, 1, 5500, "Cat"));
    summary_finish(&sum);
    assert_exactly(sum.targets.items[1].seconds, 1);
    assert_exactly(sum.targets.items[2].seconds, 0.5);
    assert_int_equal(sum.observer_count, 1);
    summary_free(&sum);
}

TEST(a_leave_that_was_only_worked_out_keeps_the_last_step_in_the_head_count)
{
    summary sum = {0};
    sum_step(&sum, step_at(0, 1, 0, "Dog"));
    sum_step(&sum, step_at(1, 1, 0, "Dog"));
    sum_leave(&sum, 1, 0, true);
    sum_step(&sum, step_at(0, 1, 3000, "Dog"));
    summary_finish(&sum);
    assert_int_equal(sum.targets.items[1].peak, 2);
    assert_exactly(sum.targets.items[1].seconds, 3);
    summary_free(&sum);
}

TEST(a_part_whose_clock_starts_again_follows_the_one_before)
{
    summary sum = {0};
    sum_step(&sum, step_at(0, 1, 7000, "Dog"));
    sum_step(&sum, step_at(0, 1, 9000, "Dog"));
    sum_step(&sum, step_at(1, 2, 100, "Cat"));
    sum_step(&sum, step_at(0, 2, 600, "Cat"));
    sum_step(&sum, step_at(1, 2, 1100, "Cat"));
    summary_finish(&sum);
    const watched *cat = &sum.targets.items[2];
    size_t part;
    assert_exactly(sum.targets.items[1].seconds, 2);
    assert_exactly(cat->seconds, 1.5);
    assert_int_equal(summary_time(&sum, cat->peak_ms, &part), 600);
    assert_int_equal(part, 2);
    assert_int_equal(summary_time(&sum, sum.first_ms, &part), 7000);
    assert_int_equal(part, 1);
    summary_free(&sum);
}

static void add_to(timeline *line, step made)
{
    assert_true(timeline_add(line, &made));
}

TEST(leaving_ends_a_look_and_coming_back_begins_another)
{
    static const episode expected[] = {{EPISODE_TARGET, .from_ms = 0, .to_ms = 1500},
                                       {EPISODE_AWAY, .from_ms = 1500, .to_ms = 4000},
                                       {EPISODE_TARGET, .from_ms = 4000, .to_ms = 4250}};
    timeline line = {0};
    add_to(&line, step_at(0, 1, 0, "Dog"));
    timeline_leave(&line, 1500);
    add_to(&line, step_at(0, 1, 4000, "Dog"));
    timeline_leave(&line, 4250);
    timeline_end(&line);
    assert_int_equal(line.episodes.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(line.episodes.items[i].kind, expected[i].kind);
        assert_int_equal(line.episodes.items[i].from_ms, expected[i].from_ms);
        assert_int_equal(line.episodes.items[i].to_ms, expected[i].to_ms);
    }
    assert_int_equal(line.present_ms, 1750);
    timeline_free(&line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_has_left_watches_nothing_not_even_nobody),
        cmocka_unit_test(one_who_returns_is_counted_again_but_as_the_same_observer),
        cmocka_unit_test(a_leave_that_was_only_worked_out_keeps_the_last_step_in_the_head_count),
        cmocka_unit_test(a_part_whose_clock_starts_again_follows_the_one_before),
        cmocka_unit_test(leaving_ends_a_look_and_coming_back_begins_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
