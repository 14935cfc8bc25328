/* A host passes a candidate's latest event at every step; a scenario says when each one comes. */
#include "commands/export/scenario_model.h"

static bool same_event(const cue *a, const cue *b)
{
    return (a->strength == 0 || a->happened_ms == b->happened_ms) &&
           same_number(a->strength, b->strength) &&
           same_number(a->directionality, b->directionality);
}

/* An event goes at its own time, unless a step since then went without it. */
static cue cue_for(const stint *own, const state *now, bool first)
{
    const ie_candidate *c = &now->candidate;
    const turn *turn = &own->turns.items[now->turn];
    cue made = {turn->ms, c->event_time_ms, c->event_strength,
                .directionality = c->event_directionality};
    if (made.strength == 0) {
        made.happened_ms = made.at_ms;
        if (made.directionality >= 0 && made.directionality <= 1)
            made.directionality = 1;
    }
    if (made.happened_ms <= turn->ms && (first || made.happened_ms > turn[-1].ms))
        made.at_ms = made.happened_ms;
    return made;
}

static void add_history(screenplay *play, const stint *own, const thing *thing)
{
    const history *seen = history_of(own, (size_t)(thing - play->excerpt->things.items));
    cue latest = {.directionality = 1};
    EACH (const state, now, seen->states) {
        cue next = now->present ? cue_for(own, now, now == seen->states.items) : latest;
        if (same_event(&next, &latest))
            continue;
        next.thing = thing;
        next.only = own;
        APPEND(play->cues) = latest = next;
    }
}

static void add_events(screenplay *play, const thing *thing)
{
    size_t first = play->cues.count, each = 0;
    bool alike = true;
    EACH (const size_t, number, thing->stints) {
        size_t start = play->cues.count;
        add_history(play, &play->excerpt->stints.items[*number], thing);
        each = number == thing->stints.items ? play->cues.count - start : each;
        alike &= play->cues.count - start == each;
        for (size_t i = 0; alike && i < each; i++) {
            const cue *a = &play->cues.items[first + i], *b = &play->cues.items[start + i];
            alike = a->at_ms == b->at_ms && same_event(a, b);
        }
    }
    if (!alike)
        return;
    play->cues.count = first + each;
    for (size_t i = first; i < play->cues.count; i++)
        play->cues.items[i].only = NULL;
}

static int by_time(const void *a, const void *b)
{
    const cue *first = a, *second = b;
    return first->at_ms != second->at_ms ? ORDER(first->at_ms, second->at_ms)
                                         : ORDER(first->order, second->order);
}

void add_cues(screenplay *play)
{
    EACH (const stint, own, play->excerpt->stints) {
        EACH (const turn, turn, own->turns) {
            if (turn->reset)
                APPEND(play->cues) =
                    (cue){.at_ms = turn->ms, .only = play->roles.count > 1 ? own : NULL};
        }
    }
    EACH (const thing, thing, play->excerpt->things)
        add_events(play, thing);
    for (size_t i = 0; i < play->cues.count; i++)
        play->cues.items[i].order = i;
    sort(play->cues.items, play->cues.count, sizeof(cue), by_time);
}
