/* How one observer's looks follow each other: flicker, glances, stares and near misses. */
#include "analysis/warnings.h"

#include "analysis/flicker.h"
#include "support/numbers.h"

/* A stretch in which the leader stays just below acquire. */
typedef struct approach {
    const char *name;
    uint64_t id;
    finding peak;
    float score, acquire;
    bool fading; /* it was the target a moment ago, so it has had its look */
} approach;

typedef struct gaze {
    flicker_watch flicker;
    cure flicker_cure;
    finding look; /* where the present look, or the lack of one, began */
    const char *target;
    bool saw_it_begin, has_max_stare;
    int64_t last_step_ms;
    approach approach;
} gaze;

static spelled as_duration(uint64_t ms)
{
    return as_seconds(ms > INT64_MAX ? INT64_MAX : (int64_t)ms);
}

static cure cure_for_invalid_target(const step *step)
{
    ie_eligibility why = step->trace.current_present
                             ? (ie_eligibility)step->trace.current_eligibility
                             : IE_NOT_PERCEIVED;
    if (why == IE_NOT_PERCEIVED)
        return (cure){"lost_grace", "raise lost_grace to hold a target that is briefly hidden"};
    if (why == IE_OUT_OF_RANGE)
        return (cure){"full_range",
                      "keep full_range below the cutoff, so that scores fade before it"};
    return (cure){"candidate", "find what makes it ineligible: its tags, values or `enabled`"};
}

static cure cure_for_leaving(const step *step, rule rule)
{
    switch (step->decision.reason) {
    case IE_CURRENT_INVALID:
        return cure_for_invalid_target(step);
    case IE_DWELL_OVERRIDE:
        return (cure){"override_margin", "raise override_margin, so that less breaks into a dwell"};
    case IE_HIGHER_PRIORITY:
        return (cure){"priority", "priority ignores margin and dwell: give it to fewer candidates"};
    case IE_STARE_LIMIT:
        return (cure){"max_stare", "raise max_stare"};
    default:
        break;
    }
    if (rule == RULE_GLANCE)
        return (cure){"min_dwell", "raise min_dwell to the length of a head turn"};
    if (step->decision.reason == IE_BELOW_RELEASE_THRESHOLD)
        return (cure){"release", "lower release, so that a dip in score does not end a look"};
    return (cure){"switch_margin", "raise switch_margin, so that a small lead does not end a look"};
}

static void end_look(lookout *lookout, const gaze *gaze, int64_t now_ms)
{
    finding stare = cured_by(
        gaze->look, RULE_STARE, gaze->target,
        (cure){"max_stare", gaze->has_max_stare
                                ? "lower max_stare"
                                : "set max_stare to end long looks, and look_away for the pause"});
    stare.duration_ms = time_since(stare.time_ms, now_ms);
    if (gaze->target && stare.duration_ms > (uint64_t)lookout->options->stare_ms)
        findings_add(lookout->findings, stare, "%s stares at %s for %s s", stare.observer,
                     gaze->target, as_duration(stare.duration_ms).text);
}

static void judge_change(lookout *lookout, const gaze *gaze, const step *step, bool flickered)
{
    finding look = gaze->look;
    int64_t now_ms = step->inputs.now_ms;
    look.duration_ms = time_since(look.time_ms, now_ms);
    if (flickered)
        findings_add(lookout->findings,
                     cured_by(look, RULE_FLICKER, step->cast.target, gaze->flicker_cure),
                     "%s leaves %s for %s and is back at %s s", look.observer, step->cast.target,
                     gaze->target ? gaze->target : "nobody", as_seconds(now_ms).text);
    else if (gaze->target && gaze->saw_it_begin &&
             look.duration_ms < (uint64_t)lookout->options->glance_ms)
        findings_add(lookout->findings,
                     cured_by(look, RULE_GLANCE, gaze->target, cure_for_leaving(step, RULE_GLANCE)),
                     "%s looks at %s for only %s s", look.observer, gaze->target,
                     as_duration(look.duration_ms).text);
}

static void end_approach(lookout *lookout, approach *near)
{
    int decimals = decimals_between(near->score, near->acquire);
    if (near->name && !near->fading)
        findings_add(lookout->findings,
                     cured_by(near->peak, RULE_NEAR_MISS, near->name,
                              (cure){"acquire", "lower acquire, or raise the candidate's salience, "
                                                "if it should be seen"}),
                     "%s all but looks at %s, which peaks at %s where acquire is %s",
                     near->peak.observer, near->name, as_rounded(near->score, decimals).text,
                     as_rounded(near->acquire, decimals).text);
    *near = (approach){0};
}

static void watch_approach(lookout *lookout, approach *near, const scrutiny *s)
{
    const step *step = s->step;
    const contender *leader = s->now.current_leads ? &s->now.current : &s->now.challenger;
    float acquire = step->profile->prepared.profile.acquire;
    bool is_near = !step->decision.selected && leader->id && leader->score < acquire &&
                   (double)acquire - leader->score <= lookout->options->near_miss;
    /* One that rose straight through to acquire missed nothing. */
    if (step->decision.selected &&
        same_one(near->name, near->id, step->cast.target, step->decision.selected) &&
        time_since(near->peak.time_ms, step->inputs.now_ms) <=
            (uint64_t)lookout->options->notice_ms)
        *near = (approach){0};
    if (near->name && !(is_near && same_one(near->name, near->id, leader->name, leader->id)))
        end_approach(lookout, near);
    if (is_near && (!near->name || leader->score > near->score))
        *near = (approach){
            leader->name,  leader->id, finding_at(s, RULE_NEAR_MISS),
            leader->score, acquire,    near->fading || leader->id == step->decision.previous};
}

void watch_gaze(lookout *lookout, const scrutiny *s)
{
    const step *step = s->step;
    gaze *gaze = &AT(lookout->gazes, step->observer);
    bool changed = step_is_change(step);
    bool continues = gaze->look.timed && step->origin == IE_MEMORY_CONTINUED;
    bool flickered = flicker_step(&gaze->flicker, step, lookout->options->flicker_ms);
    if (changed && continues)
        judge_change(lookout, gaze, step, flickered);
    if (changed || !continues) {
        end_look(lookout, gaze, continues ? step->inputs.now_ms : gaze->last_step_ms);
        gaze->look = finding_at(s, RULE_STARE);
        gaze->target = step->cast.target;
        gaze->saw_it_begin = changed;
        gaze->flicker_cure = cure_for_leaving(step, RULE_FLICKER);
    }
    gaze->last_step_ms = step->inputs.now_ms;
    gaze->has_max_stare = step->profile && step->profile->prepared.profile.max_stare_ms > 0;
    if (s->judged && step->profile)
        watch_approach(lookout, &gaze->approach, s);
}

void finish_gazes(lookout *lookout)
{
    EACH (gaze, gaze, lookout->gazes) {
        end_look(lookout, gaze, gaze->last_step_ms);
        end_approach(lookout, &gaze->approach);
    }
}
