/* One step's checks in order: its status, its past, its candidates and its decision. */
#include "commands/audit/checks.h"

#include <inttypes.h>

static contender selected_in(const step *step)
{
    return (contender){step->decision.selected, .name = step->named.target};
}

static void report_time(scrutiny *s)
{
    spelled found = as_seconds(s->step->inputs.now_ms);
    spelled earlier = as_seconds(s->recall->memory.last_step_ms);
    char found_ms[24], expected[40];
    snprintf(found_ms, sizeof found_ms, "%" PRId64, s->step->inputs.now_ms);
    snprintf(expected, sizeof expected, "at least %" PRId64, s->recall->memory.last_step_ms);
    finding violation = finding_at(s, RULE_TIME);
    violation.key = "t_ms";
    violation.found = found_ms;
    violation.expected = expected;
    findings_add(s->findings, violation, "time goes back from %s s to %s s", earlier.text,
                 found.text);
}

/* False if the step cannot be judged any further. */
static bool check_status(scrutiny *s)
{
    const step *step = s->step;
    const ie_memory *memory = &s->recall->memory;
    bool backwards = memory->has_stepped && step->inputs.now_ms < memory->last_step_ms;
    ie_status expected = step->profile ? status_by_the_rules(&step->inputs, memory)
                         : backwards   ? IE_TIME_WENT_BACKWARDS
                                       : IE_OK;
    if (step->status == IE_OK && expected == IE_TIME_WENT_BACKWARDS) {
        report_time(s);
        return false;
    }
    bool may_fail = step->profile ? step->status == IE_INSUFFICIENT_CAPACITY && expected == IE_OK
                                  : step->status != IE_OK;
    return (may_fail && step->status <= IE_INSUFFICIENT_CAPACITY) ||
           check_word(s, RULE_STATUS, "status", status_word((int)step->status),
                      status_word((int)expected));
}

static bool check_continuity(scrutiny *s)
{
    const step *step = s->step;
    return check_who(s, RULE_CONTINUITY, "previous",
                     (contender){step->decision.previous, .name = step->named.previous},
                     (contender){s->recall->memory.target, .name = s->recall->target});
}

static ie_decision_kind kind_of_change(uint64_t previous, uint64_t selected)
{
    if (!previous)
        return selected ? IE_ACQUIRE : IE_NONE;
    return selected == previous ? IE_KEEP : selected ? IE_SWITCH : IE_CLEAR;
}

static bool check_kind(scrutiny *s)
{
    const ie_decision *decision = &s->step->decision;
    return check_word(s, RULE_DECISION, "decision", decision_word(decision->kind),
                      decision_word((int)kind_of_change(decision->previous, decision->selected)));
}

/* All that can be asked at detail `changes`. */
static void check_change(scrutiny *s)
{
    const ie_decision *decision = &s->step->decision;
    if (!check_kind(s))
        return;
    if (!ie_is_change(decision))
        check_word(s, RULE_DECISION, "decision", decision_word(decision->kind), "a change");
    else if (!reason_fits_change((ie_reason)decision->reason, (ie_decision_kind)decision->kind))
        check_word(s, RULE_REASON, "reason", reason_word(decision->reason),
                   decision->kind == IE_ACQUIRE  ? "HighestScore"
                   : decision->kind == IE_SWITCH ? "a reason to switch"
                                                 : "a reason to let go");
}

/* False if it selected the wrong one. */
static bool check_decision(scrutiny *s)
{
    const ie_decision *decision = &s->step->decision;
    ruling ruled = ruling_by_the_rules(&s->step->profile->prepared.profile, &s->now);
    contender selected = ruled.selected ? *ruled.selected : (contender){0};
    if (!check_who(s, RULE_DECISION, "target", selected_in(s->step), selected))
        return false;
    check_kind(s);
    check_word(s, RULE_REASON, "reason", reason_word(decision->reason),
               reason_word((int)ruled.reason));
    check_score(s, RULE_DECISION, "raw", decision->raw, selected.raw);
    check_score(s, RULE_DECISION, "score", decision->score, selected.score);
    return true;
}

static bool check_whole_step(scrutiny *s)
{
    recall_end_rests(s->recall, s->step);
    if (s->step->inputs.candidates && !s->trusts_values)
        check_candidates(s);
    check_standing(s);
    return s->judged = check_decision(s);
}

void check_step(scrutiny *s)
{
    const step *step = s->step;
    recall *recall = s->recall;
    s->now = (situation){0};
    s->judged = false;
    if (step->origin != IE_MEMORY_CONTINUED)
        *recall =
            (struct recall){step->before, .target = step->held ? step->held : step->named.previous};
    bool sound = check_status(s);
    if (step->status != IE_OK)
        return;
    sound = sound && check_continuity(s);
    if (sound && step->profile)
        sound = check_whole_step(s);
    else if (sound && !step_is_unwritten(step))
        check_change(s);

    struct recall before = *recall;
    recall_step(recall, step, s->now.lost);
    if (s->judged && !before.unsure)
        check_last_seen(s, &before.memory);
    recall->last = step->decision;
    recall->unsure |= !sound;
}
