/* Gathers compared steps into spans, tracks and totals. */
#include "commands/diff/private.h"

#include <stdlib.h>

compared_observer *comparison_observer(comparison *found, const record_pair *pair)
{
    compared_observer *observer = &AT(found->observers, pair->subject);
    if (!observer->name)
        observer->name = names_keep(&found->pool, pair->either->step->observer_name);
    observer->part = pair->when.part;
    return observer;
}

static void join(uncompared *total, uncompared more)
{
    if (more.steps && (!total->steps || compare_instants(more.from, total->from) < 0))
        total->from = more.from;
    if (more.steps && (!total->steps || compare_instants(more.to, total->to) > 0))
        total->to = more.to;
    total->steps += more.steps;
}

void comparison_skip(comparison *found, const record_pair *pair, bool other_has_the_part)
{
    int side = !pair->steps[SIDE_A];
    uncompared step = {1, pair->when, pair->when};
    if (other_has_the_part)
        comparison_observer(found, pair)->is_in[side] = true;
    join(other_has_the_part ? &comparison_observer(found, pair)->unpaired[side]
                            : &found->sides[side].gaps[GAP_PART],
         step);
}

static void settle_unpaired(comparison *found, compared_observer *observer, gap where)
{
    for (int side = 0; side < SIDES; side++) {
        join(&found->sides[side].gaps[where], observer->unpaired[side]);
        observer->unpaired[side] = (uncompared){0};
    }
}

/* Returns the comparison's own copy of the target's name. */
static const char *follow_target(comparison *found, target_track *track, int64_t time_ms,
                                 const char *target)
{
    if (!track->count || !same_text(track->items[track->count - 1].target, target))
        APPEND(*track) = (target_change){time_ms, names_keep(&found->pool, target)};
    return track->items[track->count - 1].target;
}

void comparison_add(comparison *found, const record_pair *pair, const compared_step *step)
{
    compared_observer *observer = comparison_observer(found, pair);
    int64_t now_ms = pair->when.ms;
    settle_unpaired(found, observer, observer->steps ? GAP_BETWEEN : GAP_BEFORE);
    if (!observer->steps++)
        observer->from_ms = now_ms;
    observer->to_ms = now_ms;
    found->steps++;
    const char *a = follow_target(found, &observer->tracks[SIDE_A], now_ms, step->targets[SIDE_A]);
    const char *b = follow_target(found, &observer->tracks[SIDE_B], now_ms, step->targets[SIDE_B]);
    if (observer->open_span) {
        differing_span *span = &found->spans.items[observer->open_span - 1];
        span->until_ms = now_ms;
        if (span->cause != step->cause || span->targets[SIDE_A] != a || span->targets[SIDE_B] != b)
            observer->open_span = 0;
    }
    if (!step->cause)
        return;
    if (!observer->open_span) {
        observer->open_span = found->spans.count + 1;
        APPEND(found->spans) =
            (differing_span){observer->name,    observer->part, now_ms,
                             .targets = {a, b}, step->cause,    observer->open_span};
    }
    differing_span *span = &found->spans.items[observer->open_span - 1];
    span->to_ms = span->until_ms = now_ms;
    span->steps++;
    span->inherited_steps += step->is_inherited;
    observer->differing++;
    found->differing++;
}

void comparison_add_setting(comparison *found, const char *name, const char *const values[SIDES])
{
    size_t number = names_add(&found->setting_names, name);
    differing_setting *setting = &AT(found->settings, number);
    setting->name = found->setting_names.items[number];
    for (int side = 0; side < SIDES; side++) {
        bool agrees = !setting->values[side] || same_text(setting->values[side], values[side]);
        setting->values[side] = agrees ? names_keep(&found->pool, values[side]) : "various";
    }
}

static int by_start(const void *first, const void *second)
{
    const differing_span *a = first, *b = second;
    int order = compare_instants((instant){a->part, a->from_ms}, (instant){b->part, b->from_ms});
    return order ? order : ORDER(a->order, b->order);
}

static int largest_first(const void *first, const void *second)
{
    const cause_total *a = first, *b = second;
    return a->steps != b->steps ? ORDER(b->steps, a->steps) : strcmp(a->cause, b->cause);
}

void total_causes(comparison *found)
{
    EACH (cause_total, total, found->causes)
        total->steps = 0;
    found->causes.count = 0;
    names causes = {0};
    EACH (const differing_span, span, found->spans) {
        size_t number = names_add(&causes, span->cause);
        cause_total *total = &AT(found->causes, number);
        *total = (cause_total){span->cause, total->steps + span->steps};
    }
    names_free(&causes);
    sort(found->causes.items, found->causes.count, sizeof(cause_total), largest_first);
}

/* A cause joins its settings with plus signs. */
static bool cause_names(const char *cause, const char *setting)
{
    size_t length = strlen(setting);
    for (const char *at = cause; cause && (at = strstr(at, setting)); at++) {
        if ((at == cause || at[-1] == '+') && (!at[length] || at[length] == '+'))
            return true;
    }
    return false;
}

void comparison_finish(comparison *found)
{
    size_t kept = 0;
    EACH (compared_observer, observer, found->observers) {
        bool is_in_both =
            observer->overlaps || (observer->is_in[SIDE_A] && observer->is_in[SIDE_B]);
        settle_unpaired(found, observer,
                        observer->steps ? GAP_AFTER
                        : is_in_both    ? GAP_BETWEEN
                                        : GAP_OBSERVER);
        if (observer->name)
            found->observers.items[kept++] = *observer;
    }
    found->observers.count = kept;
    sort(found->spans.items, found->spans.count, sizeof(differing_span), by_start);
    total_causes(found);
    EACH (differing_setting, setting, found->settings) {
        EACH (const cause_total, total, found->causes)
            setting->is_a_cause |= cause_names(total->cause, setting->name);
    }
}

bool observers_overlap(const comparison *found)
{
    bool overlap = false;
    EACH (const compared_observer, observer, found->observers)
        overlap |= observer->overlaps;
    return overlap;
}

bool step_counts_differ(const comparison *found)
{
    const compared_side *a = &found->sides[SIDE_A], *b = &found->sides[SIDE_B];
    return a->steps != b->steps && !a->counts_too_many && !b->counts_too_many;
}

bool comparison_is_complete(const comparison *found)
{
    bool complete = !step_counts_differ(found);
    for (int side = 0; side < SIDES; side++) {
        complete &= !found->sides[side].is_truncated && !found->sides[side].uncompared_picks;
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
    EACH (compared_agent, agent, found->agents) {
        free(agent->picks[SIDE_A].items);
        free(agent->picks[SIDE_B].items);
    }
    free(found->agents.items);
    free(found->spans.items);
    free(found->causes.items);
    free(found->settings.items);
    free(found->observers.items);
    names_free(&found->pool);
    names_free(&found->setting_names);
    *found = (comparison){0};
}
