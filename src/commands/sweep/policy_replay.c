/*
 * Most steps change nothing, so whole stretches are passed over. The policy is asked about the
 * worst that a stretch could hold: the target at its weakest, against its rivals at their
 * strongest, at the latest time. If it would stand even that, it stands every step. If not, each
 * half is tried in turn. The rules themselves are only ever applied by ie_decide().
 */
#include "commands/sweep/policy_replay.h"

#include <float.h>
#include <stdlib.h>

static const entrant *const *entrants_of(const playback *playback, const shot *shot)
{
    return shot->count ? playback->tape->entries.items + shot->first_entry : NULL;
}

static void end_rests(playback *playback, const shot *shot)
{
    ie_memory *memory = &playback->own->memory;
    const entrant *const *entrants = entrants_of(playback, shot);
    playback->candidates.count = 0;
    for (size_t i = 0; i < shot->count; i++) {
        if (ie_is_resting(memory, entrants[i]->candidate.id))
            APPEND(playback->candidates) = entrants[i]->candidate;
    }
    ie_rests_end(&playback->prepared->profile, playback->candidates.items,
                 playback->candidates.count, shot->now_ms, memory);
}

static void set_values(ie_values *values, const mark *given, bool rests)
{
    static const mark resting = {.eligibility = IE_RESTING};
    const mark *own = rests && given->eligibility == IE_ELIGIBLE ? &resting : given;
    values->raw = own->raw;
    values->score = own->score;
    values->eligibility = own->eligibility;
}

static void show_scores(playback *playback, const shot *shot)
{
    step *step = &playback->step;
    const entrant *const *entrants = entrants_of(playback, shot);
    step->inputs.candidates = RESERVE(playback->candidates, shot->count);
    step->names = RESERVE(playback->names, shot->count);
    step->trace.values = RESERVE(playback->values, shot->count);
    step->inputs.count = shot->count;
    for (size_t i = 0; i < shot->count; i++) {
        playback->candidates.items[i] = entrants[i]->candidate;
        playback->names.items[i] = entrants[i]->name;
        set_values(&playback->values.items[i],
                   &playback->scores->marks.items[shot->first_entry + i],
                   ie_is_resting(&playback->own->memory, entrants[i]->candidate.id));
    }
}

static void decide(playback *playback, const shot *shot, const envelope *bounds)
{
    const ie_profile *profile = &playback->prepared->profile;
    const entrant *const *entrants = entrants_of(playback, shot);
    const mark *marks = playback->scores->marks.items + shot->first_entry;
    ie_memory *memory = &playback->own->memory;
    ie_decision *decision = &playback->step.decision;
    if (memory->resting[0].id)
        end_rests(playback, shot);
    if (playback->stint->shows_scores)
        show_scores(playback, shot);
    /* Only rest or priority can make a challenger of one that is not among the top two. */
    float least = memory->resting[0].id || bounds->others_priority ? 0 : bounds->others_most;
    ie_standing standing = {0};
    const char *challenger = NULL;
    for (size_t i = 0; i < shot->count; i++) {
        const ie_candidate *candidate = &entrants[i]->candidate;
        if (marks[i].score < least && candidate->id != memory->target)
            continue;
        set_values(&playback->entered, &marks[i], ie_is_resting(memory, candidate->id));
        ie_standing_enter(&standing, profile, memory->target, candidate, &playback->entered);
        challenger = standing.challenger.id == candidate->id ? entrants[i]->name : challenger;
    }
    ie_decide(profile, &standing, shot->now_ms, memory, decision, NULL);
    if (decision->kind != IE_KEEP)
        playback->own->target = decision->selected ? challenger : NULL;
}

/* A lone shot may be one whose reason or scores an expectation tests. */
static bool may_skip(const playback *playback)
{
    return playback->own->has_worked && playback->stint->count > 1;
}

/* The step stands for `count` shots, which end with `last`. */
static void report(playback *playback, step *step, const shot *last, size_t count)
{
    step->observer = playback->stint->observer;
    step->inputs.now_ms = last->now_ms;
    meter_steps(playback->meter, step, count);
    step->inputs.now_ms = (last - (count - 1))->now_ms; /* a verdict tells of the first miss */
    if (playback->judge)
        judge_steps(playback->judge, step, count);
}

/* Reports the calm shots so far, which end just before this one. */
static void end_calm(playback *playback, const shot *end, uint64_t target, const char *name)
{
    step *calm = &playback->calm;
    if (!playback->calm_count)
        return;
    calm->decision.kind = target ? IE_KEEP : IE_NONE;
    calm->decision.selected = calm->decision.previous = target;
    calm->named.target = calm->named.previous = name;
    report(playback, calm, end - 1, playback->calm_count);
    playback->calm_count = 0;
}

