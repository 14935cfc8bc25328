#include "commands/export/slice.h"

#include <stdlib.h>

static bool is_fresh(const ie_memory *memory)
{
    return !memory->target && !memory->resting[0].id && !memory->noticing;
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
        same = same_inputs(&observer->last_given.items[i], &step->inputs.candidates[i]);
    return same;
}

static bool can_go_on(const observer_segment *own, const recorded_observer *observer,
                      const step *step)
{
    const slice_step *last = &own->steps.items[own->steps.count - 1];
    if (step->inputs.observer.seed != own->seed)
        return false;
    if (step->inputs.now_ms > last->ms)
        return !observer->memory_changed || is_fresh(&step->before);
    return step->inputs.now_ms == last->ms && !observer->memory_changed &&
           repeats(last, observer, step);
}

static observer_segment *segment_for(slice *slice, recorded_observer *observer, const step *step)
{
    if (!observer->segment ||
        !can_go_on(&slice->segments.items[observer->segment - 1], observer, step)) {
        APPEND(slice->segments) =
            (observer_segment){add_unique_name(&slice->segment_names, step->observer_name),
                               step->observer_name,
                               step->self,
                               step->before,
                               .seed = step->inputs.observer.seed,
                               .target_name = step->named.previous};
        observer->segment = slice->segments.count;
        observer->memory_changed = false;
    }
    return &slice->segments.items[observer->segment - 1];
}

void slice_include(slice *slice, int64_t ms)
{
    slice->start_ms = slice->has_time && slice->start_ms < ms ? slice->start_ms : ms;
    slice->end_ms = slice->has_time && slice->end_ms > ms ? slice->end_ms : ms;
    slice->has_time = true;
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
    own->needs_seed |= own->seed || step->profile->prepared.profile.variety > 0;
    slice->has_habituation |= step->profile->prepared.profile.habituation > 0;
    size_t selected = add_inputs(slice, own, step);
    APPEND(own->steps) =
        (slice_step){inputs->now_ms,           .position = inputs->observer.position,
                     inputs->observer.forward, step->profile,
                     inputs->observer.context, step->decision.score,
                     step->decision.kind,      step->decision.reason,
                     observer->memory_changed, step->decision.selected ? selected : NOT_FOUND};
    observer->memory_changed = false;
    observer->last_given.count = inputs->count;
    if (inputs->count)
        memcpy(RESERVE(observer->last_given, inputs->count), inputs->candidates,
               inputs->count * sizeof(ie_candidate));
    if (slice->step_count == 0 || slice->times.items[slice->times.count - 1] != inputs->now_ms)
        APPEND(slice->times) = inputs->now_ms;
    slice->step_count++;
    slice_include(slice, inputs->now_ms);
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
    slice->has_map |= note_of(record, NOTE_MAP) != NULL;
    if (record->type == RECORD_STEP)
        add_step(slice, record->step);
    else if (note_of(record, NOTE_BEST))
        slice_include(slice, record->note->time_ms);
    else if (note_of(record, NOTE_LEAVE))
        add_leave(slice, record->note);
    else if (note_of(record, NOTE_MARK) && record->note->text)
        APPEND(slice->marks) = (slice_mark){record->note->time_ms, record->note->text};
    else if (note_of(record, NOTE_WORLD))
        add_world(slice, &record->note->world);
}

size_t count_up_to(const void *items, size_t count, size_t size, int64_t ms)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (*(const int64_t *)(const void *)((const char *)items + middle * size) <= ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t step_from(const observer_segment *segment, int64_t ms)
{
    return ms == INT64_MIN ? 0 : COUNT_UP_TO(segment->steps, ms - 1);
}

static int by_time(const void *a, const void *b)
{
    return ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

void slice_finish(slice *slice)
{
    finish_inputs(slice);
    sort(slice->times.items, slice->times.count, sizeof(int64_t), by_time);
    EACH (observer_segment, own, slice->segments) {
        size_t target = own->target;
        own->steps_with_last =
            own > slice->segments.items && own[-1].steps.count == own->steps.count;
        EACH (slice_step, step, own->steps) {
            step->time = COUNT_UP_TO(slice->times, step->ms) - 1;
            own->steps_with_last =
                own->steps_with_last && own[-1].steps.items[step - own->steps.items].ms == step->ms;
            /* A target keeps the name that it was chosen under. */
            target = step->target = step->decision == IE_KEEP ? target : step->target;
        }
    }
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
    EACH (slice_candidate, own, slice->candidates) {
        free(own->segments.items);
        free(own->common.items);
    }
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
    free(slice->times.items);
    arena_free(&slice->arena);
}
