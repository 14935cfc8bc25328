#include "commands/explain/internal.h"

#include <stdlib.h>

enum { LEAST_OVERRUN_MS = 1000 };

void at_time_add(at_time *found, const step *step)
{
    int64_t now_ms = step->inputs.now_ms;
    if (now_ms > found->at_ms) {
        if (!found->has_later_step || now_ms < found->next_ms)
            found->next_ms = now_ms;
        found->has_later_step = true;
        return;
    }
    last_step *own = &AT(found->steps, step->observer);
    if (own->kept.step.observer_name && own->kept.step.inputs.now_ms < now_ms)
        own->interval_ms = ie_elapsed(own->kept.step.inputs.now_ms, now_ms);
    keep_step(&own->kept, step);
    own->has_onset &= step->origin == IE_MEMORY_CONTINUED;
    if (step_is_change(step)) {
        keep_step_of(&own->onset, step, (const char *[]){step->named.target, step->named.previous},
                     2);
        own->has_onset = true;
    }
}

void at_time_finish(at_time *found)
{
    size_t kept = 0;
    EACH (const last_step, each, found->steps) {
        if (each->kept.step.observer_name)
            found->steps.items[kept++] = *each;
    }
    found->steps.count = kept;
    if (!found->candidate || is_summed_up(found) || found->detail != IE_DETAIL_FULL)
        return;
    EACH (last_step, each, found->steps) {
        const step *step = &each->kept.step;
        size_t place = find_candidate(step, found->candidate);
        if (step->status == IE_OK &&
            (place != NOT_FOUND || same_text(step->named.previous, found->candidate)))
            each->what_ifs = find_what_ifs(step, place, found->tags);
    }
}

bool is_past_the_end(const at_time *found, int64_t *end_ms)
{
    bool is_past = !found->has_later_step && found->steps.count;
    *end_ms = INT64_MIN;
    EACH (const last_step, each, found->steps) {
        int64_t last_ms = each->kept.step.inputs.now_ms;
        uint64_t overrun_ms = ie_elapsed(last_ms, found->at_ms);
        is_past &= overrun_ms > LEAST_OVERRUN_MS && overrun_ms > each->interval_ms;
        *end_ms = last_ms > *end_ms ? last_ms : *end_ms;
    }
    return is_past;
}

void at_time_free(at_time *found)
{
    EACH (last_step, each, found->steps) {
        kept_step_free(&each->kept);
        kept_step_free(&each->onset);
        what_ifs_free(&each->what_ifs);
    }
    free(found->steps.items);
}
