#include "commands/export/slice.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

/* `copy` tells apart candidates of one step that are alike in all of these. */
static candidate_inputs *inputs_for(slice *slice, observer_segment *own, const char *name,
                                    uint64_t id, ie_kind kind, size_t copy)
{
    char numbers[64];
    snprintf(numbers, sizeof numbers, "%" PRIu64 " %d %zu ", id, (int)kind, copy);
    slice->key.size = 0;
    text_put(&slice->key, numbers);
    text_put(&slice->key, name ? name : "");
    size_t place = names_add(&own->known, text_string(&slice->key));
    if (place == own->inputs.count) {
        size_t number = names_add(&slice->candidate_keys, text_string(&slice->key));
        if (number == slice->candidates.count)
            APPEND(slice->candidates) = (slice_candidate){
                add_name_or_id(&slice->candidate_names, name, id), .id = id, .kind = kind};
        APPEND(own->inputs) = (candidate_inputs){number, .last_step = NOT_FOUND};
    }
    return &own->inputs.items[place];
}

static bool same_candidate(const ie_candidate *a, const ie_candidate *b)
{
    /* By bits, so that NaN is itself. */
    return memcmp((const char *)a, (const char *)b, offsetof(ie_candidate, reserved)) == 0;
}

static const candidate_inputs *add_candidate(slice *slice, observer_segment *own, const step *step,
                                             size_t index)
{
    size_t now = own->steps.count;
    ie_candidate given = ie_candidate_as_written(&step->inputs.candidates[index]);
    /* A scenario cannot spell an unknown kind, but can rule the candidate out just as well. */
    if (given.kind > IE_NON_SPATIAL) {
        given.kind = IE_NON_SPATIAL;
        given.enabled = false;
    }
    ie_eligibility validity = ie_validate_candidate(&given, step->inputs.now_ms);
    slice->has_invalid_values |= given.id == 0 ||
                                 (validity != IE_ELIGIBLE && validity != IE_DISABLED) ||
                                 !(given.max_distance >= 0 && given.max_distance <= FLT_MAX);
    candidate_inputs *seen;
    size_t copy = 0;
    do
        seen = inputs_for(slice, own, step->names[index], given.id, (ie_kind)given.kind, copy++);
    while (seen->last_step == now);
    const input_change *last =
        seen->changes.count ? &seen->changes.items[seen->changes.count - 1] : NULL;
    if (!last || !last->present || !same_candidate(&last->candidate, &given))
        APPEND(seen->changes) = (input_change){now, true, given};
    seen->last_step = now;
    APPEND(slice->given) = (size_t)(seen - own->inputs.items);
    return seen;
}

/* Returns the candidate that the step selected, if it was there. */
static size_t add_candidates(slice *slice, observer_segment *own, const step *step)
{
    size_t selected = NOT_FOUND;
    slice->given.count = 0;
    for (size_t i = 0; i < step->inputs.count; i++) {
        const candidate_inputs *seen = add_candidate(slice, own, step, i);
        if (step->inputs.candidates[i].id == step->decision.selected)
            selected = seen->candidate;
    }
    EACH (const size_t, place, own->given) {
        candidate_inputs *seen = &own->inputs.items[*place];
        if (seen->last_step != own->steps.count)
            APPEND(seen->changes) = (input_change){own->steps.count, .present = false};
    }
    own->given.count = 0;
    EACH (const size_t, place, slice->given)
        APPEND(own->given) = *place;
    return selected;
}

static bool is_fresh(const ie_memory *memory)
{
    return !memory->target && !memory->resting[0].id;
}

/* A scenario's steps of one time have the same inputs, and are all held to one expectation. */
static bool repeats(const slice_step *last, const recorded_observer *observer, const step *step)
{
    const ie_observer *now = &step->inputs.observer;
    bool same = last->profile == step->profile && last->context == now->context &&
                last->position.x == now->position.x && last->position.y == now->position.y &&
                last->position.z == now->position.z && last->forward.x == now->forward.x &&
                last->forward.y == now->forward.y && last->forward.z == now->forward.z &&
                observer->last_given.count == step->inputs.count && !step_is_change(step);
    for (size_t i = 0; same && i < step->inputs.count; i++)
        same = same_candidate(&observer->last_given.items[i], &step->inputs.candidates[i]);
    return same;
}

