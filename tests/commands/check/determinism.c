/* Each way of check --determinism can fail: a fault is planted for each. */
#include "commands/check/private.h"
#include "support/runs.h"
#include "support/unit.h"

static const char tied[] = "{'clock': {'end': 1}, 'profiles': {'p': {'min_dwell': 5}}, "
                           "'candidates': [{'name': 'A'}, {'name': 'B'}, {'name': 'C'}]}";

static size_t jobs = 1;

static unsigned failing_ways(const char *expected_key)
{
    static struct kernel_calls sound = {ie_step, ie_crowd_step, ie_memory_load,
                                        ie_workspace_use_vectors};
    text problem = {0};
    names pools[WAY_COUNT] = {0};
    field_difference found[WAY_COUNT];
    source *source = try_scenario(tied, &problem);
    assert_true(check_determinism(source, &(overrides){0}, jobs, pools, found, &problem));
    unsigned ways = 0;
    for (unsigned way = 0; way < WAY_COUNT; way++) {
        if (!found[way].type)
            continue;
        ways |= 1u << way;
        assert_string_equal(found[way].observer, "Observer");
        assert_string_equal(found[way].key, expected_key);
    }
    kernel_calls = sound;
    source_close(source);
    for (size_t i = 0; i < WAY_COUNT; i++)
        names_free(&pools[i]);
    return ways;
}

TEST(the_real_kernel_passes_every_way)
{
    assert_int_equal(failing_ways(""), 0);
}

static ie_status step_with_a_global(ie_workspace *workspace, const ie_inputs *inputs,
                                    ie_memory *memory, ie_decision *decision, ie_trace *trace)
{
    static int calls;
    ie_status status = ie_step(workspace, inputs, memory, decision, trace);
    decision->raw += (float)calls++;
    return status;
}

TEST(hidden_state_fails_the_second_run)
{
    kernel_calls.step = step_with_a_global;
    assert_true(failing_ways("raw") & 1u << WAY_USUAL);
}

static ie_status step_favouring_the_first(ie_workspace *workspace, const ie_inputs *inputs,
                                          ie_memory *memory, ie_decision *decision, ie_trace *trace)
{
    ie_status status = ie_step(workspace, inputs, memory, decision, trace);
    if (trace)
        trace->leader = inputs->candidates[0].id;
    return status;
}

TEST(breaking_ties_by_order_fails_the_shuffle)
{
    kernel_calls.step = step_favouring_the_first;
    assert_int_equal(failing_ways("leader"), 1u << WAY_SHUFFLED);
}

static ie_status step_with_a_stale_value(ie_workspace *workspace, const ie_inputs *inputs,
                                         ie_memory *memory, ie_decision *decision, ie_trace *trace)
{
    ie_status status = ie_step(workspace, inputs, memory, decision, trace);
    if (trace && trace->values)
        trace->values[0].gate = 0;
    return status;
}

TEST(a_value_that_decides_nothing_still_fails_the_shuffle)
{
    kernel_calls.step = step_with_a_stale_value;
    assert_int_equal(failing_ways("gate"), 1u << WAY_SHUFFLED);
}

static ie_status load_forgetting_a_field(ie_memory *memory, const void *bytes, size_t size)
{
    ie_status status = ie_memory_load(memory, bytes, size);
    memory->chosen_ms = memory->last_step_ms;
    return status;
}

TEST(a_field_that_is_not_saved_fails_the_copy)
{
    kernel_calls.memory_load = load_forgetting_a_field;
    assert_int_equal(failing_ways("dwell_left_ms"), 1u << WAY_MEMORY_COPIED);
}

static ie_status step_cutting_a_corner(ie_workspace *workspace, const ie_inputs *inputs,
                                       ie_memory *memory, ie_decision *decision, ie_trace *trace)
{
    ie_status status = ie_step(workspace, inputs, memory, decision, trace);
    decision->score *= trace ? 1 : 0.999f;
    return status;
}

TEST(a_wrong_shortcut_fails_the_untraced_runs)
{
    kernel_calls.step = step_cutting_a_corner;
    assert_int_equal(failing_ways("score"), 1u << WAY_UNTRACED | 1u << WAY_SCALAR);
}

static const ie_workspace *scalar_workspace;

static const char *note_scalar_workspace(ie_workspace *workspace, bool allowed)
{
    scalar_workspace = allowed ? scalar_workspace : workspace;
    return ie_workspace_use_vectors(workspace, allowed);
}

static ie_status step_wrong_without_vectors(ie_workspace *workspace, const ie_inputs *inputs,
                                            ie_memory *memory, ie_decision *decision,
                                            ie_trace *trace)
{
    return (workspace == scalar_workspace ? step_cutting_a_corner
                                          : ie_step)(workspace, inputs, memory, decision, trace);
}

TEST(a_wrong_plain_filter_fails_the_scalar_run)
{
    kernel_calls.use_vectors = note_scalar_workspace;
    kernel_calls.step = step_wrong_without_vectors;
    assert_int_equal(failing_ways("score"), 1u << WAY_SCALAR);
}

static ie_status crowd_step_missing_one(const ie_crowd *crowd, const ie_member *member,
                                        ie_memory *memory, ie_decision *decision, ie_trace *trace)
{
    ie_member blinkered = *member;
    blinkered.self = 1;
    return ie_crowd_step(crowd, &blinkered, memory, decision, trace);
}

TEST(a_wrong_crowd_step_fails_the_crowd)
{
    kernel_calls.crowd_step = crowd_step_missing_one;
    assert_int_equal(failing_ways("target"), 1u << WAY_CROWD);
}

TEST(threads_find_the_same_ways)
{
    for (jobs = WAY_COUNT + 1; jobs > 1; jobs--) {
        kernel_calls.step = step_cutting_a_corner;
        assert_int_equal(failing_ways("score"), 1u << WAY_UNTRACED | 1u << WAY_SCALAR);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_real_kernel_passes_every_way),
        cmocka_unit_test(hidden_state_fails_the_second_run),
        cmocka_unit_test(breaking_ties_by_order_fails_the_shuffle),
        cmocka_unit_test(a_value_that_decides_nothing_still_fails_the_shuffle),
        cmocka_unit_test(a_field_that_is_not_saved_fails_the_copy),
        cmocka_unit_test(a_wrong_shortcut_fails_the_untraced_runs),
        cmocka_unit_test(a_wrong_plain_filter_fails_the_scalar_run),
        cmocka_unit_test(a_wrong_crowd_step_fails_the_crowd),
        cmocka_unit_test(threads_find_the_same_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
