/* What a crowd promises beyond its results, which shortcuts.c checks. */
#include "support/one_observer.h"
#include "support/unit.h"

#include <interest/crowd.h>

#include <stdlib.h>
#include <string.h>

enum { ROW = 1000 };

static kernel_rig rig;
static ie_prepared prepared;
static ie_member member;
static ie_candidate row[ROW];
static char bytes[1 << 18];
static ie_crowd *crowd;
static int questions[ROW];
static float answer;

static float count_questions(void *user, size_t index)
{
    ((int *)user)[index]++;
    return answer;
}

/* Candidate n stands n - 1 metres ahead of the member. */
static void line_up(void)
{
    rig_start_policy(&rig, 0);
    ie_prepare(&rig.profile, &prepared);
    member = (ie_member){&prepared, count_questions, questions, .observer = rig.observer};
    for (size_t i = 0; i < ROW; i++) {
        row[i] = ie_candidate_default();
        row[i].id = i + 1;
        row[i].attraction = 1;
        row[i].position.x = (double)i;
    }
    answer = 1;
    crowd = ie_crowd_init(bytes, sizeof bytes, ROW);
    assert_int_equal(ie_crowd_pack(crowd, row, ROW, 10), IE_OK);
}

static ie_status step_member(ie_trace *trace)
{
    memset(questions, 0, sizeof questions);
    return ie_crowd_step(crowd, &member, &rig.memory, &rig.decision, trace);
}

static void assert_asked_once_each_about(size_t from, size_t to)
{
    for (size_t i = 0; i < ROW; i++)
        assert_int_equal(questions[i], i >= from && i < to);
}

TEST(a_member_is_asked_only_about_who_could_matter_and_never_itself)
{
    line_up();
    member.self = 1;
    step_member(NULL);
    assert_int_equal(rig.decision.selected, 2);
    assert_asked_once_each_about(1, 2);
    step_member(NULL);
    assert_asked_once_each_about(1, 2);
}

TEST(a_member_who_sees_nobody_is_asked_about_all_in_range_and_no_more)
{
    line_up();
    answer = 0;
    step_member(NULL);
    assert_int_equal(rig.decision.reason, IE_NO_ELIGIBLE_CANDIDATE);
    assert_asked_once_each_about(0, 31);
}

TEST(own_perception_multiplies_the_shared_one_and_may_not_be_above_1)
{
    line_up();
    row[0].perception = answer = 0.75f;
    ie_crowd_pack(crowd, row, 1, 10);
    step_member(NULL);
    assert_exactly(rig.decision.score, 0.5625);
    answer = 1.25f;
    ie_trace trace = {0};
    step_member(&trace);
    assert_int_equal(trace.current_eligibility, IE_INVALID_VALUE);
}

TEST(stepping_writes_nothing_in_the_crowd)
{
    static char before[sizeof bytes];
    line_up();
    memcpy(before, bytes, sizeof bytes);
    step_member(NULL);
    assert_memory_equal(before, bytes, sizeof bytes);
}

TEST(a_failed_step_or_pack_changes_nothing)
{
    line_up();
    assert_int_equal(ie_crowd_pack(crowd, NULL, ROW + 1, 99), IE_INSUFFICIENT_CAPACITY);
    assert_int_equal(ie_crowd_pack(NULL, NULL, 0, 99), IE_INSUFFICIENT_CAPACITY);
    step_member(NULL);
    assert_int_equal(rig.memory.last_step_ms, 10);
    assert_int_equal(rig.memory.target, 1);

    kernel_rig before;
    memcpy(&before, &rig, sizeof rig);
    assert_int_equal(step_member(&rig.trace), IE_INVALID_ARGUMENT);
    ie_crowd_pack(crowd, NULL, 0, 9);
    assert_int_equal(step_member(NULL), IE_TIME_WENT_BACKWARDS);
    crowd = NULL;
    assert_int_equal(step_member(NULL), IE_INSUFFICIENT_CAPACITY);
    member.observer.context = 1;
    assert_int_equal(step_member(NULL), IE_INVALID_OBSERVER);
    assert_memory_equal(&before, &rig, sizeof rig);
}

TEST(a_new_crowd_is_empty_whatever_was_in_its_bytes)
{
    line_up();
    memset(bytes, 1, sizeof bytes);
    crowd = ie_crowd_init(bytes, sizeof bytes, ROW);
    rig.memory.target = 1;
    assert_int_equal(step_member(NULL), IE_OK);
    assert_int_equal(rig.decision.kind, IE_CLEAR);
}

TEST(a_full_crowd_fits_its_bytes_at_any_size_and_alignment)
{
    line_up();
    row[1].kind = IE_NON_SPATIAL;
    for (size_t count = 1; count < 530; count++) {
        size_t size = ie_crowd_size(count);
        char *exact = malloc(count % 64 + size);
        assert_null(ie_crowd_init(exact + count % 64, size - 1, count));
        crowd = ie_crowd_init(exact + count % 64, size, count);
        ie_crowd_pack(crowd, row, count, 10);
        rig.memory = (ie_memory){0};
        step_member(NULL);
        assert_int_equal(rig.decision.selected, 1);
        free(exact);
    }
    assert_null(ie_crowd_init(NULL, SIZE_MAX, 1));
    assert_null(ie_crowd_init(bytes, SIZE_MAX, SIZE_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_member_is_asked_only_about_who_could_matter_and_never_itself),
        cmocka_unit_test(a_member_who_sees_nobody_is_asked_about_all_in_range_and_no_more),
        cmocka_unit_test(own_perception_multiplies_the_shared_one_and_may_not_be_above_1),
        cmocka_unit_test(stepping_writes_nothing_in_the_crowd),
        cmocka_unit_test(a_failed_step_or_pack_changes_nothing),
        cmocka_unit_test(a_new_crowd_is_empty_whatever_was_in_its_bytes),
        cmocka_unit_test(a_full_crowd_fits_its_bytes_at_any_size_and_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
