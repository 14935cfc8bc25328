#include "tool/run/recording.h"

/* For the next observer that was still there at that time, and whose last step was before it. */
static record *supply(implied_steps *steps, size_t *done, int64_t time_ms)
{
    const run_outline *outline = steps->history->outline;
    while (*done < steps->last_steps.count) {
        const step *last = &steps->last_steps.items[(*done)++];
        if (!last->observer_name || last->inputs.now_ms >= time_ms)
            continue;
        const stay *own = outline_stay(outline, last->observer_name, step_instant(last));
        if (!own || (outline->says_coverage ? time_ms > own->last_ms : time_ms >= own->left_ms))
            continue;
        ie_memory memory = last->status == IE_OK ? memory_after(last) : last->before;
        steps->supplied = unwritten_step(last->observer, last->observer_name, time_ms,
                                         target_after(last), memory);
        steps->supplied.part = steps->part;
        steps->record = (record){RECORD_STEP, .step = &steps->supplied, .part = steps->part};
        return &steps->record;
    }
    return NULL;
}

/* What must come before the record that has been read, or before the end. */
static record *next_at_an_edge(implied_steps *steps)
{
    const run_outline *outline = steps->history->outline;
    const record *ahead = steps->read_ahead;
    const run_part *part = outline_part(outline, steps->part);
    if (!part)
        return NULL;
    int64_t from_ms = window_from(steps->window, steps->part);
    int64_t to_ms = window_to(steps->window, steps->part), time_ms;
    bool part_has_ended = !ahead || ahead->part != steps->part;
    record *next = NULL;
    if (part_has_ended ||
        (!ahead->rolled_back && record_time(ahead, &time_ms) && time_ms > from_ms))
        next = supply(steps, &steps->opened, from_ms);
    if (!next && part_has_ended && (steps->to_the_end || outline->says_coverage))
        next = supply(steps, &steps->closed, part->to_ms < to_ms ? part->to_ms : to_ms);
    return next;
}

/* False for a step that says no more than the one that was supplied at that time. */
static bool keep(implied_steps *steps, const record *record)
{
    if (record->part != steps->part) {
        steps->part = record->part;
        steps->opened = steps->closed = 0;
        EACH (step, last, steps->last_steps)
            last->observer_name = NULL;
    }
    const step *step = record->type == RECORD_STEP && !record->rolled_back ? record->step : NULL;
    if (!step || step->inputs.now_ms > window_to(steps->window, steps->part))
        return true;
    struct step *last = &AT(steps->last_steps, step->observer);
    if (last->observer_name && last->inputs.now_ms == step->inputs.now_ms &&
        step_is_unwritten(step) && step->origin == IE_MEMORY_CONTINUED)
        return false;
    *last = *step;
    return true;
}

record *implied_steps_next(implied_steps *steps)
{
    record *next;
    do {
        if (!steps->read_ahead && !steps->has_ended)
            steps->has_ended = !(steps->read_ahead = history_next(steps->history));
        if (!(next = next_at_an_edge(steps))) {
            next = steps->read_ahead;
            steps->read_ahead = NULL;
        }
    } while (next && !keep(steps, next));
    return next;
}