static void take_step(playback *playback, const shot *shot, const envelope *bounds)
{
    step *step = &playback->step;
    mind *own = playback->own;
    uint64_t target = own->memory.target;
    step->named.previous = own->target;
    step->trace.values = NULL;
    step->status =
        playback->stint->overflowed
            ? IE_INSUFFICIENT_CAPACITY
            : ie_validate_step(playback->prepared, &shot->observer, &own->memory, shot->now_ms);
    if (step->status == IE_OK)
        decide(playback, shot, bounds);
    else
        step->decision = (ie_decision){0};
    if (may_skip(playback) && step->status == IE_OK && own->memory.target == target) {
        playback->calm_count++;
        return;
    }
    end_calm(playback, shot, target, step->named.previous);
    step->named.target = step->status == IE_OK ? own->target : NULL;
    report(playback, step, shot, 1);
    step->origin = IE_MEMORY_CONTINUED;
    own->has_worked = step->status == IE_OK;
}

/* The target, if there is one, must be the leader. */
static void decide_at_worst(playback *playback, const envelope *bounds, int64_t now_ms,
                            ie_memory *memory)
{
    ie_standing *worst = &playback->worst;
    uint64_t target = memory->target;
    worst->current_present = target != 0;
    worst->current.id = target;
    worst->current.score = target ? bounds->leader_least : 0;
    worst->current.priority = target ? bounds->leader_priority : 0;
    worst->challenger.id = target == 1 ? 2 : 1;
    worst->challenger.score = target ? bounds->others_most : bounds->leader_most;
    worst->challenger.priority = bounds->others_priority;
    ie_decide(&playback->prepared->profile, worst, now_ms, memory, &playback->step.decision, NULL);
}

/* The bounds of one shot are exact, so the last leaves the memory with the right score for grace.
 */
static void catch_up(playback *playback, const shot *end)
{
    if (playback->passed_over)
        decide_at_worst(playback, playback->passed_over, end[-1].now_ms, &playback->own->memory);
    playback->passed_over = NULL;
}

static bool is_calm(playback *playback, const envelope *bounds, const shot *first, const shot *last)
{
    const ie_memory *memory = &playback->own->memory;
    uint64_t target = memory->target;
    if (!may_skip(playback) || bounds->fails || memory->resting[0].id ||
        first->now_ms < memory->last_step_ms ||
        (target && (bounds->leader != target || first->now_ms < memory->chosen_ms)))
        return false;
    float top = bounds->leader_most;
    if (!target && (top <= playback->too_weak || top >= playback->strong_enough))
        return top <= playback->too_weak;
    ie_memory copy = *memory;
    decide_at_worst(playback, bounds, last->now_ms, &copy);
    if (!target)
        *(copy.target ? &playback->strong_enough : &playback->too_weak) = top;
    return copy.target == target;
}

static void play_shots(playback *playback, const envelope *tree, const shot *shots, size_t count)
{
    if (is_calm(playback, tree, shots, shots + count - 1)) {
        playback->calm_count += count;
        playback->passed_over = tree + tree_size(count) - 1;
    } else if (count == 1) {
        catch_up(playback, shots);
        take_step(playback, shots, tree);
    } else {
        play_shots(playback, tree + 1, shots, count / 2);
        play_shots(playback, tree + 1 + tree_size(count / 2), shots + count / 2, count - count / 2);
    }
}

void play_back(playback *playback)
{
    const tape *tape = playback->tape;
    const envelope *tree = playback->scores->envelopes.items;
    memset(RESERVE(playback->observers, tape->strands.count), 0,
           tape->strands.count * sizeof(mind));
    EACH (const stint, own, tape->stints) {
        if (own == tape->stints.items || own->profile != own[-1].profile) {
            playback->too_weak = -FLT_MAX;
            playback->strong_enough = FLT_MAX;
        }
        playback->stint = own;
        playback->prepared = &playback->profiles[own->profile];
        playback->own = &playback->observers.items[own->observer];
        playback->step.origin = own->origin;
        if (own->before)
            *playback->own = (mind){own->before->memory, own->before->target, false};
        const shot *shots = shots_of(tape, own), *end = shots + own->count;
        play_shots(playback, tree, shots, own->count);
        catch_up(playback, end);
        end_calm(playback, end, playback->own->memory.target, playback->own->target);
        tree += tree_size(own->count);
    }
}

void playback_free(playback *playback)
{
    free(playback->observers.items);
    free(playback->candidates.items);
    free(playback->names.items);
    free(playback->values.items);
}