static bool can_go_on(const observer_segment *own, const recorded_observer *observer,
                      const step *step)
{
    const slice_step *last = &own->steps.items[own->steps.count - 1];
    if (step->inputs.now_ms > last->ms)
        return !observer->memory_changed || is_fresh(&step->before);
    return step->inputs.now_ms == last->ms && !observer->memory_changed &&
           repeats(last, observer, step);
}

static observer_segment *segment_for(slice *slice, recorded_observer *observer, const step *step)
{
    if (!observer->segment ||
        !can_go_on(&slice->segments.items[observer->segment - 1], observer, step)) {
        APPEND(slice->segments) = (observer_segment){
            add_unique_name(&slice->segment_names, step->observer_name), step->observer_name,
            step->before, .target_name = step->named.previous};
        observer->segment = slice->segments.count;
        observer->memory_changed = false;
    }
    return &slice->segments.items[observer->segment - 1];
}

static void add_step(slice *slice, const step *step)
{
    const ie_inputs *inputs = &step->inputs;
    size_t number = names_add(&slice->observer_names, step->observer_name);
    recorded_observer *observer = &AT(slice->observers, number);
    observer->memory_changed |= step->origin != IE_MEMORY_CONTINUED;
    /* The kernel refuses a step with no context, whatever a trace says became of it. */
    if (step->status != IE_OK || !step->context) {
        slice->failed_steps++;
        return;
    }
    observer_segment *own = segment_for(slice, observer, step);
    if (!own->present.count || !own->present.items[own->present.count - 1].whole)
        APPEND(own->present) = (sample){.ms = inputs->now_ms, .whole = true};
    size_t selected = add_candidates(slice, own, step);
    APPEND(own->steps) = (slice_step){inputs->now_ms,
                                      inputs->observer.position,
                                      inputs->observer.forward,
                                      step->profile,
                                      inputs->observer.context,
                                      step->decision.kind,
                                      step->decision.reason,
                                      observer->memory_changed,
                                      step->decision.selected ? selected : NOT_FOUND};
    observer->memory_changed = false;
    observer->last_given.count = 0;
    for (size_t i = 0; i < inputs->count; i++)
        APPEND(observer->last_given) = inputs->candidates[i];
    if (slice->step_count == 0 || inputs->now_ms < slice->start_ms)
        slice->start_ms = inputs->now_ms;
    if (slice->step_count++ == 0 || inputs->now_ms > slice->end_ms)
        slice->end_ms = inputs->now_ms;
}

static void add_leave(slice *slice, const note *leave)
{
    size_t number = names_find(&slice->observer_names, leave->observer);
    recorded_observer *observer = number == NOT_FOUND ? NULL : &slice->observers.items[number];
    if (!observer || !observer->segment)
        return;
    observer_segment *own = &slice->segments.items[observer->segment - 1];
    int64_t last_ms = own->steps.items[own->steps.count - 1].ms;
    if (own->present.items[own->present.count - 1].whole)
        APPEND(own->present) = (sample){
            .ms = leave->time_ms > last_ms ? leave->time_ms : last_ms + (last_ms < INT64_MAX)};
    observer->memory_changed = true;
}

static void add_world(slice *slice, const world_note *world)
{
    double units = world->units_per_meter;
    slice->up = up_word(same_text(world->up, up_word(UP_Y)) ? UP_Y : UP_Z);
    /* As far as a scenario allows. */
    slice->units_per_meter = units >= 1e-9 && units <= 1e9 ? units : 1;
}

