#include "tool/run/implied_steps.h"

void holdings_foresee(holdings *holdings, const record *record)
{
    int64_t time_ms = INT64_MIN;
    if (record->type == RECORD_STEP)
        time_ms = record->step->inputs.now_ms;
    else if (record->type == RECORD_NOTE && !note_time(record->note, &time_ms))
        return;
    holdings->latest_ms = time_ms > holdings->latest_ms ? time_ms : holdings->latest_ms;
}

void holdings_keep(holdings *holdings, const step *step)
{
    if (step->inputs.now_ms <= holdings->window.to_ms)
        AT(holdings->last_steps, step->observer) = *step;
}

/* For the next observer whose last step was before that time. */
static record *supply(holdings *holdings, size_t *done, int64_t time_ms)
{
    while (*done < holdings->last_steps.count) {
        const step *last = &holdings->last_steps.items[(*done)++];
        if (!last->observer_name || last->inputs.now_ms >= time_ms)
            continue;
        ie_memory memory = last->status == IE_OK ? memory_after(last) : last->before;
        holdings->supplied = unwritten_step(last->observer, last->observer_name, time_ms,
                                            target_after(last), memory);
        holdings->record = (record){RECORD_STEP, .step = &holdings->supplied};
        return &holdings->record;
    }
    return NULL;
}

record *holdings_open(holdings *holdings, bool has_ended)
{
    int64_t from_ms = holdings->window.from_ms;
    bool is_due = has_ended || holdings->latest_ms > from_ms;
    return is_due ? supply(holdings, &holdings->opened, from_ms) : NULL;
}

record *holdings_close(holdings *holdings)
{
    int64_t to_ms = holdings->window.to_ms;
    return supply(holdings, &holdings->closed,
                  holdings->latest_ms < to_ms ? holdings->latest_ms : to_ms);
}
