#include "commands/explain/internal.h"

#include <stdlib.h>

enum { LEAST_OVERRUN_MS = 1000 };

static void add_step(at_time *found, const step *step)
{
    int64_t now_ms = step->inputs.now_ms;
    if (now_ms > found->at_ms) {
        if (!found->has_later_step || now_ms < found->next_ms)
            found->next_ms = now_ms;
        found->has_later_step = true;
        return;
    }
    last_step *own = &AT(found->steps, step->observer);
    if (own->kept.step.observer_name && own->kept.step.inputs.now_ms < now_ms && !own->has_left)
        own->interval_ms = ie_elapsed(own->kept.step.inputs.now_ms, now_ms);
    keep_step(&own->kept, step);
    own->has_onset &= step->origin == IE_MEMORY_CONTINUED && !own->has_left;
    own->has_left = false;
    if (step_is_change(step)) {
        keep_step_of(&own->onset, step, (const char *[]){step->named.target, step->named.previous},
                     2);
        own->has_onset = true;
    }
}

/* Whether it would have stepped again by then, and a while has passed. */
static bool is_overdue(const at_time *found, const last_step *last)
{
    uint64_t overrun_ms = ie_elapsed(last->kept.step.inputs.now_ms, found->at_ms);
    return overrun_ms > LEAST_OVERRUN_MS && overrun_ms > last->interval_ms;
}

void at_time_add(at_time *found, const record *record)
{
    if (record->type == RECORD_STEP)
        add_step(found, record->step);
    const note *leave = note_of(record, NOTE_LEAVE);
    size_t who = leave ? names_find(found->observers, leave->observer) : NOT_FOUND;
    if (who >= found->steps.count || !leave || leave->time_ms > found->at_ms)
        return;
    last_step *own = &found->steps.items[who];
    own->has_left = !leave->implied || is_overdue(found, own);
    own->left_ms = leave->time_ms;
}

static void last_step_free(last_step *last)
{
    kept_step_free(&last->kept);
    kept_step_free(&last->onset);
    what_ifs_free(&last->what_ifs);
}

void at_time_finish(at_time *found)
{
    size_t kept = 0;
    found->is_past_the_end = !found->has_later_step && found->steps.count;
    found->last_ms = INT64_MIN;
    EACH (last_step, each, found->steps) {
        const step *step = &each->kept.step;
        if (!step->observer_name)
            continue;
        found->is_past_the_end &= is_overdue(found, each);
        if (step->inputs.now_ms > found->last_ms)
            found->last_ms = step->inputs.now_ms;
        if (each->has_left) {
            APPEND(found->gone) = (gone_observer){step->observer_name, each->left_ms};
            last_step_free(each);
        } else {
            found->steps.items[kept++] = *each;
        }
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

void at_time_free(at_time *found)
{
    EACH (last_step, each, found->steps)
        last_step_free(each);
    free(found->steps.items);
    free(found->gone.items);
}
