/* On any bits at all, the untraced step and the crowd step do just what the traced step does. */
#include "fuzz/fuzz.h"
#include "fuzz/step_case.h"

#include <interest/crowd.h>
#include <interest/state.h>

#include <string.h>

typedef struct outcome {
    ie_status status;
    ie_memory memory;
    ie_decision decision;
} outcome;

static void must_agree(const outcome *a, const outcome *b)
{
    uint8_t first[sizeof(ie_memory)], second[sizeof(ie_memory)];
    size_t size = ie_memory_save(&a->memory, first, sizeof first);
    ie_memory_save(&b->memory, second, sizeof second);
    MUST(a->status == b->status && memcmp(first, second, size) == 0);
    MUST(a->decision.selected == b->decision.selected && a->decision.reason == b->decision.reason &&
         a->decision.score == b->decision.score);
    MUST(a->decision.score >= 0 && a->decision.score <= 1);
}

static void step_every_way(ie_inputs *inputs, const int64_t times_ms[2])
{
    static char workspace_room[1 << 16], crowd_room[1 << 16];
    static ie_workspace *workspace;
    static ie_crowd *crowd;
    if (!workspace) {
        MUST((workspace = ie_workspace_init(workspace_room, sizeof workspace_room, MOST_FUZZED)));
        MUST((crowd = ie_crowd_init(crowd_room, sizeof crowd_room, MOST_FUZZED)));
    }
    outcome traced = {0}, untraced = {0}, member = {0};
    for (size_t i = 0; i < 2; i++) {
        ie_values values[MOST_FUZZED];
        inputs->now_ms = times_ms[i];
        traced.status = ie_step(workspace, inputs, &traced.memory, &traced.decision,
                                &(ie_trace){.values = values, .capacity = MOST_FUZZED});
        untraced.status = ie_step(workspace, inputs, &untraced.memory, &untraced.decision, NULL);
        MUST(ie_crowd_pack(crowd, inputs->candidates, inputs->count, inputs->now_ms) == IE_OK);
        member.status = ie_crowd_step(
            crowd, &(ie_member){.prepared = inputs->prepared, .observer = inputs->observer},
            &member.memory, &member.decision, NULL);
        must_agree(&traced, &untraced);
        must_agree(&traced, &member);
        /* The second step sees fewer, so that a target can be lost. */
        inputs->count -= inputs->count / 3;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static step_case given;
    if (size < offsetof(step_case, candidates) || size > sizeof given)
        return 0;
    memcpy(&given, data, size);
    ie_prepared prepared;
    ie_inputs inputs = {.prepared = &prepared,
                        .candidates = given.candidates,
                        .count = (size - offsetof(step_case, candidates)) / sizeof(ie_candidate),
                        .observer = given.observer};
    for (size_t i = 0; i < inputs.count; i++)
        *(uint8_t *)&given.candidates[i].enabled &= 1; /* no other byte is a bool */
    given.profile.contexts = &given.context;
    given.profile.context_count = 1;
    ie_prepare(&given.profile, &prepared);
    step_every_way(&inputs, given.times_ms);
    return 0;
}
