#include <interest/watchers.h>

_Static_assert(sizeof(ie_watcher) == 48, "ie_watcher changed size");

static bool is_newcomer_to(const ie_watcher *watcher, uint64_t id)
{
    return watcher->wants == id && watcher->held != id;
}

void ie_count_watchers(ie_candidate *candidates, size_t count, const ie_watcher *watchers,
                       size_t watcher_count)
{
    for (size_t i = 0; i < count; i++) {
        ie_candidate *candidate = &candidates[i];
        size_t found = 0;
        for (size_t k = 0; candidate->max_watchers && k < watcher_count; k++)
            found += watchers[k].held == candidate->id ||
                     (watchers[k].state != IE_WAITING && watchers[k].wants == candidate->id);
        candidate->watchers = found < UINT16_MAX ? (uint16_t)found : UINT16_MAX;
    }
}

static bool goes_before(const ie_watcher *a, const ie_watcher *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    return a->order != b->order ? a->order < b->order : a < b;
}

/* Sends back the newcomers for whom there is no place. */
static size_t refuse_surplus(const ie_candidate *candidate, ie_watcher *watchers, size_t count)
{
    size_t refused = 0;
    for (size_t i = 0; i < count; i++) {
        if (watchers[i].state != IE_JUST_SETTLED || !is_newcomer_to(&watchers[i], candidate->id))
            continue;
        size_t ahead = candidate->watchers;
        for (size_t k = 0; k < count && ahead < candidate->max_watchers; k++)
            ahead += watchers[k].state == IE_JUST_SETTLED &&
                     is_newcomer_to(&watchers[k], candidate->id) &&
                     goes_before(&watchers[k], &watchers[i]);
        /* Those who do get a place are never sent back, so any order here gives the same. */
        if (ahead >= candidate->max_watchers) {
            watchers[i].state = IE_WAITING;
            refused++;
        }
    }
    return refused;
}

size_t ie_settle_watchers(const ie_candidate *candidates, size_t count, ie_watcher *watchers,
                          size_t watcher_count)
{
    for (size_t i = 0; i < watcher_count; i++)
        watchers[i].state = watchers[i].state == IE_WAITING ? IE_JUST_SETTLED : IE_SETTLED;
    size_t waiting = 0;
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].max_watchers && candidates[i].id)
            waiting += refuse_surplus(&candidates[i], watchers, watcher_count);
    }
    return waiting;
}
