#include "tool/outcomes/summary.h"

#include "lib/common/exact.h"

#include <stdlib.h>

static size_t slice_at(const tally *tally, int64_t time_ms)
{
    return (size_t)(ie_elapsed(tally->first_ms, time_ms) / tally->slice_ms);
}

static void widen_slices(tally *tally)
{
    tally->slice_ms *= 2;
    EACH (watched, target, tally->targets) {
        for (size_t i = 0; i < TALLY_SLICES; i++) {
            size_t first = 2 * i < TALLY_SLICES ? target->slices[2 * i] : 0;
            size_t second = 2 * i < TALLY_SLICES ? target->slices[2 * i + 1] : 0;
            target->slices[i] = first > second ? first : second;
        }
    }
}

/* Books its present watchers, up to and including a time. */
static void book(const tally *tally, watched *target, int64_t through_ms)
{
    for (size_t i = slice_at(tally, target->since_ms); i <= slice_at(tally, through_ms); i++)
        target->slices[i] =
            target->watchers > target->slices[i] ? target->watchers : target->slices[i];
    if (target->watchers > target->peak) {
        target->peak = target->watchers;
        target->peak_ms = target->since_ms;
    }
}

/* Observers that step at one time count together, so a head count waits until time has moved on. */
static watched *up_to_date(tally *tally, size_t place)
{
    watched *target = &tally->targets.items[place];
    if (target->since_ms < tally->last_ms) {
        book(tally, target, tally->last_ms - 1);
        target->seconds +=
            (double)target->watchers * (double)ie_elapsed(target->since_ms, tally->last_ms) / 1000;
        target->since_ms = tally->last_ms;
    }
    return target;
}

static size_t place_of(tally *tally, const char *name)
{
    size_t place = name ? names_add(&tally->names, name) + 1 : 0;
    while (tally->targets.count <= place) {
        const char *added =
            tally->targets.count ? tally->names.items[tally->targets.count - 1] : NULL;
        APPEND(tally->targets) = (watched){.name = added, .since_ms = tally->last_ms};
    }
    return place;
}

void tally_add(tally *tally, const step *step)
{
    int64_t now_ms = step->inputs.now_ms;
    if (step->status != IE_OK) {
        tally->failed_steps++;
        return;
    }
    if (tally->steps++ == 0)
        tally->first_ms = tally->last_ms = now_ms;
    tally->decisions[step->decision.kind]++;
    tally->last_ms = now_ms > tally->last_ms ? now_ms : tally->last_ms;
    tally->slice_ms += tally->slice_ms == 0;
    while (ie_elapsed(tally->first_ms, tally->last_ms) / tally->slice_ms >= TALLY_SLICES)
        widen_slices(tally);

    size_t *watching = &AT(tally->watching, step->observer);
    if (*watching && !step_is_change(step) && step->origin == IE_MEMORY_CONTINUED)
        return;
    if (*watching)
        up_to_date(tally, *watching - 1)->watchers--;
    else
        tally->observer_count++;
    *watching = place_of(tally, step->cast.target) + 1;
    up_to_date(tally, *watching - 1)->watchers++;
}

void tally_finish(tally *tally)
{
    for (size_t place = 0; place < tally->targets.count; place++)
        book(tally, up_to_date(tally, place), tally->last_ms);
}

size_t tally_slice_count(const tally *tally)
{
    return tally->steps ? slice_at(tally, tally->last_ms) + 1 : 0;
}

void tally_free(tally *tally)
{
    names_free(&tally->names);
    free(tally->targets.items);
    free(tally->watching.items);
}
