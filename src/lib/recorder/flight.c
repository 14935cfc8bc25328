/* The flight recorder packs each call into a ring. A dump makes the same calls of a recorder. */
#include "lib/common/hash.h"
#include "lib/common/layout.h"
#include "lib/recorder/flight_pack.h"
#include "lib/recorder/flight_ring.h"
#include "lib/recorder/recorder.h"

enum { IE_PACKED_NAME = IE_PACKED_TEXT_SIZE(IE_MAX_NAME) };

/* A step's numbers. Its names and candidates follow. */
typedef struct ie_flown_step {
    int64_t now_ms;
    uint32_t slot, count, context_count;
    uint32_t status;
    ie_observer observer;
    ie_memory before;
    ie_decision decision;
} ie_flown_step;

/* A target's name, which outlasts both the candidate and the step that chose it. */
typedef struct ie_flown_target {
    uint64_t id;
    unsigned char name[IE_PACKED_NAME];
} ie_flown_target;

struct ie_flight {
    ie_recorder_options options;
    ie_ring ring;
    ie_flown_target *targets; /* one a slot */
    unsigned char *entry;     /* the one being packed or unpacked */
    /* For a dump. */
    void *recorder_bytes;
    ie_recorder *recorder;
    ie_candidate *candidates;
    const char **names, **hidden;
    ie_context contexts[IE_MAX_CONTEXTS];
    const char *context_names[IE_MAX_CONTEXTS];
};

static uint64_t largest_entry(const ie_recorder_options *options)
{
    uint64_t profile = IE_PACKED_SIZE(sizeof(ie_profile)) + IE_PACKED_NAME +
                       IE_MAX_CONTEXTS * (IE_PACKED_SIZE(sizeof(ie_context)) + IE_PACKED_NAME);
    uint64_t names = IE_PACKED_NAME;
    uint64_t step = IE_PACKED_SIZE(sizeof(ie_flown_step)) + 4 * names +
                    options->max_candidates * (IE_PACKED_SIZE(sizeof(ie_candidate)) + 2 * names);
    return step > profile ? step : profile;
}

/* Returns the bytes taken before the history. With none given, it only counts. */
static size_t lay_out_flight(void *bytes, const ie_recorder_options *options, ie_flight **made)
{
    ie_layout layout = {bytes, bytes ? (0 - (uintptr_t)bytes) % IE_CACHE_LINE : IE_CACHE_LINE};
    size_t most = options->max_candidates;
    ie_flight *flight = ie_layout_take(&layout, 1, sizeof *flight);
    void *targets = ie_layout_take(&layout, options->max_observers, sizeof(ie_flown_target));
    size_t zeroed = layout.used;
    void *entry = ie_layout_take(&layout, 1, (size_t)largest_entry(options));
    void *recorder = ie_layout_take(&layout, 1, ie_recorder_size(options));
    void *candidates = ie_layout_take(&layout, most, sizeof(ie_candidate));
    const char **names = ie_layout_take(&layout, 2 * most, sizeof *names);
    if (!bytes)
        return layout.used;
    memset(bytes, 0, zeroed);
    flight->options = *options;
    flight->targets = targets;
    flight->entry = entry;
    flight->recorder_bytes = recorder;
    flight->candidates = candidates;
    flight->names = names;
    flight->hidden = names + most;
    *made = flight;
    return layout.used;
}

size_t ie_flight_size(const ie_recorder_options *options, size_t history)
{
    /* No part is much larger than one of these two, so the sum cannot overflow. */
    size_t recorder = ie_recorder_size(options);
    if (options->detail != IE_DETAIL_INPUTS || recorder == 0 || recorder > SIZE_MAX / 4 ||
        largest_entry(options) > UINT32_MAX / 4)
        return 0;
    size_t fixed = lay_out_flight(NULL, options, NULL);
    return history <= SIZE_MAX - fixed ? fixed + history : 0;
}

ie_flight *ie_flight_init(void *bytes, size_t size, const ie_recorder_options *options)
{
    size_t fixed = ie_flight_size(options, 0);
    if (!bytes || fixed == 0 || size <= fixed)
        return NULL;
    ie_flight *flight;
    lay_out_flight(bytes, options, &flight);
    flight->ring.bytes = (unsigned char *)bytes + fixed;
    flight->ring.capacity = size - fixed;
    return flight;
}

ie_status ie_flight_profile(ie_flight *flight, const ie_named_profile *profile)
{
    if (!profile->profile)
        return IE_INVALID_ARGUMENT;
    ie_profile fields = *profile->profile;
    fields.context_count = ie_usable_contexts(&fields);
    unsigned char *out = flight->entry;
    ie_pack(&out, &fields, NULL, sizeof fields);
    ie_pack_text(&out, profile->name, IE_MAX_NAME);
    for (size_t i = 0; i < fields.context_count; i++) {
        ie_pack(&out, &fields.contexts[i], NULL, sizeof(ie_context));
        ie_pack_text(&out, ie_entry_of(profile->context_names, i), IE_MAX_NAME);
    }
    return ie_ring_add_profile(&flight->ring, ie_hash_text(ie_profile_name(profile)), flight->entry,
                               (size_t)(out - flight->entry));
}

static ie_status dump_profile(ie_flight *flight, const unsigned char *in)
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
    return ie_record_profile(flight->recorder, &named);
}

static void learn_target(ie_flown_target *target, const ie_step_record *step, uint64_t id)
{
    if (id == target->id)
        return;
    const char *name = NULL;
    for (size_t i = 0; id && step->names && !name && i < step->inputs->count; i++)
        name = step->inputs->candidates[i].id == id ? step->names[i] : NULL;
    unsigned char *out = target->name;
    ie_pack_text(&out, name, IE_MAX_NAME);
    target->id = id;
}

