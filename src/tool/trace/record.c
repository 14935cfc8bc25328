#include "tool/trace/trace.h"

ie_memory memory_after(const step *step)
{
    const ie_decision *decision = &step->decision;
    bool kept = decision->kind == IE_KEEP, lost = kept && decision->lost;
    int64_t chosen_ms = kept ? step->before.chosen_ms : step->inputs.now_ms;
    int64_t lost_ms = step->before.lost ? step->before.lost_ms : step->inputs.now_ms;
    uint8_t priority = kept ? step->trace.current_priority : step->trace.challenger_priority;
    return (ie_memory){.target = decision->selected,
                       .chosen_ms = decision->selected ? chosen_ms : 0,
                       .last_step_ms = step->inputs.now_ms,
                       .raw = decision->raw,
                       .score = decision->score,
                       .priority = decision->selected ? priority : 0,
                       .lost = lost,
                       .lost_ms = lost ? lost_ms : 0,
                       .has_stepped = true};
}

step unwritten_step(size_t observer, const char *name, int64_t now_ms, const char *target,
                    ie_memory memory)
{
    return (step){.observer = observer,
                  .observer_name = name,
                  .inputs.now_ms = now_ms,
                  .before = memory,
                  .decision = {.selected = memory.target,
                               .previous = memory.target,
                               .kind = target ? IE_KEEP : IE_NONE,
                               .reason = REASON_UNWRITTEN},
                  .named = {.target = target, .previous = target},
                  .held = target};
}

size_t step_find_id(const step *step, uint64_t id)
{
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        if (step->inputs.candidates[i].id == id)
            return i;
    }
    return NOT_FOUND;
}

size_t step_find_name(const step *step, const char *name)
{
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        if (same_text(step->names[i], name))
            return i;
    }
    return NOT_FOUND;
}

const char *detail_word(int value)
{
    return ie_detail_name((ie_detail)value);
}

const char *status_word(int value)
{
    return ie_status_name((ie_status)value);
}

const char *kind_word(int value)
{
    return ie_kind_name((ie_kind)value);
}

const char *decision_word(int value)
{
    return ie_decision_kind_name((ie_decision_kind)value);
}

const char *reason_word(int value)
{
    return value == REASON_UNWRITTEN ? "NotRecorded" : ie_reason_name((ie_reason)value);
}

const char *eligibility_word(int value)
{
    return ie_eligibility_name((ie_eligibility)value);
}
