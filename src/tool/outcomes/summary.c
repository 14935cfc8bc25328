#include "tool/outcomes/outcomes.h"

#include <stdlib.h>

static size_t slice_at(const summary *summary, int64_t time_ms)
{
    return (size_t)(ie_elapsed(summary->first_ms, time_ms) / summary->slice_ms);
}

static void widen_slices(summary *summary)
{
    summary->slice_ms *= 2;
    EACH (watched, target, summary->targets) {
        for (size_t i = 0; i < SUMMARY_SLICES; i++) {
            size_t first = 2 * i < SUMMARY_SLICES ? target->slices[2 * i] : 0;
            size_t second = 2 * i < SUMMARY_SLICES ? target->slices[2 * i + 1] : 0;
            target->slices[i] = first > second ? first : second;
        }
    }
}

/* Counts its present watchers into the slices and the peak, up to and including a time. */
static void count_watchers(const summary *summary, watched *target, int64_t through_ms)
{
    for (size_t i = slice_at(summary, target->since_ms); i <= slice_at(summary, through_ms); i++)
        target->slices[i] =
            target->watchers > target->slices[i] ? target->watchers : target->slices[i];
    if (target->watchers > target->peak) {
        target->peak = target->watchers;
        target->peak_ms = target->since_ms;
    }
}

/* Observers that step at one time count together, so a head count waits until time has moved on. */
static watched *up_to_date(summary *summary, size_t place)
{
    watched *target = &summary->targets.items[place];
    if (target->since_ms < summary->last_ms) {
        count_watchers(summary, target, summary->last_ms - 1);
        target->seconds += (double)target->watchers *
                           (double)ie_elapsed(target->since_ms, summary->last_ms) / 1000;
        target->since_ms = summary->last_ms;
    }
    return target;
}

static size_t place_of(summary *summary, const char *name)
{
    size_t place = name ? names_add(&summary->names, name) + 1 : 0;
    while (summary->targets.count <= place) {
        const char *added =
            summary->targets.count ? summary->names.items[summary->targets.count - 1] : NULL;
        APPEND(summary->targets) = (watched){.name = added, .since_ms = summary->last_ms};
    }
    return place;
}

void summary_add(summary *summary, const step *step)
{
    int64_t now_ms = step->inputs.now_ms;
    if (step->status != IE_OK) {
        summary->failed_steps++;
        return;
    }
    if (summary->steps++ == 0)
        summary->first_ms = summary->last_ms = now_ms;
    summary->decisions[step->decision.kind]++;
    summary->last_ms = now_ms > summary->last_ms ? now_ms : summary->last_ms;
    summary->slice_ms += summary->slice_ms == 0;
    while (ie_elapsed(summary->first_ms, summary->last_ms) / summary->slice_ms >= SUMMARY_SLICES)
        widen_slices(summary);

    size_t *watching = &AT(summary->watching, step->observer);
    if (*watching && !step_is_change(step) && step->origin == IE_MEMORY_CONTINUED)
        return;
    if (*watching)
        up_to_date(summary, *watching - 1)->watchers--;
    else
        summary->observer_count++;
    *watching = place_of(summary, step->named.target) + 1;
    up_to_date(summary, *watching - 1)->watchers++;
}

void summary_finish(summary *summary)
{
    for (size_t place = 0; place < summary->targets.count; place++)
        count_watchers(summary, up_to_date(summary, place), summary->last_ms);
}

size_t summary_slice_count(const summary *summary)
{
    return summary->steps ? slice_at(summary, summary->last_ms) + 1 : 0;
}

void summary_free(summary *summary)
{
    names_free(&summary->names);
    free(summary->targets.items);
    free(summary->watching.items);
}
