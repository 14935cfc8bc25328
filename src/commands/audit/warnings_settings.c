/* Settings that decided no step: with each one off, every step would have selected the same. */
#include "commands/audit/auditor.h"

#include <float.h>

typedef enum policy_setting {
    RELEASE,
    SWITCH_MARGIN,
    MIN_DWELL,
    OVERRIDE_MARGIN,
    LOST_GRACE,
    MAX_STARE,
    POLICY_SETTINGS
} policy_setting;

typedef struct profile_use {
    const char *name;
    finding first_step;
    bool decided[POLICY_SETTINGS];
    double value[POLICY_SETTINGS];
} profile_use;

/* None says to raise or lower the setting, which another warning may have asked for. */
static const cure cures[POLICY_SETTINGS] = {
    {"release", "let a target fade below acquire, so that the run tests release"},
    {"switch_margin", "add a close rival, so that the run tests switch_margin"},
    {"min_dwell", "drop min_dwell, or add a look that would be shorter without it"},
    {"override_margin", "drop override_margin, or add a rival that breaks into a dwell"},
    {"lost_grace", "hide a target for a moment, so that the run tests lost_grace"},
    {"max_stare", "drop max_stare, or add a look that lasts that long"}};

/* 0 where it is off, or at a default that nobody chose. Durations are in seconds. */
static double chosen_value(const ie_profile *p, policy_setting setting)
{
    switch (setting) {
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

static bool decides(const audit *audit, policy_setting setting)
{
    ie_profile profile = audit->step->profile->prepared.profile;
    situation now = audit->now;
    if (setting == RELEASE)
        profile.release = profile.acquire;
    if (setting == RELEASE && now.current.score < profile.release)
        now.current.priority = 0;
    if (setting == SWITCH_MARGIN)
        profile.switch_margin = FLT_MIN;
    if (setting == MIN_DWELL)
        now.dwell_left_ms = 0;
    if (setting == OVERRIDE_MARGIN)
        profile.override_margin = 1;
    if (setting == LOST_GRACE && now.lost)
        now.current = (contender){0};
    if (setting == MAX_STARE)
        return audit->step->decision.reason == IE_STARE_LIMIT;
    const contender *selected = ruling_by_the_rules(&profile, &now).selected;
    return (selected ? selected->id : 0) != audit->step->decision.selected;
}

static profile_use *use_of(audit *audit)
{
    const char *name = audit->step->profile->name;
    EACH (profile_use, use, audit->profile_uses) {
        if (use->name == name || same_text(use->name, name))
            return use;
    }
    APPEND(audit->profile_uses) = (profile_use){name, .first_step = audit->here};
    return &audit->profile_uses.items[audit->profile_uses.count - 1];
}

void watch_settings(audit *audit)
{
    profile_use *use = use_of(audit);
    for (policy_setting setting = 0; setting < POLICY_SETTINGS; setting++) {
        double value = use->decided[setting]
                           ? 0
                           : chosen_value(&audit->step->profile->prepared.profile, setting);
        if (value == 0)
            continue;
        use->value[setting] = value;
        use->decided[setting] = decides(audit, setting);
    }
}

void finish_settings(audit *audit)
{
    EACH (const profile_use, use, audit->profile_uses) {
        for (policy_setting setting = 0; setting < POLICY_SETTINGS; setting++) {
            bool is_duration = setting == MIN_DWELL || setting >= LOST_GRACE;
            /* That follows from an idle dwell, and need not be told twice. */
            bool implied = setting == OVERRIDE_MARGIN && !use->decided[MIN_DWELL];
            if (use->value[setting] > 0 && !use->decided[setting] && !implied)
                add_finding(
                    audit,
                    warning_at(use->first_step, RULE_IDLE_SETTING, use->name, cures[setting]),
                    "%s of %s%s in the profile \"%s\" decided no step", cures[setting].setting,
                    as_float((float)use->value[setting]).text, is_duration ? " s" : "", use->name);
        }
    }
}
