#include "tool/outcomes/outcomes.h"

#include <stdlib.h>

/* The number of someone that the step names, or NOT_FOUND if the name is NULL. */
static size_t number_of(timeline *timeline, const char *name, uint64_t id)
{
    return name ? labels_number(&timeline->labels, name, timeline->has_ids ? id : 0) : NOT_FOUND;
}

static const char *label_of(const timeline *timeline, size_t who)
{
    return who == NOT_FOUND ? NULL : timeline->labels.labels.items[who];
}

static void close_episode(timeline *timeline, episode *open)
{
    open->to_ms = timeline->last_ms;
    if (open->name)
        APPEND(timeline->episodes) = *open;
    open->name = NULL;
}

/* Goes on with the open episode of that kind if it has this name, or else begins another. */
static episode *carry_on(timeline *timeline, episode_kind kind, const char *name, size_t who)
{
    episode *open = &timeline->open[kind];
    if (open->name == name)
        return NULL;
    close_episode(timeline, open);
    *open = (episode){kind, name, who, .from_ms = timeline->last_ms};
    return open;
}

static void add_score(timeline *timeline, const char *name, uint64_t id, float score)
{
    if (name)
        APPEND(timeline->scores) = (candidate_score){number_of(timeline, name, id), score, true};
}

static void list_scores(timeline *timeline, const step *step)
{
    const ie_trace *trace = &step->trace;
    if (!trace->values || !step->inputs.candidates) {
        if (trace->current_eligible && !step->decision.lost)
            add_score(timeline, step->named.previous, step->decision.previous,
                      trace->current_score);
        add_score(timeline, step->named.challenger, trace->challenger, trace->challenger_score);
        return;
    }
    for (size_t i = 0; i < step->inputs.count; i++) {
        size_t who =
            labels_number_at(&timeline->labels, i, step->names[i], step->inputs.candidates[i].id);
        APPEND(timeline->scores) = (candidate_score){who, trace->values[i].score,
                                                     trace->values[i].eligibility == IE_ELIGIBLE};
    }
}

static void follow_target(timeline *timeline, const step *step)
{
    const ie_decision *decision = &step->decision;
    size_t who = timeline->target = number_of(timeline, step->named.target, decision->selected);
    const char *label = label_of(timeline, who);
    carry_on(timeline, EPISODE_LOST, decision->reason == IE_LOST_GRACE ? label : NULL, who);
    episode *held = &timeline->open[EPISODE_TARGET];
    held->ended = decision->kind == IE_SWITCH || decision->kind == IE_CLEAR;
    held->end_reason = decision->reason;
    if (step_is_change(step))
        close_episode(timeline, held);
    if (!carry_on(timeline, EPISODE_TARGET, label, who))
        return;
    held->amount = decision->score;
    held->decision = decision->kind;
    held->reason = decision->reason;
    held->priority =
        decision->kind == IE_KEEP ? step->trace.current_priority : step->trace.challenger_priority;
}

/* A rest counts from the step that looks away, though that step still scored the candidate. */
static bool is_resting(const step *step, size_t place)
{
    return step->trace.values[place].eligibility == IE_RESTING ||
           (step->decision.reason == IE_STARE_LIMIT &&
            step->inputs.candidates[place].id == step->decision.previous);
}

static void note_rest(timeline *timeline, size_t who)
{
    EACH (episode, rest, timeline->rests) {
        if (rest->who == who) {
            rest->ended = false;
            return;
        }
    }
    APPEND(timeline->rests) =
        (episode){EPISODE_REST, label_of(timeline, who), who, .from_ms = timeline->last_ms};
}

static void note_event(timeline *timeline, size_t who, const ie_candidate *candidate)
{
    int64_t at_ms = candidate->event_time_ms;
    last_event *last = &AT(timeline->last_events, who);
    if (at_ms < timeline->first_ms || at_ms > timeline->last_ms ||
        (last->has_event && last->event_ms == at_ms))
        return;
    *last = (last_event){true, at_ms};
    APPEND(timeline->episodes) = (episode){EPISODE_EVENT, label_of(timeline, who),
                                           who,           at_ms,
                                           at_ms,         .amount = candidate->event_strength};
}

static void follow_candidates(timeline *timeline, const step *step)
{
    EACH (episode, rest, timeline->rests)
        rest->ended = true;
    for (size_t i = 0; step->trace.values && step->inputs.candidates && i < step->inputs.count;
         i++) {
        const ie_candidate *candidate = &step->inputs.candidates[i];
        if (is_resting(step, i))
            note_rest(timeline, timeline->scores.items[i].who);
        if (candidate->event_strength > 0 && candidate->event_strength <= 1)
            note_event(timeline, timeline->scores.items[i].who, candidate);
    }
    size_t kept = 0;
    EACH (episode, rest, timeline->rests) {
        if (rest->ended)
            close_episode(timeline, rest);
        else
            timeline->rests.items[kept++] = *rest;
    }
    timeline->rests.count = kept;
}

static void advance(timeline *timeline, int64_t now_ms)
{
    if (!timeline->open[EPISODE_AWAY].name)
        timeline->present_ms += ie_elapsed(timeline->last_ms, now_ms);
    timeline->last_ms = now_ms;
}

bool timeline_add(timeline *timeline, const step *step)
{
    int64_t now_ms = step->inputs.now_ms;
    if (timeline->steps > 0 && now_ms < timeline->last_ms) {
        timeline->steps_back++;
        return false;
    }
    if (timeline->steps++ == 0) {
        timeline->first_ms = timeline->last_ms = now_ms;
        timeline->target = NOT_FOUND;
    }
    advance(timeline, now_ms);
    close_episode(timeline, &timeline->open[EPISODE_AWAY]);
    timeline->has_ids |= step->inputs.candidates != NULL;
    timeline->scores.count = 0;
    bool failed = step->status != IE_OK;
    carry_on(timeline, EPISODE_CONTEXT, names_keep(&timeline->words, step->context), NOT_FOUND);
    carry_on(timeline, EPISODE_FAILURE, failed ? ie_status_name(step->status) : NULL, NOT_FOUND);
    if (failed)
        return true;
    timeline->decisions[step->decision.kind]++;
    list_scores(timeline, step);
    follow_target(timeline, step);
    follow_candidates(timeline, step);
    return true;
}

void timeline_leave(timeline *timeline, int64_t time_ms)
{
    if (timeline->steps == 0 || timeline->open[EPISODE_AWAY].name)
        return;
    advance(timeline, time_ms > timeline->last_ms ? time_ms : timeline->last_ms);
    timeline_end(timeline);
    timeline->target = NOT_FOUND;
    timeline->scores.count = 0;
    carry_on(timeline, EPISODE_AWAY, "away", NOT_FOUND);
}

void timeline_end(timeline *timeline)
{
    timeline->open[EPISODE_AWAY].name = NULL;
    timeline->open[EPISODE_TARGET].ended = false;
    for (size_t i = 0; i < COUNT_OF(timeline->open); i++)
        close_episode(timeline, &timeline->open[i]);
    EACH (episode, rest, timeline->rests)
        close_episode(timeline, rest);
    timeline->rests.count = 0;
}

void timeline_free(timeline *timeline)
{
    labels_free(&timeline->labels);
    free(timeline->episodes.items);
    free(timeline->scores.items);
    free(timeline->rests.items);
    free(timeline->last_events.items);
    names_free(&timeline->words);
}
