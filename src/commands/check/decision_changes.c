/* Judges a replay against its golden file by their changes alone, which every detail has. */
#include "commands/check/private.h"
#include "tool/words/words.h"

#include <stdlib.h>

/* An observer with its targets, or an agent with its picks. */
typedef struct decider {
    const char *name;
    bool is_agent, has_parted;
    target_track tracks[SIDES];
    int64_t latest_ms, parted_ms;
    uint64_t differing_ms; /* up to the latest */
    const char *parted_to[SIDES];
} decider;

static const char *held_by(const decider *own, int side)
{
    const target_track *track = &own->tracks[side];
    return track->count ? track->items[track->count - 1].target : NULL;
}

static bool differs(const decider *own)
{
    return !same_text(held_by(own, SIDE_A), held_by(own, SIDE_B));
}

static uint64_t differing_until(const decider *own, int64_t time_ms)
{
    return own->differing_ms + (differs(own) ? ie_elapsed(own->latest_ms, time_ms) : 0);
}

void decision_changes_add(decision_changes *changes, const record_pair *pair)
{
    bool is_pick = note_of(pair->either, NOTE_BEST);
    if (!is_pick && pair->either->type != RECORD_STEP)
        return;
    if (!changes->deciders.count || pair->when.ms > changes->last_ms)
        changes->last_ms = pair->when.ms;
    decider *own = &AT(changes->deciders, pair->subject);
    const char *name = record_subject(pair->either);
    own->name = name ? name : "";
    own->is_agent = is_pick;
    own->differing_ms = differing_until(own, pair->when.ms);
    own->latest_ms = pair->when.ms;
    for (int side = 0; side < SIDES; side++) {
        const record *record = pair->records[side];
        if (!record)
            continue;
        const char *target = is_pick ? record->note->point : target_after(record->step);
        /* A reset or a memory can give another target with no change at all. */
        if (is_pick || step_is_change(record->step) || !same_text(held_by(own, side), target))
            APPEND(own->tracks[side]) = (target_change){pair->when.ms, target};
    }
    if (own->has_parted || !differs(own))
        return;
    own->has_parted = true;
    own->parted_ms = pair->when.ms;
    own->parted_to[SIDE_A] = held_by(own, SIDE_A);
    own->parted_to[SIDE_B] = held_by(own, SIDE_B);
}

static decision_change change_of(const target_track *a, const target_track *b)
{
    decision_change change = SAME_DECISIONS;
    if (a->count != b->count)
        return NEW_SEQUENCE;
    for (size_t i = 0; i < a->count; i++) {
        if (!same_text(a->items[i].target, b->items[i].target))
            return NEW_SEQUENCE;
        if (a->items[i].time_ms != b->items[i].time_ms)
            change = MOVED_IN_TIME;
    }
    return change;
}

static bool parts_before(const decider *a, const decider *b)
{
    if (a->parted_ms != b->parted_ms)
        return a->parted_ms < b->parted_ms;
    return same_text(a->name, b->name) ? b->is_agent : strcmp(a->name, b->name) < 0;
}

void describe_decision_changes(const decision_changes *changes, result *result)
{
    const decider *first = NULL;
    size_t before = 0, after = 0;
    EACH (const decider, own, changes->deciders) {
        decision_change change = change_of(&own->tracks[SIDE_A], &own->tracks[SIDE_B]);
        result->decisions = change > result->decisions ? change : result->decisions;
        result->seconds += (double)differing_until(own, changes->last_ms) / 1000;
        before += own->tracks[SIDE_A].count;
        after += own->tracks[SIDE_B].count;
        if (own->has_parted && (!first || parts_before(own, first)))
            first = own;
    }
    result->has_changed = true;
    set_result(result, FAILED,
               WORD_AT(result->decisions, "no decision changed, only numbers or other details",
                       "decisions changed: the same targets, at other times",
                       "decisions changed: a new sequence of targets"));
    if (first) {
        text_print(&result->parting, "at %s s, %s's %s was %s, and is now %s",
                   as_seconds(first->parted_ms).text, first->name,
                   first->is_agent ? "pick" : "target", or_nobody(first->parted_to[SIDE_A]),
                   or_nobody(first->parted_to[SIDE_B]));
        text_print(&result->details, "decision: %s\n", text_string(&result->parting));
    }
    if (result->decisions != SAME_DECISIONS)
        text_print(&result->details,
                   "in all:   %s s of differing target; %zu change%s before, %zu now\n",
                   as_rounded(result->seconds, 3).text, before, plural(before), after);
}

void decision_changes_free(decision_changes *changes)
{
    EACH (decider, own, changes->deciders) {
        free(own->tracks[SIDE_A].items);
        free(own->tracks[SIDE_B].items);
    }
    free(changes->deciders.items);
}
