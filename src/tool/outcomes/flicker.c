#include "tool/outcomes/outcomes.h"

#include <float.h>

bool is_drawn_by_event(const ie_decision *decision)
{
    return decision->score > 0 && decision->score - decision->raw >= decision->score / 10;
}

return_kind flicker_step(flicker_watch *watch, const step *step, int64_t within_ms)
{
    if (step->origin != IE_MEMORY_CONTINUED)
        *watch = (flicker_watch){0};
    if (!step_is_change(step))
        return NO_RETURN;
    const ie_decision *decision = &step->decision;
    uint64_t away_ms = (uint64_t)step->inputs.now_ms - (uint64_t)watch->left_ms;
    bool returned = watch->left && away_ms <= (uint64_t)within_ms &&
                    same_one(watch->left, watch->left_id, step->named.target, decision->selected);
    /* Novelty fades, so as much as before is a new event. None excuses an instant return. */
    float novelty = decision->score - decision->raw;
    bool for_event =
        is_drawn_by_event(decision) &&
        (!returned || (away_ms >= GLANCE_MS && novelty + FLT_EPSILON >= watch->left_novelty));
    /* Looking away and back is what events and max_stare are for. */
    bool rests = decision->reason == IE_STARE_LIMIT;
    bool intended = watch->left_for_event || for_event || rests;
    *watch = (flicker_watch){.left = rests ? NULL : step->named.previous,
                             .left_id = decision->previous,
                             .left_ms = step->inputs.now_ms,
                             .left_for_event = for_event,
                             .novelty = novelty,
                             .left_novelty = watch->novelty};
    return !returned ? NO_RETURN : intended ? INTENDED_RETURN : FLICKER;
}