static void pack_step_names(unsigned char **out, const ie_step_record *step,
                            ie_flown_target *target)
{
    char room[IE_NUMBER_ROOM];
    const unsigned char *target_name = target->name;
    ie_pack_text(out, step->observer_name, IE_MAX_NAME);
    ie_pack_text(out, step->profile->name, IE_MAX_NAME);
    ie_pack_text(out, ie_context_name(step->profile, step->inputs->observer.context, room),
                 IE_MAX_NAME);
    learn_target(target, step, step->before->target);
    ie_pack_text(out, ie_unpack_text(&target_name), IE_MAX_NAME);
    if (step->status == IE_OK)
        learn_target(target, step, step->decision->selected);
}

ie_status ie_flight_step(ie_flight *flight, const ie_step_record *step)
{
    const ie_inputs *inputs = step->inputs;
    if (!inputs || !step->before || !step->profile || !step->profile->profile ||
        (step->status == IE_OK && !step->decision))
        return IE_INVALID_ARGUMENT;
    if (step->observer >= flight->options.max_observers ||
        inputs->count > flight->options.max_candidates)
        return IE_INSUFFICIENT_CAPACITY;
    ie_flown_step flown = {.now_ms = inputs->now_ms,
                           .slot = (uint32_t)step->observer,
                           .count = (uint32_t)inputs->count,
                           .context_count = (uint32_t)ie_usable_contexts(step->profile->profile),
                           .status = step->status,
                           .observer = inputs->observer,
                           .before = *step->before};
    if (step->status == IE_OK)
        flown.decision = *step->decision;
    unsigned char *out = flight->entry;
    ie_pack(&out, &flown, NULL, sizeof flown);
    pack_step_names(&out, step, &flight->targets[step->observer]);
    const ie_candidate first_base = {0};
    for (size_t i = 0; i < inputs->count; i++) {
        const ie_candidate *candidate = &inputs->candidates[i];
        ie_pack(&out, candidate, i ? candidate - 1 : &first_base, sizeof *candidate);
        ie_pack_text(&out, ie_entry_of(step->names, i), IE_MAX_NAME);
        ie_pack_text(&out, ie_entry_of(step->hidden, i), IE_MAX_NAME);
    }
    return ie_ring_add(&flight->ring, IE_ENTRY_STEP, flight->entry, (size_t)(out - flight->entry));
}

/* The recorder never saw the step that chose an observer's first target. */
static void introduce_target(ie_slot *slot, const ie_memory *before, const char *name)
{
    if (slot->has_inputs || !before->has_stepped || !name)
        return;
    slot->target = before->target;
    memcpy(slot->target_name, name, strlen(name) + 1);
}

static ie_status dump_step(ie_flight *flight, const unsigned char *in)
{
    ie_flown_step flown = {0};
    ie_unpack(&in, &flown, sizeof flown);
    const char *observer_name = ie_unpack_text(&in);
    ie_profile profile = {.contexts = flight->contexts, .context_count = flown.context_count};
    ie_named_profile named = {
        .name = ie_unpack_text(&in), .profile = &profile, .context_names = flight->context_names};
    flight->context_names[flown.observer.context % IE_MAX_CONTEXTS] = ie_unpack_text(&in);
    introduce_target(ie_take_slot(flight->recorder, flown.slot, observer_name), &flown.before,
                     ie_unpack_text(&in));
    ie_candidate candidate = {0};
    for (size_t i = 0; i < flown.count; i++) {
        ie_unpack(&in, &candidate, sizeof candidate);
        flight->candidates[i] = candidate;
        flight->names[i] = ie_unpack_text(&in);
        flight->hidden[i] = ie_unpack_text(&in);
    }
    ie_inputs inputs = {.candidates = flight->candidates,
                        .count = flown.count,
                        .now_ms = flown.now_ms,
                        .observer = flown.observer};
    ie_step_record step = {.observer = flown.slot,
                           .observer_name = observer_name,
                           .profile = &named,
                           .inputs = &inputs,
                           .names = flight->names,
                           .hidden = flight->hidden,
                           .before = &flown.before,
                           .decision = &flown.decision,
                           .status = flown.status};
    return ie_record_step(flight->recorder, &step);
}

ie_status ie_flight_mark(ie_flight *flight, int64_t time_ms, const char *text)
{
    if (!text)
        return IE_INVALID_ARGUMENT;
    unsigned char *out = flight->entry;
    ie_pack(&out, &time_ms, NULL, sizeof time_ms);
    ie_pack_text(&out, text, IE_MAX_MARK);
    return ie_ring_add(&flight->ring, IE_ENTRY_MARK, flight->entry, (size_t)(out - flight->entry));
}

static ie_status dump_mark(ie_flight *flight, const unsigned char *in)
{
    int64_t time_ms = 0;
    ie_unpack(&in, &time_ms, sizeof time_ms);
    return ie_record_mark(flight->recorder, time_ms, ie_unpack_text(&in));
}

static bool dump_entry(void *user, ie_entry_type type)
{
    ie_flight *flight = user;
    ie_status status = type == IE_ENTRY_STEP   ? dump_step(flight, flight->entry)
                       : type == IE_ENTRY_MARK ? dump_mark(flight, flight->entry)
                                               : dump_profile(flight, flight->entry);
    return status != IE_SINK_FAILED;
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
    ie_ring_visit(&flight->ring, flight->entry, dump_entry, flight);
    return ie_recorder_finish(flight->recorder);
}
