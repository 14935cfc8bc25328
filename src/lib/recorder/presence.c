/* Who is there: slots, and the records of leaving, parts and rollbacks. */
#include "lib/common/hash.h"
#include "lib/common/sort.h"
#include "lib/recorder/recorder.h"

void ie_keep_name(ie_kept_name kept, const char *name)
{
    size_t length = 0;
    for (; name && name[length] && length + 1 < sizeof(ie_kept_name); length++)
        kept[length] = name[length];
    kept[length] = '\0';
}

static void write_about(ie_recorder *recorder, const char *type, const char *observer,
                        int64_t time_ms)
{
    ie_writer *writer = ie_begin_note(recorder, type);
    IE_PUT(writer, "t_ms", signed, time_ms);
    IE_PUT(writer, "observer", string, observer, IE_MAX_NAME);
    ie_line_end(writer);
}

void ie_free_slot(ie_recorder *recorder, ie_slot *slot)
{
    if (slot->is_present)
        write_about(recorder, "last_step", slot->name, slot->latest_ms);
    *slot = (ie_slot){.written.items = slot->written.items};
}

static bool slot_precedes(const void *context, uint32_t a, uint32_t b)
{
    const ie_slot *slots = context;
    return strcmp(slots[a].name, slots[b].name) < 0;
}

/* In order of name, since a copy of a trace may number its observers otherwise. */
void ie_free_all_slots(ie_recorder *recorder)
{
    ie_sort_indices(recorder->order, recorder->options.max_observers, slot_precedes,
                    recorder->slots);
    for (size_t i = 0; i < recorder->options.max_observers; i++)
        ie_free_slot(recorder, &recorder->slots[recorder->order[i]]);
}

/* The recorder goes by slot and a reader by name, so the two must start again together. */
ie_slot *ie_take_slot(ie_recorder *recorder, size_t observer, const char *name)
{
    char room[IE_NUMBER_ROOM];
    name = ie_name_or_number(name, observer, room);
    ie_slot *slot = &recorder->slots[observer];
    if (slot->is_taken && strncmp(slot->name, name, sizeof slot->name - 1) == 0)
        return slot;
    uint64_t name_hash = ie_hash_text(name);
    for (size_t i = 0; i < recorder->options.max_observers; i++) {
        ie_slot *held = &recorder->slots[i];
        if (held->is_taken && (held == slot || held->name_hash == name_hash)) {
            ie_free_slot(recorder, held);
            recorder->names_have_moved = true;
        }
    }
    slot->is_stale = slot->written.starts_afresh = recorder->names_have_moved;
    slot->name_hash = name_hash;
    return slot;
}

void ie_note_presence(ie_recorder *recorder, const ie_step_record *step)
{
    char room[IE_NUMBER_ROOM];
    ie_slot *slot = &recorder->slots[step->observer];
    if (!slot->is_taken)
        ie_keep_name(slot->name, ie_name_or_number(step->observer_name, step->observer, room));
    slot->is_taken = true;
    slot->latest_ms = step->inputs->now_ms;
    if (slot->is_present || !recorder->options.says_coverage ||
        recorder->options.detail != IE_DETAIL_CHANGES)
        return;
    slot->is_present = true;
    slot->first_ms = slot->latest_ms;
    write_about(recorder, "first_step", slot->name, slot->first_ms);
}

ie_status ie_record_leave(ie_recorder *recorder, size_t observer, const char *name, int64_t now_ms)
{
    if (observer >= recorder->options.max_observers)
        return IE_INSUFFICIENT_CAPACITY;
    char room[IE_NUMBER_ROOM];
    ie_free_slot(recorder, ie_take_slot(recorder, observer, name));
    write_about(recorder, "leave", ie_name_or_number(name, observer, room), now_ms);
    return ie_recorder_status(recorder);
}

ie_status ie_record_part(ie_recorder *recorder, int64_t now_ms, const char *name)
{
    ie_free_all_slots(recorder);
    recorder->names_have_moved = recorder->frame.is_open = false;
    recorder->crowd = (ie_written_list){.items = recorder->crowd.items};
    ie_writer *writer = ie_begin_note(recorder, "part");
    IE_PUT(writer, "t_ms", signed, now_ms);
    IE_PUT(writer, "name", string, name, IE_MAX_NAME);
    ie_line_end(writer);
    return ie_recorder_status(recorder);
}

ie_status ie_record_rollback(ie_recorder *recorder, int64_t from_ms)
{
    for (size_t i = 0; i < recorder->options.max_observers; i++) {
        ie_slot *slot = &recorder->slots[i];
        slot->is_present &= slot->first_ms < from_ms;
        if (slot->is_present && slot->latest_ms >= from_ms)
            slot->latest_ms = from_ms - 1;
    }
    recorder->frame.is_open = false;
    ie_writer *writer = ie_begin_note(recorder, "rollback");
    IE_PUT(writer, "t_ms", signed, from_ms);
    ie_line_end(writer);
    return ie_recorder_status(recorder);
}
