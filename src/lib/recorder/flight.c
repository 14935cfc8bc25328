/* Keeping a game's calls in a flight recorder. */
#include "lib/recorder/flight.h"

#include "lib/common/hash.h"
#include "lib/common/layout.h"

enum { IE_MAP_COPIES = 16 };

static uint64_t packed_list_size(size_t count)
{
    return (uint64_t)count * (IE_PACKED_SIZE(sizeof(ie_candidate)) + (size_t)2 * IE_PACKED_NAME);
}

/* A step with its list, a frame, or a member with its answers, all fit in this. */
static uint64_t largest_list_entry(size_t count)
{
    return IE_PACKED_SIZE(sizeof(ie_packed_step)) + (size_t)4 * IE_PACKED_NAME +
           packed_list_size(count);
}

static uint64_t largest_entry(const ie_recorder_options *options)
{
    uint64_t profile = IE_PACKED_SIZE(sizeof(ie_profile)) + IE_PACKED_NAME +
                       IE_MAX_CONTEXTS * (IE_PACKED_SIZE(sizeof(ie_context)) + IE_PACKED_NAME);
    size_t crowd = ie_crowd_recorded(options);
    uint64_t list =
        largest_list_entry(crowd > options->max_candidates ? crowd : options->max_candidates);
    return list > profile ? list : profile;
}

static bool keep_map_text(void *user, const void *bytes, size_t size)
{
    ie_flight *flight = user;
    return ie_ring_add(&flight->ring, flight->text_type, bytes, size) == IE_OK;
}

static ie_unpacked_list take_list(ie_layout *layout, size_t count)
{
    ie_unpacked_list list = {.candidates = ie_layout_take(layout, count, sizeof(ie_candidate))};
    list.names = ie_layout_take(layout, count, sizeof *list.names);
    list.hidden = ie_layout_take(layout, count, sizeof *list.hidden);
    return list;
}

/* Returns the bytes taken before the history. With none given, it only counts. */
static size_t lay_out_flight(void *bytes, const ie_recorder_options *options, ie_flight **made)
{
    ie_layout layout = {bytes, bytes ? (0 - (uintptr_t)bytes) % IE_CACHE_LINE : IE_CACHE_LINE};
    size_t crowd = ie_crowd_recorded(options);
    ie_flight *flight = ie_layout_take(&layout, 1, sizeof *flight);
    ie_recorder_options for_map = {
        .sink = keep_map_text, .user = flight, .detail = IE_DETAIL_INPUTS};
    void *targets = ie_layout_take(&layout, options->max_observers, sizeof(ie_packed_target));
    size_t zeroed = layout.used;
    void *entry = ie_layout_take(&layout, 1, (size_t)largest_entry(options));
    void *frame_entry = ie_layout_take(&layout, 1, (size_t)largest_list_entry(crowd));
    void *recorder = ie_layout_take(&layout, 1, ie_recorder_size(options));
    void *map_recorder = ie_layout_take(&layout, 1, ie_recorder_size(&for_map));
    void *answers = ie_layout_take(&layout, crowd, sizeof(ie_answer));
    ie_unpacked_list own = take_list(&layout, options->max_candidates);
    ie_unpacked_list shared = take_list(&layout, crowd);
    if (!bytes)
        return layout.used;
    memset(bytes, 0, zeroed);
    flight->options = *options;
    flight->options.says_coverage = false; /* a dump's `memory` records say where it begins */
    flight->targets = targets;
    flight->entry = entry;
    flight->frame_entry = frame_entry;
    flight->recorder_bytes = recorder;
    flight->map_recorder = ie_recorder_init(map_recorder, ie_recorder_size(&for_map), &for_map);
    ie_drop_header(flight->map_recorder);
    flight->text_type = IE_ENTRY_MAP_TEXT;
    flight->answers = answers;
    flight->own = own;
    flight->crowd = shared;
    *made = flight;
    return layout.used;
}

