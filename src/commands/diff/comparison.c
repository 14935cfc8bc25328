#include "commands/diff/diff.h"

#include <stdlib.h>

compared_observer *comparison_observer(comparison *found, size_t number, const char *name)
{
    compared_observer *observer = &AT(found->observers, number);
    if (!observer->name)
        observer->name = names_keep(&found->pool, name);
    return observer;
}

static void join(uncompared *total, uncompared part)
{
    if (part.steps && (!total->steps || part.from_ms < total->from_ms))
        total->from_ms = part.from_ms;
    if (part.steps && (!total->steps || part.to_ms > total->to_ms))
        total->to_ms = part.to_ms;
    total->steps += part.steps;
}

void comparison_skip(compared_observer *observer, int side, int64_t time_ms)
{
    observer->is_in[side] = true;
    join(&observer->unpaired[side], (uncompared){1, time_ms, time_ms});
}

static void settle_unpaired(comparison *found, compared_observer *observer, gap where)
{
    for (int side = 0; side < SIDES; side++) {
        join(&found->sides[side].gaps[where], observer->unpaired[side]);
        observer->unpaired[side] = (uncompared){0};
    }
}

/* Returns the comparison's own copy of the target's name. */
static const char *follow_target(comparison *found, compared_observer *observer, int side,
                                 const compared_step *step)
{
    size_t count = observer->tracks[side].count;
    if (!count || !same_text(observer->tracks[side].items[count - 1].target, step->targets[side]))
        APPEND(observer->tracks[side]) =
            (target_change){step->time_ms, names_keep(&found->pool, step->targets[side])};
    return observer->tracks[side].items[observer->tracks[side].count - 1].target;
}

void comparison_add(comparison *found, compared_observer *observer, const compared_step *step)
{
    settle_unpaired(found, observer, observer->steps ? GAP_BETWEEN : GAP_BEFORE);
    if (!observer->steps++)
        observer->from_ms = step->time_ms;
    observer->to_ms = step->time_ms;
    found->steps++;
    const char *a = follow_target(found, observer, SIDE_A, step);
    const char *b = follow_target(found, observer, SIDE_B, step);
    if (observer->open_span) {
        differing_span *span = &found->spans.items[observer->open_span - 1];
        span->until_ms = step->time_ms;
        if (span->cause != step->cause || span->targets[SIDE_A] != a || span->targets[SIDE_B] != b)
            observer->open_span = 0;
    }
    if (!step->cause)
        return;
    if (!observer->open_span) {
        APPEND(found->spans) = (differing_span){observer->name, step->time_ms, .targets = {a, b},
                                                .cause = step->cause};
        observer->open_span = found->spans.count;
    }
    differing_span *span = &found->spans.items[observer->open_span - 1];
    span->to_ms = span->until_ms = step->time_ms;
    span->steps++;
    span->inherited_steps += step->is_inherited;
    observer->differing++;
    found->differing++;
}

differing_setting *comparison_setting(comparison *found, const char *name)
{
    size_t number = names_add(&found->setting_names, name);
    differing_setting *setting = &AT(found->settings, number);
    setting->name = found->setting_names.items[number];
    return setting;
}

static int by_start(const void *first, const void *second)
{
    const differing_span *a = *(const differing_span *const *)first;
    const differing_span *b = *(const differing_span *const *)second;
    return a->from_ms != b->from_ms ? ORDER(a->from_ms, b->from_ms) : ORDER(a, b);
}

/* Spans that start together stay in the order that they came in. */
static void sort_spans(comparison *found)
{
    size_t count = found->spans.count;
    const differing_span **order = allocate(count, sizeof(differing_span *));
    differing_span *sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        order[i] = &found->spans.items[i];
    sort(order, count, sizeof(differing_span *), by_start);
    for (size_t i = 0; i < count; i++)
        sorted[i] = *order[i];
    free(order);
    free(found->spans.items);
    found->spans.items = sorted;
    found->spans.capacity = count;
}

static int largest_first(const void *first, const void *second)
{
    const cause_total *a = first, *b = second;
    return a->steps != b->steps ? ORDER(b->steps, a->steps) : strcmp(a->cause, b->cause);
}

static void total_causes(comparison *found)
{
    names causes = {0};
    EACH (const differing_span, span, found->spans) {
        size_t number = names_add(&causes, span->cause);
        cause_total *total = &AT(found->causes, number);
        *total = (cause_total){span->cause, total->steps + span->steps};
    }
    names_free(&causes);
    sort(found->causes.items, found->causes.count, sizeof(cause_total), largest_first);
}

void comparison_finish(comparison *found)
{
    size_t kept = 0;
    EACH (compared_observer, observer, found->observers) {
        bool is_in_both = observer->is_in[SIDE_A] && observer->is_in[SIDE_B];
        settle_unpaired(found, observer,
                        observer->steps ? GAP_AFTER
                        : is_in_both    ? GAP_BETWEEN
                                        : GAP_OBSERVER);
        if (observer->name)
            found->observers.items[kept++] = *observer;
    }
    found->observers.count = kept;
    sort_spans(found);
    total_causes(found);
}

bool comparison_is_complete(const comparison *found)
{
    bool complete = found->sides[SIDE_A].steps == found->sides[SIDE_B].steps;
    for (int side = 0; side < SIDES; side++) {
        complete &= !found->sides[side].cut;
        for (gap where = 0; where < GAPS; where++)
            complete &= !found->sides[side].gaps[where].steps;
    }
    return complete;
}

void comparison_free(comparison *found)
{
    EACH (compared_observer, observer, found->observers) {
        free(observer->tracks[SIDE_A].items);
        free(observer->tracks[SIDE_B].items);
    }
    free(found->spans.items);
    free(found->causes.items);
    free(found->settings.items);
    free(found->observers.items);
    names_free(&found->pool);
    names_free(&found->setting_names);
    *found = (comparison){0};
}
