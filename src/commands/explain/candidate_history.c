#include "commands/explain/candidate_history.h"

#include <stdlib.h>

static double standing_of(const step *step, size_t place)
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
            (best == NOT_FOUND || standing_of(step, i) > standing_of(step, best)))
            best = i;
    }
    uint64_t id;
    return best == NOT_FOUND && parse_unsigned(typed, &id) ? step_find_id(step, id) : best;
}

static chapter chapter_of(const step *step, const char *candidate)
{
    const ie_decision *decision = &step->decision;
    size_t place = find_candidate(step, candidate);
    int64_t now_ms = step->inputs.now_ms;
    chapter made = {.holder = step->named.target,
                    .decision = decision->kind,
                    .reason = decision->reason,
                    .from_ms = now_ms,
                    .to_ms = now_ms};
    if (same_text(step->named.target, candidate) ||
        (place != NOT_FOUND && standing_of(step, place) > 1)) {
        made.lot = decision->reason == IE_LOST_GRACE ? LOT_ON_GRACE : LOT_TARGET;
        made.holder = NULL;
        made.best = (peak){step->profile && made.lot == LOT_TARGET, decision->score, now_ms, 0};
    } else if (place == NOT_FOUND || !step->trace.values) {
        bool has_list = step->inputs.candidates || (step->profile && !step->inputs.count);
        made.lot = has_list ? LOT_ABSENT : LOT_NOT_TARGET;
        made.best = (peak){same_text(step->named.challenger, candidate),
                           step->trace.challenger_score, now_ms, 0};
    } else if ((made.eligibility = step->trace.values[place].eligibility) != IE_ELIGIBLE) {
        made.lot = LOT_INELIGIBLE;
        made.hidden =
            made.eligibility == IE_NOT_PERCEIVED ? ie_entry_of(step->hidden, place) : NULL;
    } else {
        float score = step->trace.values[place].score,
              acquire = step->profile->prepared.profile.acquire;
        bool qualifies = score >= acquire;
        made.best = (peak){true, score, now_ms, qualifies ? 0 : acquire};
        made.lot = qualifies ? LOT_PASSED_OVER : LOT_UNDER_ACQUIRE;
    }
    return made;
}

static bool carries_on(const chapter *last, const chapter *next)
{
    if (last->lot != next->lot || last->eligibility != next->eligibility ||
        !same_text(last->hidden, next->hidden))
        return false;
    if (next->lot == LOT_PASSED_OVER)
        return same_text(last->holder, next->holder) && last->reason == next->reason;
    return next->lot != LOT_TARGET || next->decision == IE_KEEP;
}

static void raise_peak(peak *best, peak other)
{
    if (other.known && (!best->known || other.score > best->score))
        *best = other;
}

void story_add(story *story, const step *step)
{
    if (step->status != IE_OK)
        return;
    tale *tale = &AT(story->tales, step->observer);
    chapter next = chapter_of(step, story->candidate);
    chapter *last = tale->chapters.count ? &tale->chapters.items[tale->chapters.count - 1] : NULL;
    bool was_target = last && last->lot >= LOT_TARGET, is_target = next.lot >= LOT_TARGET;
    tale->observer = step->observer_name;
    tale->looks += is_target && (!was_target || next.decision != IE_KEEP);
    if (was_target && last->to_ms < next.from_ms)
        tale->watched_ms += ie_elapsed(last->to_ms, next.from_ms);
    raise_peak(&tale->best, next.best);
    if (!is_target && !tale->looks)
        raise_peak(&tale->best_miss, next.best);
    bool goes_on = last && carries_on(last, &next);
    /* In a trace of changes, each lasts until the next. */
    if (goes_on || (last && !step->profile))
        last->to_ms = next.to_ms;
    if (goes_on)
        raise_peak(&last->best, next.best);
    else
        APPEND(tale->chapters) = next;
}

void story_finish(story *story)
{
    size_t kept = 0;
    EACH (const tale, tale, story->tales) {
        if (tale->observer)
            story->tales.items[kept++] = *tale;
    }
    story->tales.count = kept;
}

void story_free(story *story)
{
    EACH (tale, tale, story->tales)
        free(tale->chapters.items);
    free(story->tales.items);
}
