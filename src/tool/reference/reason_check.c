#include "tool/reference/reference.h"

bool reason_follows_from_values(const step *step)
{
    const ie_decision *decision = &step->decision;
    const ie_trace *trace = &step->trace;
    situation now = {
        .current = {trace->current_eligible ? decision->previous : 0, .score = trace->current_score,
                    .priority = trace->current_priority},
        .challenger = {trace->challenger, .score = trace->challenger_score,
                       .priority = trace->challenger_priority},
        .has_target = decision->previous != 0,
        .current_leads = trace->leader == decision->previous,
        .stared_too_long = decision->reason == IE_STARE_LIMIT,
        .lost = decision->lost,
        .dwell_left_ms = trace->dwell_left_ms,
    };
    ruling ruled = ruling_by_the_rules(&step->profile->prepared.profile, &now);
    return ruled.reason == decision->reason &&
           (ruled.selected ? ruled.selected->id : 0) == decision->selected;
}
