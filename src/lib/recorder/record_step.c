/* A game's step: finds the names that it speaks of, and notices resets and rollbacks. */
#include "lib/common/hash.h"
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

/* The recorder goes by slot and a reader by name, so the two must start again together. */
ie_slot *ie_take_slot(ie_recorder *recorder, size_t observer, const char *name)
{
    char room[IE_NUMBER_ROOM];
    uint64_t name_hash = ie_hash_text(ie_name_or_number(name, observer, room));
    ie_slot *slot = &recorder->slots[observer];
    if (slot->is_taken && slot->name_hash == name_hash)
        return slot;
    for (size_t i = 0; i < recorder->options.max_observers; i++) {
        ie_slot *held = &recorder->slots[i];
        if (held->is_taken && (held == slot || held->name_hash == name_hash)) {
            held->is_taken = false;
            recorder->names_have_moved = true;
        }
    }
    *slot = (ie_slot){.is_taken = true,
                      .is_stale = recorder->names_have_moved,
                      .name_hash = name_hash,
                      .starts_afresh = recorder->names_have_moved};
    return slot;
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
    size_t length = 0;
    for (; name && name[length] && length + 1 < sizeof slot->target_name; length++)
        slot->target_name[length] = name[length];
    slot->target_name[length] = '\0';
}

ie_status ie_record_step(ie_recorder *recorder, const ie_step_record *step)
{
    ie_detail detail = (ie_detail)recorder->options.detail;
    if (!has_what_the_detail_needs(step, detail))
        return IE_INVALID_ARGUMENT;
    if (step->observer >= recorder->options.max_observers ||
        (detail >= IE_DETAIL_INPUTS && step->inputs->count > recorder->options.max_candidates))
        return IE_INSUFFICIENT_CAPACITY;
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
