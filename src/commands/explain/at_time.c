#include "commands/explain/at_time.h"

#include <stdlib.h>

enum { LEAST_OVERRUN_MS = 1000 };

void snapshot_add(snapshot *snapshot, const step *step)
{
    int64_t now_ms = step->inputs.now_ms;
    if (now_ms > snapshot->at_ms) {
        if (!snapshot->has_later_step || now_ms < snapshot->next_ms)
            snapshot->next_ms = now_ms;
        snapshot->has_later_step = true;
        return;
    }
    glimpse *own = &AT(snapshot->glimpses, step->observer);
    if (own->last.step.observer_name && own->last.step.inputs.now_ms < now_ms)
        own->interval_ms = ie_elapsed(own->last.step.inputs.now_ms, now_ms);
    keep_step(&own->last, step);
    own->has_onset &= step->origin == IE_MEMORY_CONTINUED;
    if (step_is_change(step)) {
        keep_step_of(&own->onset, step, (const char *[]){step->named.target, step->named.previous},
                     2);
        own->has_onset = true;
    }
}

void snapshot_finish(snapshot *snapshot)
{
    size_t kept = 0;
    EACH (const glimpse, each, snapshot->glimpses) {
        if (each->last.step.observer_name)
            snapshot->glimpses.items[kept++] = *each;
    }
    snapshot->glimpses.count = kept;
}

bool snapshot_is_past_the_end(const snapshot *snapshot, int64_t *end_ms)
{
    bool is_past = !snapshot->has_later_step && snapshot->glimpses.count;
    *end_ms = INT64_MIN;
    EACH (const glimpse, each, snapshot->glimpses) {
        int64_t last_ms = each->last.step.inputs.now_ms;
        uint64_t overrun_ms = ie_elapsed(last_ms, snapshot->at_ms);
        is_past &= overrun_ms > LEAST_OVERRUN_MS && overrun_ms > each->interval_ms;
        *end_ms = last_ms > *end_ms ? last_ms : *end_ms;
    }
    return is_past;
}

void snapshot_free(snapshot *snapshot)
{
    EACH (glimpse, each, snapshot->glimpses) {
        kept_step_free(&each->last);
        kept_step_free(&each->onset);
    }
    free(snapshot->glimpses.items);
}
