#include "analysis/flicker.h"

bool flicker_step(flicker_watch *watch, const step *step, int64_t within_ms)
{
    if (step->origin != IE_MEMORY_CONTINUED)
        *watch = (flicker_watch){0};
    if (!step_is_change(step))
        return false;
    const ie_decision *decision = &step->decision;
    bool returned = watch->left &&
                    same_one(watch->left, watch->left_id, step->cast.target, decision->selected) &&
                    (uint64_t)step->inputs.now_ms - (uint64_t)watch->left_ms <= (uint64_t)within_ms;
    /* Looking away and back is what max_stare is for. */
    *watch = (flicker_watch){decision->reason == IE_STARE_LIMIT ? NULL : step->cast.previous,
                             decision->previous, step->inputs.now_ms, (ie_reason)decision->reason};
    return returned;
}
