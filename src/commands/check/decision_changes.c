#include "commands/check/check.h"

#include <stdlib.h>

static void add(change_list *list, const char *observer, const char *target, bool is_pick)
{
    change added = {names_keep(list->pool, observer), names_keep(list->pool, target), is_pick,
                    list->last_ms, list->count};
    APPEND(*list) = added;
}

void change_list_add(change_list *list, const record *record)
{
    if (record->type == RECORD_STEP) {
        const step *step = record->step;
        list->last_ms = step->inputs.now_ms;
        const char **held = &AT(list->held, step->observer);
        /* A reset or a memory can give another target with no change at all. */
        if (!step_is_change(step) && same_text(*held, target_after(step)))
            return;
        add(list, step->observer_name, target_after(step), false);
        *held = list->items[list->count - 1].target;
    } else if (record->type == RECORD_NOTE && type_is(record->note, "best")) {
        fields *pick = record->note;
        const char *agent = field_text(pick, optional(pick, "agent"));
        list->last_ms = field_integer(pick, optional(pick, "t_ms"));
        add(list, agent ? agent : "", field_text(pick, optional(pick, "point")), true);
    }
}

void change_list_free(change_list *list)
{
    free(list->items);
    free(list->held.items);
}

static int by_owner(const change *a, const change *b)
{
    return a->observer != b->observer ? strcmp(a->observer, b->observer)
                                      : ORDER(a->is_pick, b->is_pick);
}

static int by_owner_then_place(const void *a, const void *b)
{
    const change *first = a, *second = b;
    int order = by_owner(first, second);
    return order ? order : ORDER(first->place, second->place);
}

/* One observer's changes, or one agent's picks, on one side. */
typedef struct stretch {
    const change *at, *end;
} stretch;

static stretch take_stretch(const change_list *list, size_t *done, const change *owner)
{
    size_t first = *done;
    while (*done < list->count && by_owner(&list->items[*done], owner) == 0)
        ++*done;
    return first == *done ? (stretch){0} : (stretch){list->items + first, list->items + *done};
}

static drift_kind kind_of_drift(stretch a, stretch b)
{
    drift_kind kind = SAME_DECISIONS;
    for (; a.at != a.end && b.at != b.end && a.at->target == b.at->target; a.at++, b.at++)
        kind = a.at->time_ms != b.at->time_ms ? MOVED_IN_TIME : kind;
    return a.at != a.end || b.at != b.end ? NEW_SEQUENCE : kind;
}

static int64_t next_time(const stretch sides[2], int64_t end_ms)
{
    for (size_t i = 0; i < 2; i++) {
        if (sides[i].at != sides[i].end && sides[i].at->time_ms < end_ms)
            end_ms = sides[i].at->time_ms;
    }
    return end_ms;
}

static void follow_both(drift *drift, stretch sides[2], const change *owner, int64_t end_ms)
{
    const char *targets[2] = {NULL, NULL};
    while (sides[0].at != sides[0].end || sides[1].at != sides[1].end) {
        int64_t now_ms = next_time(sides, INT64_MAX);
        for (size_t i = 0; i < 2; i++) {
            for (; sides[i].at != sides[i].end && sides[i].at->time_ms <= now_ms; sides[i].at++)
                targets[i] = sides[i].at->target;
        }
        if (targets[0] == targets[1])
            continue;
        int64_t until_ms = next_time(sides, end_ms);
        drift->seconds += until_ms > now_ms ? (double)ie_elapsed(now_ms, until_ms) / 1000 : 0;
        if (!drift->observer || now_ms < drift->time_ms) {
            drift->time_ms = now_ms;
            drift->observer = owner->observer;
            drift->is_pick = owner->is_pick;
            memcpy(drift->targets, targets, sizeof targets);
        }
    }
}

drift measure_drift(change_list *before, change_list *after)
{
    drift result = {.changes = {before->count, after->count}};
    sort(before->items, before->count, sizeof(change), by_owner_then_place);
    sort(after->items, after->count, sizeof(change), by_owner_then_place);
    for (size_t a = 0, b = 0; a < before->count || b < after->count;) {
        bool before_is_next =
            b == after->count ||
            (a < before->count && by_owner(&before->items[a], &after->items[b]) <= 0);
        const change *owner = before_is_next ? &before->items[a] : &after->items[b];
        stretch sides[2] = {take_stretch(before, &a, owner), take_stretch(after, &b, owner)};
        drift_kind kind = kind_of_drift(sides[0], sides[1]);
        result.kind = kind > result.kind ? kind : result.kind;
        follow_both(&result, sides, owner,
                    before->last_ms > after->last_ms ? before->last_ms : after->last_ms);
    }
    return result;
}
