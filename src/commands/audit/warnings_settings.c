/* Settings that decided no step: with each one off, every step would have selected the same. */
#include "commands/audit/warnings.h"

#include <float.h>

typedef enum lever {
    RELEASE,
    SWITCH_MARGIN,
    MIN_DWELL,
    OVERRIDE_MARGIN,
    LOST_GRACE,
    MAX_STARE,
    LEVERS
} lever;

typedef struct tuning_use {
    const char *name;
    finding first_step;
    bool decided[LEVERS];
    double value[LEVERS];
} tuning_use;

/* None says to raise or lower the setting, which another warning may have asked for. */
static const cure cures[LEVERS] = {
    {"release", "let a target fade below acquire, so that the run tests release"},
    {"switch_margin", "add a close rival, so that the run tests switch_margin"},
    {"min_dwell", "drop min_dwell, or add a look that would be shorter without it"},
    {"override_margin", "drop override_margin, or add a rival that breaks into a dwell"},
    {"lost_grace", "hide a target for a moment, so that the run tests lost_grace"},
    {"max_stare", "drop max_stare, or add a look that lasts that long"}};

/* 0 where it is off, or at a default that nobody chose. Durations are in seconds. */
static double chosen_value(const ie_profile *p, lever lever)
{
    switch (lever) {
    case RELEASE:
        return p->release < p->acquire && p->release != (float)0.35 ? p->release : 0;
    case SWITCH_MARGIN:
        /* It cannot be 0, so a tiny one is how it is turned off. */
        return p->switch_margin > (float)0.01 && p->switch_margin != (float)0.12 ? p->switch_margin
                                                                                 : 0;
    case OVERRIDE_MARGIN:
        return p->override_margin < 1 && p->min_dwell_ms > 0 ? p->override_margin : 0;
    case MIN_DWELL:
        return (double)p->min_dwell_ms / 1000;
    case LOST_GRACE:
        return (double)p->lost_grace_ms / 1000;
    default:
        return (double)p->max_stare_ms / 1000;
    }
}

static bool decides(const scrutiny *s, lever lever)
{
    ie_profile profile = s->step->profile->prepared.profile;
    situation now = s->now;
    if (lever == RELEASE)
        profile.release = profile.acquire;
    if (lever == RELEASE && now.current.score < profile.release)
        now.current.priority = 0;
    if (lever == SWITCH_MARGIN)
        profile.switch_margin = FLT_MIN;
    if (lever == MIN_DWELL)
        now.dwell_left_ms = 0;
    if (lever == OVERRIDE_MARGIN)
        profile.override_margin = 1;
    if (lever == LOST_GRACE && now.lost)
        now.current = (contender){0};
    if (lever == MAX_STARE)
        return s->step->decision.reason == IE_STARE_LIMIT;
    const contender *selected = ruling_by_the_rules(&profile, &now).selected;
    return (selected ? selected->id : 0) != s->step->decision.selected;
}

static tuning_use *use_of(lookout *lookout, const scrutiny *s)
{
    const char *name = s->step->profile->name;
    EACH (tuning_use, use, lookout->uses) {
        if (use->name == name || same_text(use->name, name))
            return use;
    }
    APPEND(lookout->uses) = (tuning_use){name, .first_step = finding_at(s, RULE_IDLE_SETTING)};
    return &lookout->uses.items[lookout->uses.count - 1];
}

void watch_settings(lookout *lookout, const scrutiny *s)
{
    tuning_use *use = use_of(lookout, s);
    for (lever lever = 0; lever < LEVERS; lever++) {
        double value =
            use->decided[lever] ? 0 : chosen_value(&s->step->profile->prepared.profile, lever);
        if (value == 0)
            continue;
        use->value[lever] = value;
        use->decided[lever] = decides(s, lever);
    }
}

void finish_settings(lookout *lookout)
{
    EACH (const tuning_use, use, lookout->uses) {
        for (lever lever = 0; lever < LEVERS; lever++) {
            bool is_duration = lever == MIN_DWELL || lever >= LOST_GRACE;
            /* That follows from an idle dwell, and need not be told twice. */
            bool implied = lever == OVERRIDE_MARGIN && !use->decided[MIN_DWELL];
            if (use->value[lever] > 0 && !use->decided[lever] && !implied)
                findings_add(lookout->findings,
                             cured_by(use->first_step, RULE_IDLE_SETTING, use->name, cures[lever]),
                             "%s of %s%s in the profile \"%s\" decided no step",
                             cures[lever].setting, as_float((float)use->value[lever]).text,
                             is_duration ? " s" : "", use->name);
        }
    }
}
