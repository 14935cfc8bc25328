/* A dump makes the calls that a flight recorder kept, of a plain recorder. */
#include "lib/recorder/flight.h"

static void dump_profile(ie_flight *flight, const unsigned char *in)
{
    ie_profile fields = {0};
    ie_unpack(&in, &fields, sizeof fields);
    fields.contexts = memset(flight->contexts, 0, fields.context_count * sizeof(ie_context));
    ie_named_profile named = {
        .name = ie_unpack_text(&in), .profile = &fields, .context_names = flight->context_names};
    for (size_t i = 0; i < fields.context_count; i++) {
        ie_unpack(&in, &flight->contexts[i], sizeof(ie_context));
        flight->context_names[i] = ie_unpack_text(&in);
    }
    ie_record_profile(flight->recorder, &named);
}

/* The recorder never saw the step that chose an observer's first target. */
static void introduce_target(ie_slot *slot, const ie_memory *before, const char *name)
{
    if (slot->has_inputs || !before->has_stepped || !name)
        return;
    slot->target = before->target;
    memcpy(slot->target_name, name, strlen(name) + 1);
}

static void unpack_list(const unsigned char *in, size_t count, ie_unpacked_list list)
{
    ie_candidate candidate = {0};
    for (size_t i = 0; i < count; i++) {
        ie_unpack(&in, &candidate, sizeof candidate);
        list.candidates[i] = candidate;
        list.names[i] = ie_unpack_text(&in);
        list.hidden[i] = ie_unpack_text(&in);
    }
}

/* Stands for the game's callback, which the recorder never calls. */
static float recorded_callback(void *user, size_t index)
{
    (void)user;
    (void)index;
    return 1;
}

static void dump_step(ie_flight *flight, const unsigned char *in)
{
    ie_packed_step packed = {0};
    ie_unpack(&in, &packed, sizeof packed);
    if (packed.is_member && !flight->recorder->frame.is_open)
        return; /* its frame has made way */
    const char *observer_name = ie_unpack_text(&in);
    ie_profile profile = {.contexts = flight->contexts, .context_count = packed.context_count};
    ie_named_profile named = {
        .name = ie_unpack_text(&in), .profile = &profile, .context_names = flight->context_names};
    flight->context_names[packed.observer.context % IE_MAX_CONTEXTS] = ie_unpack_text(&in);
    introduce_target(ie_take_slot(flight->recorder, packed.slot, observer_name), &packed.before,
                     ie_unpack_text(&in));
    ie_inputs inputs = {.candidates = flight->own.candidates,
                        .count = packed.count,
                        .now_ms = packed.now_ms,
                        .observer = packed.observer};
    ie_member member = {.perceive = packed.has_callback ? recorded_callback : NULL,
                        .self = packed.self,
                        .observer = packed.observer};
    ie_answers answers = {
        .items = flight->answers, .capacity = packed.count, .count = packed.count};
    size_t answer_bytes = packed.count * sizeof(ie_answer);
    if (packed.is_member)
        ie_unpack(&in, memset(flight->answers, 0, answer_bytes), answer_bytes);
    else
        unpack_list(in, packed.count, flight->own);
    ie_step_record step = {.observer = packed.slot,
                           .observer_name = observer_name,
                           .profile = &named,
                           .inputs = &inputs,
                           .names = flight->own.names,
                           .hidden = flight->own.hidden,
                           .before = &packed.before,
                           .decision = &packed.decision,
                           .member = packed.is_member ? &member : NULL,
                           .answers = &answers,
                           .status = packed.status};
    ie_record_step(flight->recorder, &step);
}

static void dump_moment(ie_flight *flight, ie_entry_type type, size_t size)
{
    ie_recorder *recorder = flight->recorder;
    const unsigned char *in =
        type == IE_ENTRY_FRAME ? memcpy(flight->frame_entry, flight->entry, size) : flight->entry;
    ie_packed_moment moment = {0};
    ie_unpack(&in, &moment, sizeof moment);
    const char *text = ie_unpack_text(&in);
    size_t number = (size_t)moment.number;
    if (type == IE_ENTRY_MARK) {
        ie_record_mark(recorder, moment.time_ms, text);
    } else if (type == IE_ENTRY_PART) {
        ie_record_part(recorder, moment.time_ms, text);
    } else if (type == IE_ENTRY_LEAVE) {
        ie_record_leave(recorder, number, text, moment.time_ms);
    } else if (type == IE_ENTRY_ROLLBACK) {
        ie_record_rollback(recorder, moment.time_ms);
    } else {
        unpack_list(in, number, flight->crowd);
        ie_record_frame(recorder, flight->crowd.candidates, flight->crowd.names, number,
                        moment.time_ms);
    }
}

static bool dump_entry(void *user, ie_entry_type type, size_t size)
{
    ie_flight *flight = user;
    /* In a history too short for one piece of text, the map's lines are not whole. */
    bool has_map = flight->maps_begun > 0 && !flight->map_recorder->writer.failed;
    switch (type) {
    case IE_ENTRY_STEP:
        dump_step(flight, flight->entry);
        break;
    case IE_ENTRY_PROFILE:
        dump_profile(flight, flight->entry);
        break;
    case IE_ENTRY_MAP_BEGINS:
        flight->maps_begun++;
        break;
    case IE_ENTRY_MAP_COPY:
    case IE_ENTRY_MAP_TEXT:
        if (has_map && (type == IE_ENTRY_MAP_TEXT || flight->maps_begun == 1))
            ie_write_notes(flight->recorder, (const char *)flight->entry, size);
        break;
    case IE_ENTRY_MARK:
    case IE_ENTRY_FRAME:
    case IE_ENTRY_LEAVE:
    case IE_ENTRY_ROLLBACK:
    case IE_ENTRY_PART:
        dump_moment(flight, type, size);
        break;
    case IE_ENTRY_CARRIED:
        break;
    }
    return !flight->recorder->writer.failed;
}

ie_status ie_flight_dump(ie_flight *flight, ie_sink *sink, void *user)
{
    if (!sink)
        return IE_INVALID_ARGUMENT;
    ie_recorder_options options = flight->options;
    options.sink = sink;
    options.user = user;
    flight->recorder =
        ie_recorder_init(flight->recorder_bytes, ie_recorder_size(&options), &options);
    flight->maps_begun = 0;
    ie_recorder_flush(flight->map_recorder);
    ie_ring_visit(&flight->ring, flight->entry, dump_entry, flight);
    return ie_recorder_finish(flight->recorder);
}
