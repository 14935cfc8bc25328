/* Profiles, failed steps, the workspace and the names. */
#include "lib/common/fields.h"
#include "lib/kernel/workspace.h"
#include "support/one_observer.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

static kernel_rig rig;

static void assert_problem(const char *words)
{
    const char *problem = ie_profile_problem(&rig.profile);
    assert_non_null(problem);
    assert_non_null(strstr(problem, words));
    assert_int_equal(rig_step(&rig, 0), IE_INVALID_PROFILE);
    rig_start(&rig);
}

TEST(the_default_profile_is_the_documented_one)
{
    static const double wanted[IE_FIELD_COUNT] = {1,   1,     1,     0, 30, 0, 1, 0.5, 1000,
                                                  0.5, 0.35f, 0.12f, 1, 0,  0, 0, 1000};
    ie_profile profile = ie_profile_default();
    assert_null(ie_profile_problem(&profile));
    for (size_t i = 0; i < IE_FIELD_COUNT; i++)
        assert_exactly(ie_field_get(&ie_fields[i], &profile), wanted[i]);
}

TEST(a_field_out_of_range_is_named)
{
    static const char positive[] =
        "max_range novelty_half_life acquire release switch_margin override_margin";
    static const char refuses_just_above_1[] =
        "angle_floor novelty_beta acquire release switch_margin override_margin "
        "reaction_hurry variety habituation urgent_priority";
    rig_start(&rig);
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        ie_field_set(field, &rig.profile, -1);
        assert_problem(field->name);
        assert_int_equal(ie_field_allows(field, 0), !strstr(positive, field->name));
        assert_int_equal(ie_field_allows(field, just_above(1)),
                         field->flags & IE_FIELD_DURATION ||
                             !strstr(refuses_just_above_1, field->name));
        assert_true(ie_field_allows(field, 1));
        assert_false(ie_field_allows(field, NAN) || ie_field_allows(field, INFINITY));
    }
    assert_false(ie_field_allows(&ie_map_fields[IE_ROW_OF_follow_links], 0.5));
}

TEST(fields_that_contradict_each_other_are_named)
{
    rig_start(&rig);
    rig.profile.attraction_weight = rig.profile.salience_weight = rig.profile.affinity_weight = 0;
    assert_problem("may not all be 0");
    rig.profile.release = just_above(rig.profile.acquire);
    assert_problem("release may not be above acquire");
    rig.profile.override_margin = just_below(rig.profile.switch_margin);
    assert_problem("override_margin may not be below");
    rig.profile.release = rig.profile.acquire;
    rig.profile.override_margin = rig.profile.switch_margin;
    assert_null(ie_profile_problem(&rig.profile));
}

TEST(bad_contexts_are_named)
{
    rig_start(&rig);
    rig.profile.contexts = NULL;
    assert_problem("1 to 256 contexts");
    rig.profile.context_count = 0;
    assert_problem("1 to 256 contexts");
    rig.profile.context_count = 257;
    assert_problem("1 to 256 contexts");
    rig.context.required_tags = rig.context.excluded_tags = 4;
    rig.profile.context_count = 2; /* the first fault ends the search */
    assert_problem("both require and exclude");
    rig.context.fallback_affinity = NAN;
    assert_problem("fallback_affinity");
    rig.context.affinity[63] = 2;
    assert_null(ie_profile_problem(&rig.profile));
    rig.context.affinity_tags = UINT64_MAX;
    assert_problem("an affinity");
    assert_int_equal(ie_context_set_affinity(&rig.context, 64, 1), IE_INVALID_ARGUMENT);
    assert_int_equal(ie_context_set_affinity(&rig.context, 0, 2), IE_INVALID_ARGUMENT);
    assert_int_equal(rig.context.affinity_tags, 0);
}

TEST(an_observer_uses_its_own_context)
{
    ie_context contexts[2] = {ie_context_default(), {.fallback_affinity = 0.75f}};
    rig_start(&rig);
    rig.profile.contexts = contexts;
    rig.profile.context_count = 2;
    rig.observer.context = 1;
    rig_add(&rig, IE_POINT);
    rig_step(&rig, 0);
    assert_exactly(rig.values[0].affinity, 0.75);
}

static void assert_fails_untouched(ie_workspace *workspace, const ie_inputs *inputs,
                                   ie_status wanted)
{
    kernel_rig before;
    memcpy(&before, &rig, sizeof rig);
    assert_int_equal(ie_step(workspace, inputs, &rig.memory, &rig.decision, &rig.trace), wanted);
    assert_memory_equal(&before, &rig, sizeof rig);
}

