/* A game's step: finds the names that it speaks of, and notices resets and rollbacks. */
#include "lib/recorder/recorder.h"

static bool has_what_the_detail_needs(const ie_step_record *step, ie_detail detail)
{
    if (!step->inputs || !step->before || !step->profile || !step->profile->profile)
        return false;
    if (step->status != IE_OK)
        return true;
    bool needs_trace = detail == IE_DETAIL_STEPS || detail == IE_DETAIL_FULL;
    return step->decision && (!needs_trace || step->trace) &&
           (detail != IE_DETAIL_FULL || step->inputs->count == 0 || step->trace->values);
}

static ie_status check_answers(const ie_answers *answers, size_t candidate_count)
{
    if (!answers)
        return IE_INVALID_ARGUMENT;
    if (answers->count > answers->capacity || answers->count > candidate_count)
        return IE_INSUFFICIENT_CAPACITY;
    for (size_t i = 0; i < answers->count; i++) {
        if (answers->items[i].index >= candidate_count)
            return IE_INVALID_ARGUMENT;
    }
    return IE_OK;
}

ie_status ie_complete_step(const ie_recorder_options *options, const ie_frame *frame,
                           ie_step_record *step, ie_inputs *room)
{
    if (step->member) {
        /* Only these are read, and zeroing the rest would show in a crowd's time. */
        room->candidates = frame->candidates;
        room->count = frame->count;
        room->now_ms = frame->now_ms;
        room->observer = step->member->observer;
        step->inputs = frame->is_open ? room : NULL;
        step->names = frame->names;
        step->hidden = NULL;
    }
    if (!has_what_the_detail_needs(step, (ie_detail)options->detail))
        return IE_INVALID_ARGUMENT;
    bool keeps_inputs = options->detail >= IE_DETAIL_INPUTS;
    if (step->observer >= options->max_observers ||
        (keeps_inputs && !step->member && step->inputs->count > options->max_candidates))
        return IE_INSUFFICIENT_CAPACITY;
    bool needs_answers = keeps_inputs && step->member && step->member->perceive;
    return needs_answers ? check_answers(step->answers, frame->count) : IE_OK;
}

static ie_origin origin_of(const ie_memory *before, const ie_slot *slot)
{
    if (!slot->is_stale && before->has_stepped == slot->has_stepped &&
        before->target == slot->target &&
        (!before->target || before->chosen_ms == slot->chosen_ms) &&
        (!before->has_stepped || before->last_step_ms == slot->last_step_ms))
        return !before->has_stepped && before->resting[0].id ? IE_MEMORY_LOADED
                                                             : IE_MEMORY_CONTINUED;
    bool fresh = !before->has_stepped && !before->target && !before->resting[0].id;
    return fresh ? IE_MEMORY_RESET : IE_MEMORY_LOADED;
}

/* A target keeps the name that it was chosen under, even once the game has destroyed it. */
static const char *name_for(const ie_step_record *step, const ie_slot *slot, uint64_t id,
                            char room[IE_NUMBER_ROOM])
{
    if (!id)
        return NULL;
    if (id == slot->target && id == step->before->target)
        return slot->target_name;
    for (size_t i = 0; step->names && i < step->inputs->count; i++) {
        if (step->inputs->candidates[i].id == id && step->names[i])
            return step->names[i];
    }
    return ie_name_or_number(NULL, id, room);
}

static void remember_step(ie_slot *slot, const ie_step_record *step, const ie_step_names *named)
{
    bool stepped = step->status == IE_OK;
    const char *name = stepped ? named->target : named->previous;
    slot->is_stale = false;
    slot->target = stepped ? step->decision->selected : step->before->target;
    slot->chosen_ms =
        stepped && ie_is_change(step->decision) ? step->inputs->now_ms : step->before->chosen_ms;
    slot->has_stepped = stepped || step->before->has_stepped;
    slot->last_step_ms = stepped ? step->inputs->now_ms : step->before->last_step_ms;
    if (name != slot->target_name)
        ie_keep_name(slot->target_name, name);
}

ie_status ie_record_step(ie_recorder *recorder, const ie_step_record *given)
{
    ie_step_record whole = *given, *step = &whole;
    ie_inputs inputs;
    ie_status status = ie_complete_step(&recorder->options, &recorder->frame, step, &inputs);
    if (status != IE_OK)
        return status;
    if (recorder->writer.failed)
        return IE_SINK_FAILED;

    ie_slot *slot = ie_take_slot(recorder, step->observer, step->observer_name);
    char rooms[4][IE_NUMBER_ROOM];
    ie_step_names named = {.previous = name_for(step, slot, step->before->target, rooms[0])};
    if (step->status == IE_OK)
        named.target = name_for(step, slot, step->decision->selected, rooms[1]);
    if (step->status == IE_OK && step->trace) {
        named.leader = name_for(step, slot, step->trace->leader, rooms[2]);
        named.challenger = name_for(step, slot, step->trace->challenger, rooms[3]);
    }
    ie_write_step(recorder, step, &named, origin_of(step->before, slot));
    remember_step(slot, step, &named);
    return ie_recorder_status(recorder);
}
