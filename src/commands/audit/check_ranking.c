/* What a step was decided on: its target, challenger, leader and timers. */
#include "commands/audit/checks.h"

static uint8_t priority_that_counts(uint8_t priority, float score, float threshold)
{
    return score >= threshold ? priority : 0;
}

/* From the recorded scores, which have had their own check. */
static void rank_candidates(scrutiny *s, const ie_profile *profile)
{
    const step *step = s->step;
    situation *now = &s->now;
    bool hidden = true;
    for (size_t i = 0; i < step->inputs.count; i++) {
        const ie_candidate *candidate = &step->inputs.candidates[i];
        const ie_values *values = &step->trace.values[i];
        bool is_target = now->has_target && candidate->id == s->recall->memory.target;
        hidden &= !is_target || values->eligibility == IE_NOT_PERCEIVED;
        if (values->eligibility != IE_ELIGIBLE)
            continue;
        contender entrant = {candidate->id, is_target ? s->recall->target : step->names[i],
                             values->raw, values->score,
                             priority_that_counts(candidate->priority, values->score,
                                                  is_target ? profile->release : profile->acquire)};
        if (is_target)
            now->current = entrant;
        else if (ranks_before(&entrant, &now->challenger))
            now->challenger = entrant;
    }
    now->lost = hidden && now->has_target && profile->lost_grace_ms > 0;
}

static contender believed(const step *step, contender who, float threshold)
{
    who.score = who.score > 1 ? 1 : who.score >= 0 ? who.score : 0;
    who.raw = step->decision.raw > who.score ? who.score
              : step->decision.raw >= 0      ? step->decision.raw
                                             : 0;
    who.priority = priority_that_counts(who.priority, who.score, threshold);
    return who;
}

static contender target_as_recorded(const scrutiny *s, const ie_profile *profile)
{
    const step *step = s->step;
    return believed(step,
                    (contender){step->decision.previous, step->named.previous, 0,
                                step->trace.current_score, step->trace.current_priority},
                    profile->release);
}

/* With no candidates to go by, the nearest to what was recorded that is possible. */
static void believe_the_step(scrutiny *s, const ie_profile *profile)
{
    const step *step = s->step;
    const ie_trace *trace = &step->trace;
    situation *now = &s->now;
    now->lost = step->decision.lost && now->has_target && profile->lost_grace_ms > 0;
    if (now->has_target && trace->current_eligible && !now->lost)
        now->current = target_as_recorded(s, profile);
    if (trace->challenger && trace->challenger != step->decision.previous)
        now->challenger = believed(step,
                                   (contender){trace->challenger, step->named.challenger, 0,
                                               trace->challenger_score, trace->challenger_priority},
                                   profile->acquire);
}

static void read_timers(scrutiny *s, const ie_profile *profile)
{
    const ie_memory *memory = &s->recall->memory;
    int64_t now_ms = s->step->inputs.now_ms;
    situation *now = &s->now;
    if (s->recall->unsure) {
        now->dwell_left_ms = s->step->trace.dwell_left_ms;
        now->grace_left_ms = now->lost ? s->step->trace.grace_left_ms : 0;
        now->stared_too_long = s->step->decision.reason == IE_STARE_LIMIT;
        return;
    }
    now->dwell_left_ms = time_left(memory->chosen_ms, profile->min_dwell_ms, now_ms);
    now->stared_too_long = profile->max_stare_ms > 0 &&
                           time_left(memory->chosen_ms, profile->max_stare_ms, now_ms) == 0;
    if (now->lost)
        now->grace_left_ms =
            time_left(memory->lost ? memory->lost_ms : now_ms, profile->lost_grace_ms, now_ms);
}

static contender target_on_grace(const scrutiny *s, const ie_profile *profile)
{
    const ie_memory *memory = &s->recall->memory;
    if (s->recall->unsure)
        return target_as_recorded(s, profile);
    uint8_t priority =
        s->step->inputs.candidates ? memory->priority : s->step->trace.current_priority;
    return (contender){s->step->decision.previous, s->recall->target, memory->raw, memory->score,
                       priority_that_counts(priority, memory->score, profile->release)};
}

static bool current_leads(const scrutiny *s)
{
    const contender *current = &s->now.current, *challenger = &s->now.challenger;
    bool tied = current->id && challenger->id && current->score == challenger->score &&
                current->priority == challenger->priority;
    /* The ids that would settle a tie are not in the trace. */
    if (tied && !s->step->inputs.candidates)
        return s->step->trace.leader == current->id;
    return ranks_before(current, challenger);
}

static const char *true_or_false(bool value)
{
    return value ? "true" : "false";
}

static void compare_standing(scrutiny *s)
{
    const step *step = s->step;
    const ie_trace *trace = &step->trace;
    const situation *now = &s->now;
    contender leader = now->current_leads ? now->current : now->challenger;
    if (check_who(s, RULE_LEADER, "leader", (contender){trace->leader, .name = step->named.leader},
                  leader))
        check_score(s, RULE_LEADER, "leader_score", trace->leader_score, leader.score);
    if (check_who(s, RULE_CHALLENGER, "challenger",
                  (contender){trace->challenger, .name = step->named.challenger},
                  now->challenger)) {
        check_score(s, RULE_CHALLENGER, "challenger_score", trace->challenger_score,
                    now->challenger.score);
        check_integer(s, RULE_CHALLENGER, "challenger_priority", trace->challenger_priority,
                      now->challenger.priority);
    }
    if (check_word(s, RULE_CURRENT, "current_eligible", true_or_false(trace->current_eligible),
                   true_or_false(now->current.id))) {
        check_score(s, RULE_CURRENT, "current_score", trace->current_score, now->current.score);
        check_integer(s, RULE_CURRENT, "current_priority", trace->current_priority,
                      now->current.priority);
    }
    check_integer(s, RULE_DWELL, "dwell_left_ms", trace->dwell_left_ms, now->dwell_left_ms);
    if (check_word(s, RULE_GRACE, "grace_left_ms", step->decision.lost ? "given" : "absent",
                   now->lost ? "given" : "absent"))
        check_integer(s, RULE_GRACE, "grace_left_ms", trace->grace_left_ms, now->grace_left_ms);
}

void check_standing(scrutiny *s)
{
    const ie_profile *profile = &s->step->profile->prepared.profile;
    situation *now = &s->now;
    now->has_target = s->recall->memory.target != 0;
    (s->step->inputs.candidates ? rank_candidates : believe_the_step)(s, profile);
    if (now->has_target)
        read_timers(s, profile);
    if (now->grace_left_ms > 0)
        now->current = target_on_grace(s, profile);
    now->current_leads = current_leads(s);
    compare_standing(s);
}
