#include "commands/explain/internal.h"

#include <stdlib.h>

static double rank_of(const step *step, size_t place)
{
    uint64_t id = step->inputs.candidates[place].id;
    if (id && id == step->decision.selected)
        return 2;
    const ie_values *values = step->trace.values;
    return values && values[place].eligibility == IE_ELIGIBLE ? values[place].score : -1;
}

size_t find_candidate(const step *step, const char *typed)
{
    size_t best = NOT_FOUND;
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        if (same_text(step->names[i], typed) &&
            (best == NOT_FOUND || rank_of(step, i) > rank_of(step, best)))
            best = i;
    }
    uint64_t id;
    return best == NOT_FOUND && parse_unsigned(typed, &id) ? step_find_id(step, id) : best;
}

static history_span span_of(const step *step, const char *candidate)
{
    const ie_decision *decision = &step->decision;
    size_t place = find_candidate(step, candidate);
    int64_t now_ms = step->inputs.now_ms;
    history_span made = {.holder = step->named.target,
                         .decision = decision->kind,
                         .reason = decision->reason,
                         .part = step->part,
                         .from_ms = now_ms,
                         .to_ms = now_ms,
                         .best = {.time_ms = now_ms, .part = step->part}};
    if (same_text(step->named.target, candidate) ||
        (place != NOT_FOUND && rank_of(step, place) > 1)) {
        made.state = decision->reason == IE_LOST_GRACE ? SPAN_ON_GRACE : SPAN_TARGET;
        made.holder = NULL;
        made.best.known = step->profile && made.state == SPAN_TARGET;
        made.best.score = decision->score;
    } else if (place == NOT_FOUND || !step->trace.values) {
        bool has_list = step->inputs.candidates || (step->profile && !step->inputs.count);
        made.state = has_list ? SPAN_ABSENT : SPAN_NOT_TARGET;
        made.best.known = same_text(step->named.challenger, candidate);
        made.best.score = step->trace.challenger_score;
    } else if ((made.eligibility = step->trace.values[place].eligibility) != IE_ELIGIBLE) {
        made.state = SPAN_INELIGIBLE;
        made.hidden =
            made.eligibility == IE_NOT_PERCEIVED ? ie_entry_of(step->hidden, place) : NULL;
    } else {
        float score = step->trace.values[place].score,
              acquire = step->profile->prepared.profile.acquire;
        bool qualifies = score >= acquire;
        made.best = (best_score){
            true, score, now_ms, qualifies ? 0 : acquire, step->part, is_unasked(step, place)};
        made.state = made.best.is_a_bound ? SPAN_UNASKED
                     : qualifies          ? SPAN_PASSED_OVER
                                          : SPAN_UNDER_ACQUIRE;
    }
    return made;
}

static bool carries_on(const history_span *last, const history_span *next)
{
    if (last->state != next->state || last->eligibility != next->eligibility ||
        !same_text(last->hidden, next->hidden))
        return false;
    if (next->state == SPAN_PASSED_OVER)
        return same_text(last->holder, next->holder) && last->reason == next->reason;
    return next->state != SPAN_TARGET || next->decision == IE_KEEP;
}

static void keep_higher(best_score *best, best_score other)
{
    if (other.known && (!best->known || other.score > best->score))
        *best = other;
}

static history_span *last_span(const observer_history *own)
{
    return own->spans.count ? &own->spans.items[own->spans.count - 1] : NULL;
}

static void add_leave(observer_history *own, int64_t time_ms)
{
    history_span *last = last_span(own);
    if (!last || last->state == SPAN_AWAY)
        return;
    time_ms = time_ms > last->to_ms ? time_ms : last->to_ms;
    if (last->state >= SPAN_TARGET)
        own->watched_ms += ie_elapsed(last->to_ms, time_ms);
    history_span away = {SPAN_AWAY, .part = last->part, .from_ms = time_ms, .to_ms = time_ms};
    APPEND(own->spans) = away;
}

static void add_step(candidate_history *history, const step *step)
{
    observer_history *own = &AT(history->observers, step->observer);
    history_span next = span_of(step, history->candidate);
    history_span *last = last_span(own);
    last = last && last->part == next.part ? last : NULL;
    bool was_target = last && last->state >= SPAN_TARGET, is_target = next.state >= SPAN_TARGET;
    own->observer = step->observer_name;
    own->looks += is_target && (!was_target || next.decision != IE_KEEP);
    if (was_target && last->to_ms < next.from_ms)
        own->watched_ms += ie_elapsed(last->to_ms, next.from_ms);
    keep_higher(&own->best, next.best);
    if (!is_target && !own->looks)
        keep_higher(&own->best_miss, next.best);
    bool goes_on = last && carries_on(last, &next);
    /* In a trace of changes, each lasts until the next. */
    if (goes_on || (last && (!step->profile || last->state == SPAN_AWAY)))
        last->to_ms = next.to_ms;
    if (goes_on)
        keep_higher(&last->best, next.best);
    else
        APPEND(own->spans) = next;
}

void history_add(candidate_history *history, const record *record)
{
    if (record->type == RECORD_STEP && record->step->status == IE_OK)
        add_step(history, record->step);
    const note *leave = note_of(record, NOTE_LEAVE);
    size_t who = leave ? names_find(history->observer_names, leave->observer) : NOT_FOUND;
    if (leave && who < history->observers.count)
        add_leave(&history->observers.items[who], leave->time_ms);
}

void history_finish(candidate_history *history)
{
    size_t kept = 0;
    EACH (const observer_history, own, history->observers) {
        if (own->observer)
            history->observers.items[kept++] = *own;
    }
    history->observers.count = kept;
}

void history_free(candidate_history *history)
{
    EACH (observer_history, own, history->observers)
        free(own->spans.items);
    free(history->observers.items);
}