TEST(a_step_fails_with_its_first_fault_and_changes_nothing)
{
    rig_start_policy(&rig, 2);
    assert_step(&rig, 10, 1, 0, IE_ACQUIRE, 1, IE_HIGHEST_SCORE);
    rig.memory.resting[0] = (ie_rest){2, -5000}; /* a step would end it */
    size_t size = ie_workspace_size(2);
    void *bytes = malloc(size);
    ie_prepared prepared;
    ie_prepare(&rig.profile, &prepared);
    ie_inputs inputs = {&prepared, rig.candidates, 2, .now_ms = 10, .observer = rig.observer};

    assert_fails_untouched(NULL, &inputs, IE_INSUFFICIENT_CAPACITY);
    assert_fails_untouched(ie_workspace_init(bytes, size, 1), &inputs, IE_INSUFFICIENT_CAPACITY);
    ie_workspace *workspace = ie_workspace_init(bytes, size, 2);
    rig.trace.capacity = 1;
    assert_fails_untouched(workspace, &inputs, IE_INSUFFICIENT_CAPACITY);
    inputs.now_ms = 9;
    assert_fails_untouched(workspace, &inputs, IE_TIME_WENT_BACKWARDS);
    inputs.observer.context = 1;
    assert_fails_untouched(workspace, &inputs, IE_INVALID_OBSERVER);
    inputs.observer = (ie_observer){0};
    assert_fails_untouched(workspace, &inputs, IE_INVALID_OBSERVER);
    inputs.observer = (ie_observer){.position = {NAN, 0, 0}, .forward = {0, 1, 0}};
    assert_fails_untouched(workspace, &inputs, IE_INVALID_OBSERVER);
    rig.profile.acquire = 0;
    assert_int_equal(ie_prepare(&rig.profile, &prepared), IE_INVALID_PROFILE);
    assert_fails_untouched(workspace, &inputs, IE_INVALID_PROFILE);
    inputs.prepared = NULL;
    assert_fails_untouched(workspace, &inputs, IE_INVALID_PROFILE);
    free(bytes);
}

TEST(a_workspace_fits_its_bytes_at_any_alignment)
{
    size_t size = ie_workspace_size(3);
    for (size_t offset = 0; offset < 64; offset++) {
        char *bytes = malloc(offset + size);
        assert_null(ie_workspace_init(bytes + offset, size - 1, 3));
        assert_non_null(ie_workspace_init(bytes + offset, size, 3));
        free(bytes);
    }
    assert_null(ie_workspace_init(NULL, size, 3));
    assert_int_equal(ie_workspace_size(SIZE_MAX), 0);
    assert_null(ie_workspace_init(&size, SIZE_MAX, SIZE_MAX));
}

TEST(old_ids_stay_forgotten_when_the_generation_wraps_round)
{
    size_t size = ie_workspace_size(1);
    void *bytes = malloc(size);
    ie_workspace *workspace = ie_workspace_init(bytes, size, 1);
    ie_candidate candidate = {.id = 7};
    ie_ids_enter(&workspace->ids, &candidate, 1);
    workspace->ids.generation = UINT32_MAX;
    ie_ids_enter(&workspace->ids, &candidate, 1);
    assert_false(ie_ids_find(&workspace->ids, 7)->repeated);
    free(bytes);
}

TEST(every_value_of_an_enum_has_a_name_and_no_other_has)
{
    for (unsigned value = 0; value < 16; value++) {
        assert_int_equal(!ie_status_name(value), value > IE_INEXACT_ARITHMETIC);
        assert_int_equal(!ie_kind_name(value), value > IE_NON_SPATIAL);
        assert_int_equal(!ie_decision_kind_name(value), value > IE_CLEAR);
        assert_int_equal(!ie_reason_name(value), value > IE_REACTING);
        assert_int_equal(!ie_eligibility_name(value), value > IE_TAKEN);
    }
    assert_string_equal(ie_version(), IE_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_profile_is_the_documented_one),
        cmocka_unit_test(a_field_out_of_range_is_named),
        cmocka_unit_test(fields_that_contradict_each_other_are_named),
        cmocka_unit_test(bad_contexts_are_named),
        cmocka_unit_test(an_observer_uses_its_own_context),
        cmocka_unit_test(a_step_fails_with_its_first_fault_and_changes_nothing),
        cmocka_unit_test(a_workspace_fits_its_bytes_at_any_alignment),
        cmocka_unit_test(old_ids_stay_forgotten_when_the_generation_wraps_round),
        cmocka_unit_test(every_value_of_an_enum_has_a_name_and_no_other_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
