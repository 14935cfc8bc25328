/* How one observer's looks follow each other: flicker, glances, stares and near misses. */
#include "commands/audit/warnings.h"
#include "tool/outcomes/outcomes.h"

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

static void judge_change(lookout *lookout, const gaze *gaze, const step *step, return_kind back)
{
    finding look = gaze->look;
    int64_t now_ms = step->inputs.now_ms;
    look.duration_ms = time_since(look.time_ms, now_ms);
    if (back == FLICKER)
        findings_add(lookout->findings,
                     cured_by(look, RULE_FLICKER, step->named.target,
                              cure_for_returning(step, look.time_ms, gaze->flicker_cure)),
                     "%s leaves %s for %s and is back at %s s", look.observer, step->named.target,
                     gaze->target ? gaze->target : "nobody", as_seconds(now_ms).text);
    else if (back == NO_RETURN && gaze->target && gaze->saw_it_begin &&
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
        findings_add(lookout->findings, near->peak,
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
        same_one(near->name, near->id, step->named.target, step->decision.selected) &&
        time_since(near->peak.time_ms, step->inputs.now_ms) <=
            (uint64_t)lookout->options->notice_ms)
        *near = (approach){0};
    if (near->name && !(is_near && same_one(near->name, near->id, leader->name, leader->id)))
        end_approach(lookout, near);
    if (is_near && (!near->name || leader->score > near->score))
        *near = (approach){leader->name,
                           leader->id,
                           cured_by(finding_at(s, RULE_NEAR_MISS), RULE_NEAR_MISS, leader->name,
                                    cure_for_near_miss(&step->profile->prepared.profile)),
                           leader->score,
                           acquire,
                           near->fading || leader->id == step->decision.previous};
}

void watch_gaze(lookout *lookout, const scrutiny *s)
{
    const step *step = s->step;
    gaze *gaze = &AT(lookout->gazes, step->observer);
    bool changed = step_is_change(step);
    bool continues = gaze->look.timed && step->origin == IE_MEMORY_CONTINUED;
    return_kind back = flicker_step(&gaze->flicker, step, lookout->options->flicker_ms);
    if (changed && continues)
        judge_change(lookout, gaze, step, back);
    if (changed || !continues) {
        end_look(lookout, gaze, continues ? step->inputs.now_ms : gaze->last_step_ms);
        gaze->look = finding_at(s, RULE_STARE);
        gaze->target = step->named.target;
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
