/* A host passes a candidate's latest event at every step; a scenario says when each one comes. */
#include "commands/export/slice.h"

static bool same_event(const slice_event *a, const slice_event *b)
{
    return (a->strength == 0 || (a->happened_ms == b->happened_ms && a->repeats == b->repeats)) &&
           same_number(a->strength, b->strength) &&
           same_number(a->directionality, b->directionality);
}

/* An event goes at its own time, unless a step since then went without it. */
static slice_event event_for(const slice_step *step, const ie_candidate *c, bool first)
{
    slice_event made = {step->ms, c->event_time_ms, c->event_strength,
                        .directionality = c->event_directionality, .repeats = c->event_repeats};
    if (made.strength == 0) {
        made.happened_ms = made.at_ms;
        if (made.directionality >= 0 && made.directionality <= 1)
            made.directionality = 1;
    }
    if (made.happened_ms <= step->ms && (first || made.happened_ms > step[-1].ms))
        made.at_ms = made.happened_ms;
    return made;
}

static void add_events_seen(scenario_model *model, const observer_segment *own,
                            const slice_candidate *candidate)
{
    const candidate_inputs *seen =
        inputs_of(own, (size_t)(candidate - model->slice->candidates.items));
    slice_event latest = {.directionality = 1};
    for (size_t i = step_from(own, candidate->first_ms);
         i < own->steps.count && own->steps.items[i].ms <= candidate->last_ms; i++) {
        const slice_step *step = &own->steps.items[i];
        ie_candidate given;
        if (!given_at(model->slice, seen, step->ms, &given))
            continue;
        slice_event next = event_for(step, &given, step->ms == seen->changes.items->ms);
        if (same_event(&next, &latest))
            continue;
        next.candidate = candidate;
        next.only = own;
        APPEND(model->events) = latest = next;
    }
}

static void add_events(scenario_model *model, const slice_candidate *candidate)
{
    size_t first = model->events.count, each = 0;
    bool alike = true;
    EACH (const size_t, number, candidate->segments) {
        size_t start = model->events.count;
        add_events_seen(model, &model->slice->segments.items[*number], candidate);
        each = number == candidate->segments.items ? model->events.count - start : each;
        alike &= model->events.count - start == each;
        for (size_t i = 0; alike && i < each; i++) {
            const slice_event *a = &model->events.items[first + i],
                              *b = &model->events.items[start + i];
            alike = a->at_ms == b->at_ms && same_event(a, b);
        }
    }
    if (!alike)
        return;
    model->events.count = first + each;
    for (size_t i = first; i < model->events.count; i++)
        model->events.items[i].only = NULL;
}

static int by_time(const void *a, const void *b)
{
    const slice_event *first = a, *second = b;
    return first->at_ms != second->at_ms ? ORDER(first->at_ms, second->at_ms)
                                         : ORDER(first->order, second->order);
}

void add_model_events(scenario_model *model)
{
    EACH (const observer_segment, own, model->slice->segments) {
        EACH (const slice_step, step, own->steps) {
            if (step->reset)
                APPEND(model->events) = (slice_event){
                    .at_ms = step->ms, .only = model->observers.count > 1 ? own : NULL};
        }
    }
    EACH (const slice_candidate, candidate, model->slice->candidates) {
        if (candidate->has_events)
            add_events(model, candidate);
    }
    for (size_t i = 0; i < model->events.count; i++)
        model->events.items[i].order = i;
    sort(model->events.items, model->events.count, sizeof(slice_event), by_time);
}