void slice_add(slice *slice, const record *record)
{
    if (record->type == RECORD_STEP)
        add_step(slice, record->step);
    else if (note_of(record, NOTE_LEAVE))
        add_leave(slice, record->note);
    else if (note_of(record, NOTE_MARK) && record->note->text)
        APPEND(slice->marks) = (slice_mark){record->note->time_ms, record->note->text};
    else if (note_of(record, NOTE_WORLD))
        add_world(slice, &record->note->world);
}

/* One that the segment is never given becomes a candidate that is never present. */
static size_t remembered_candidate(slice *slice, observer_segment *own, uint64_t id,
                                   const char *name)
{
    if (!id)
        return NOT_FOUND;
    EACH (const candidate_inputs, seen, own->inputs) {
        if (slice->candidates.items[seen->candidate].id == id)
            return seen->candidate;
    }
    return inputs_for(slice, own, name, id, IE_POINT, 0)->candidate;
}

static int by_candidate(const void *a, const void *b)
{
    return ORDER(((const candidate_inputs *)a)->candidate,
                 ((const candidate_inputs *)b)->candidate);
}

/* Numbers the id among those so far. */
static bool id_is_taken(names *ids, uint64_t id, size_t *number)
{
    char room[IE_NUMBER_ROOM];
    size_t known = ids->count;
    *number = names_add(ids, ie_name_or_number(NULL, id, room));
    return *number < known;
}

static void finish_segment(slice *slice, observer_segment *own)
{
    size_t target = own->target =
        remembered_candidate(slice, own, own->memory.target, own->target_name);
    for (size_t i = 0; i < IE_MAX_RESTING; i++)
        own->resting[i] = remembered_candidate(slice, own, own->memory.resting[i].id, NULL);
    /* A target keeps the name that it was chosen under. */
    EACH (slice_step, step, own->steps)
        target = step->target = step->decision == IE_KEEP ? target : step->target;
    sort(own->inputs.items, own->inputs.count, sizeof(candidate_inputs), by_candidate);
    names ids = {0};
    EACH (const candidate_inputs, seen, own->inputs) {
        size_t number;
        slice_candidate *its = &slice->candidates.items[seen->candidate];
        slice->has_invalid_values |= id_is_taken(&ids, its->id, &number);
        APPEND(its->segments) = (size_t)(own - slice->segments.items);
    }
    names_free(&ids);
}

void slice_finish(slice *slice)
{
    EACH (observer_segment, own, slice->segments)
        finish_segment(slice, own);
    names ids = {0};
    ARRAY(slice_candidate *) holders = {0};
    EACH (slice_candidate, own, slice->candidates) {
        size_t number;
        if (id_is_taken(&ids, own->id, &number))
            own->shares_its_id = holders.items[number]->shares_its_id = true;
        else
            APPEND(holders) = own;
    }
    names_free(&ids);
    free(holders.items);
}

const candidate_inputs *inputs_of(const observer_segment *segment, size_t candidate)
{
    return segment->inputs.count
               ? bsearch(&(candidate_inputs){.candidate = candidate}, segment->inputs.items,
                         segment->inputs.count, sizeof(candidate_inputs), by_candidate)
               : NULL;
}

size_t step_from(const observer_segment *segment, int64_t ms)
{
    size_t low = 0;
    for (size_t high = segment->steps.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (segment->steps.items[middle].ms < ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void slice_free(slice *slice)
{
    EACH (observer_segment, own, slice->segments) {
        EACH (candidate_inputs, seen, own->inputs)
            free(seen->changes.items);
        free(own->inputs.items);
        free(own->steps.items);
        free(own->present.items);
        free(own->given.items);
        names_free(&own->known);
    }
    EACH (slice_candidate, own, slice->candidates)
        free(own->segments.items);
    EACH (recorded_observer, observer, slice->observers)
        free(observer->last_given.items);
    free(slice->segments.items);
    free(slice->candidates.items);
    free(slice->marks.items);
    free(slice->observers.items);
    free(slice->given.items);
    names_free(&slice->observer_names);
    names_free(&slice->segment_names);
    names_free(&slice->candidate_names);
    names_free(&slice->candidate_keys);
    text_free(&slice->key);
}