size_t ie_flight_size(const ie_recorder_options *options, size_t history)
{
    /* No part is much larger than one of these two, so the sum cannot overflow. */
    size_t recorder = ie_recorder_size(options);
    if (!ie_writes_changed_inputs(options) || recorder == 0 || recorder > SIZE_MAX / 8 ||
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

/* Adds the entry that has been packed up to `end`, after the map's records that came before it. */
static ie_status keep_entry(ie_flight *flight, ie_entry_type type, const unsigned char *end)
{
    ie_recorder_flush(flight->map_recorder);
    return ie_ring_add(&flight->ring, type, flight->entry, (size_t)(end - flight->entry));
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
    ie_recorder_flush(flight->map_recorder);
    return ie_ring_add_profile(&flight->ring, ie_hash_text(ie_profile_name(profile)), flight->entry,
                               (size_t)(out - flight->entry));
}

static void learn_target(ie_packed_target *target, const ie_step_record *step, uint64_t id)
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
                            ie_packed_target *target)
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

static void pack_list(unsigned char **out, const ie_step_record *step)
{
    const ie_candidate first_base = {0};
    for (size_t i = 0; i < step->inputs->count; i++) {
        const ie_candidate *candidate = &step->inputs->candidates[i];
        ie_pack(out, candidate, i ? candidate - 1 : &first_base, sizeof *candidate);
        ie_pack_text(out, ie_entry_of(step->names, i), IE_MAX_NAME);
        ie_pack_text(out, ie_entry_of(step->hidden, i), IE_MAX_NAME);
    }
}

ie_status ie_flight_step(ie_flight *flight, const ie_step_record *given)
{
    ie_step_record whole = *given, *step = &whole;
    ie_inputs room;
    ie_status status = ie_complete_step(&flight->options, &flight->frame, step, &room);
    if (status != IE_OK)
        return status;
    const ie_member *member = step->member;
    ie_packed_step packed = {.now_ms = step->inputs->now_ms,
                             .self = member ? member->self : 0,
                             .slot = (uint32_t)step->observer,
                             .count = member ? 0 : (uint32_t)step->inputs->count,
                             .context_count = (uint32_t)ie_usable_contexts(step->profile->profile),
                             .status = step->status,
                             .is_member = member != NULL,
                             .has_callback = member && member->perceive,
                             .observer = step->inputs->observer,
                             .before = *step->before};
    if (packed.has_callback)
        packed.count = (uint32_t)step->answers->count;
    if (step->status == IE_OK)
        packed.decision = *step->decision;
    unsigned char *out = flight->entry;
    ie_pack(&out, &packed, NULL, sizeof packed);
    pack_step_names(&out, step, &flight->targets[step->observer]);
    if (!member)
        pack_list(&out, step);
    else if (packed.count)
        ie_pack(&out, step->answers->items, NULL, packed.count * sizeof(ie_answer));
    return keep_entry(flight, IE_ENTRY_STEP, out);
}

static unsigned char *pack_moment(ie_flight *flight, int64_t time_ms, size_t number,
                                  const char *text)
{
    unsigned char *out = flight->entry;
    ie_pack(&out, &(ie_packed_moment){time_ms, number}, NULL, sizeof(ie_packed_moment));
    ie_pack_text(&out, text, IE_MAX_MARK);
    return out;
}

ie_status ie_flight_frame(ie_flight *flight, const ie_candidate *candidates,
                          const char *const *names, size_t count, int64_t now_ms)
{
    ie_status status = ie_open_frame(&flight->options, &flight->frame,
                                     (ie_frame){candidates, names, count, now_ms, true});
    if (status != IE_OK)
        return status;
    unsigned char *out = pack_moment(flight, now_ms, count, NULL);
    ie_inputs inputs = {.candidates = candidates, .count = count};
    pack_list(&out, &(ie_step_record){.inputs = &inputs, .names = names});
    status = keep_entry(flight, IE_ENTRY_FRAME, out);
    flight->frame.is_open = status == IE_OK;
    return status;
}

ie_status ie_flight_mark(ie_flight *flight, int64_t time_ms, const char *text)
{
    if (!text)
        return IE_INVALID_ARGUMENT;
    return keep_entry(flight, IE_ENTRY_MARK, pack_moment(flight, time_ms, 0, text));
}

ie_status ie_flight_leave(ie_flight *flight, size_t observer, const char *name, int64_t now_ms)
{
    if (observer >= flight->options.max_observers)
        return IE_INSUFFICIENT_CAPACITY;
    return keep_entry(flight, IE_ENTRY_LEAVE, pack_moment(flight, now_ms, observer, name));
}

ie_status ie_flight_part(ie_flight *flight, int64_t now_ms, const char *name)
{
    flight->has_map = flight->frame.is_open = false;
    memset(flight->targets, 0, flight->options.max_observers * sizeof *flight->targets);
    return keep_entry(flight, IE_ENTRY_PART, pack_moment(flight, now_ms, 0, name));
}

ie_status ie_flight_rollback(ie_flight *flight, int64_t from_ms)
{
    flight->has_map = flight->frame.is_open = false;
    return keep_entry(flight, IE_ENTRY_ROLLBACK, pack_moment(flight, from_ms, 0, NULL));
}

ie_recorder *ie_flight_map(ie_flight *flight, const ie_named_map *map, int64_t now_ms)
{
    ie_ring *ring = &flight->ring;
    if (!map->map || now_ms < ie_map_time(map->map))
        return NULL;
    if (flight->has_map && ring->added < flight->next_copy_at)
        return flight->map_recorder;
    keep_entry(flight, IE_ENTRY_MAP_BEGINS, flight->entry);
    uint64_t before = ring->added;
    flight->text_type = flight->has_map ? IE_ENTRY_MAP_COPY : IE_ENTRY_MAP_TEXT;
    ie_record_map(flight->map_recorder, map, now_ms);
    ie_recorder_flush(flight->map_recorder);
    flight->text_type = IE_ENTRY_MAP_TEXT;
    flight->has_map = true;
    /* Copies of a large map must not crowd out the play. */
    flight->next_copy_at = ring->added + (ring->added - before) + ring->capacity / IE_MAP_COPIES;
    return flight->map_recorder;
}
