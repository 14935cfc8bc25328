#include "tool/run/run.h"

#include <stdlib.h>

struct kernel_calls kernel_calls = {ie_step, ie_crowd_step, ie_memory_load,
                                    ie_workspace_use_vectors};

static void make_room(stepper *stepper, size_t count)
{
    if (stepper->traced)
        RESERVE(stepper->values, count);
    if (stepper->workspace && count <= stepper->workspace_capacity)
        return;
    stepper->workspace_capacity = count + count / 2;
    size_t size = ie_workspace_size(stepper->workspace_capacity);
    RESERVE(stepper->workspace_bytes, size ? size : SIZE_MAX);
    stepper->workspace =
        ie_workspace_init(stepper->workspace_bytes.items, size, stepper->workspace_capacity);
    kernel_calls.use_vectors(stepper->workspace, stepper->way != WAY_SCALAR);
}

static void shuffle(stepper *stepper, step *step)
{
    size_t count = step->inputs.count;
    ie_candidate *candidates = RESERVE(stepper->shuffled, count);
    const char **names = RESERVE(stepper->shuffled_names, count);
    const char **hidden = RESERVE(stepper->shuffled_hidden, count);
    for (size_t i = 0; i < count; i++) {
        size_t place = (size_t)(ie_random_next(&stepper->seed) % (i + 1));
        candidates[i] = candidates[place];
        names[i] = names[place];
        hidden[i] = hidden[place];
        candidates[place] = step->inputs.candidates[i];
        names[place] = step->names[i];
        hidden[place] = step->hidden[i];
    }
    step->inputs.candidates = candidates;
    step->names = names;
    step->hidden = hidden;
}

static void copy_out_and_back(ie_memory *memory)
{
    unsigned char bytes[2 * sizeof *memory];
    size_t size = ie_memory_save(memory, bytes, sizeof bytes);
    *memory = (ie_memory){0};
    kernel_calls.memory_load(memory, bytes, size);
}

static remembered *begin_step(stepper *stepper, step *step)
{
    remembered *own = &AT(stepper->observers, step->observer);
    if (step->origin != IE_MEMORY_CONTINUED)
        *own = (remembered){step->before, step->named.previous};
    else if (stepper->way == WAY_MEMORY_COPIED && own->memory.has_stepped)
        copy_out_and_back(&own->memory);
    step->before = own->memory;
    step->named = (ie_step_names){.previous = own->target};
    step->decision = (ie_decision){0};
    step->trace = (ie_trace){0};
    return own;
}

static void name_those_in_step(remembered *own, step *step,
                               const char *(*name_of)(const void *, uint64_t), const void *context)
{
    ie_step_names *named = &step->named;
    if (step->status != IE_OK) {
        step->trace.values = NULL;
        return;
    }
    const uint64_t ids[] = {step->trace.challenger, step->trace.leader, step->decision.selected};
    const char **names[] = {&named->challenger, &named->leader, &named->target};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (ids[i] == step->decision.previous)
            *names[i] = named->previous;
        else if (ids[i])
            *names[i] = i > 0 && ids[i] == ids[0] ? named->challenger : name_of(context, ids[i]);
    }
    own->target = named->target;
}

/* One step, alone or in a crowd. */
typedef struct kernel_call {
    ie_workspace *workspace;
    const ie_inputs *inputs;
    const ie_crowd *crowd;
    const ie_member *member;
} kernel_call;

static ie_status call_kernel(kernel_call call, ie_memory *memory, ie_decision *decision,
                             ie_trace *trace)
{
    return call.crowd ? kernel_calls.crowd_step(call.crowd, call.member, memory, decision, trace)
                      : kernel_calls.step(call.workspace, call.inputs, memory, decision, trace);
}

/* With no trace at all the kernel can skip more. Scores that are wanted then take a second call. */
static void decide(const stepper *stepper, kernel_call call, ie_memory *memory, step *step)
{
    bool untraced = !stepper->traced && (stepper->only_changes || stepper->way != WAY_USUAL);
    step->status = call_kernel(call, memory, &step->decision, untraced ? NULL : &step->trace);
    if (untraced && (!stepper->only_changes || step_is_change(step))) {
        ie_memory copy = step->before;
        ie_decision again;
        call_kernel(call, &copy, &again, &step->trace);
    }
}

static const char *name_in_step(const void *context, uint64_t id)
{
    const step *step = context;
    return step->names[step_find_id(step, id)];
}

void stepper_step(stepper *stepper, step *step)
{
    remembered *own = begin_step(stepper, step);
    /* That was the host's limit, which no other profile would have lifted. */
    if (step->status == IE_INSUFFICIENT_CAPACITY)
        return;
    make_room(stepper, step->inputs.count);
    if (stepper->way == WAY_SHUFFLED)
        shuffle(stepper, step);
    step->trace = (ie_trace){.values = stepper->values.items, .capacity = stepper->values.capacity};
    decide(stepper, (kernel_call){.workspace = stepper->workspace, .inputs = &step->inputs},
           &own->memory, step);
    name_those_in_step(own, step, name_in_step, step);
}

void stepper_step_member(stepper *stepper, step *step, const ie_crowd *crowd,
                         const ie_member *member,
                         const char *(*name_of)(const void *context, uint64_t id),
                         const void *context)
{
    remembered *own = begin_step(stepper, step);
    decide(stepper, (kernel_call){.crowd = crowd, .member = member}, &own->memory, step);
    name_those_in_step(own, step, name_of, context);
}

static void take_values(step *recorded, const step *stepped)
{
    ie_decision decision = stepped->decision;
    decision.kind = recorded->decision.kind;
    decision.reason = recorded->decision.reason;
    decision.selected = recorded->decision.selected;
    decision.previous = recorded->decision.previous;
    recorded->decision = decision;
    recorded->trace = stepped->trace;
    recorded->named.leader = stepped->named.leader;
    recorded->named.challenger = stepped->named.challenger;
}

void stepper_follow(stepper *stepper, step *step)
{
    struct step stepped = *step;
    remembered *own = begin_step(stepper, &stepped);
    step->before = own->memory;
    if (step->status != IE_OK)
        return;
    stepper_step(stepper, &stepped);
    if (!step->trace.values && stepped.status == IE_OK)
        take_values(step, &stepped);
    else if (!step->trace.values)
        step->trace.values =
            memset(stepper->values.items, 0, step->inputs.count * sizeof(ie_values));
    /* Where the recording broke the rules, go on from what it did. */
    if (stepped.status != IE_OK || stepped.decision.selected != step->decision.selected)
        *own = (remembered){memory_after(step), step->named.target};
}

void stepper_free(stepper *stepper)
{
    free(stepper->observers.items);
    free(stepper->workspace_bytes.items);
    free(stepper->values.items);
    free(stepper->shuffled.items);
    free(stepper->shuffled_names.items);
    free(stepper->shuffled_hidden.items);
}
