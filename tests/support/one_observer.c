#include "support/one_observer.h"

#include "support/unit.h"

#include <stdlib.h>

void rig_start(kernel_rig *rig)
{
    *rig = (kernel_rig){.profile = ie_profile_default(),
                        .context = ie_context_default(),
                        .observer = ie_observer_default()};
    rig->profile.contexts = &rig->context;
    rig->trace = (ie_trace){.values = rig->values, .capacity = RIG_CAPACITY};
}

ie_candidate *rig_add(kernel_rig *rig, ie_kind kind)
{
    ie_candidate *candidate = &rig->candidates[rig->count++];
    *candidate = ie_candidate_default();
    candidate->id = rig->count;
    candidate->kind = (uint8_t)kind;
    return candidate;
}

void rig_start_policy(kernel_rig *rig, size_t candidate_count)
{
    rig_start(rig);
    rig->profile.salience_weight = rig->profile.affinity_weight = 0;
    rig->profile.release = 0.25f;
    rig->profile.switch_margin = 0.125f;
    rig->profile.override_margin = 0.375f;
    while (rig->count < candidate_count)
        rig_add(rig, IE_NON_SPATIAL)->attraction = 0;
}

ie_status rig_step(kernel_rig *rig, int64_t now_ms)
{
    size_t size = ie_workspace_size(RIG_CAPACITY);
    void *bytes = malloc(size);
    ie_workspace *workspace = ie_workspace_init(bytes, size, RIG_CAPACITY);
    ie_prepared prepared;
    ie_prepare(&rig->profile, &prepared);
    ie_inputs inputs = {.prepared = &prepared,
                        .candidates = rig->candidates,
                        .count = rig->count,
                        .now_ms = now_ms,
                        .observer = rig->observer};
    ie_memory memory = rig->memory;
    ie_decision decision = rig->decision;
    ie_status untraced = ie_step(workspace, &inputs, &memory, &decision, NULL);
    ie_status status = ie_step(workspace, &inputs, &rig->memory, &rig->decision, &rig->trace);
    free(bytes);

    assert_int_equal(untraced, status);
    assert_memory_equal(&memory, &rig->memory, sizeof memory);
    assert_memory_equal(&decision, &rig->decision, sizeof decision);
    return status;
}
