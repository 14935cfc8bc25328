#include "commands/audit/check_map.h"
#include "commands/audit/warnings.h"
#include "tool/outcomes/outcomes.h"

#include <stdlib.h>

struct audit {
    audit_options options;
    findings findings;
    scrutiny scrutiny;
    lookout lookout;
    map_audit map;
    ARRAY(recall) recalls;
    ARRAY(bool) shown;
    audit_result result;
};

audit_options audit_options_default(void)
{
    return (audit_options){.flicker_ms = FLICKER_MS,
                           .glance_ms = GLANCE_MS,
                           .stare_ms = 20000,
                           .notice_ms = 1000,
                           .near_miss = 0.02,
                           .event_strength = 0.5};
}

static const char *const *unchecked_at(ie_detail detail)
{
    static const char *const changes[] = {
        "scores, eligibility, leaders and challengers",
        "dwell, grace and rest",
        "whether each pick on a map is the best",
        "whether each change was called for, and the steps between changes",
        "whether a flicker was a look at an event, which is intended",
        "every warning but flicker, glance, failed_step and a stare that ends",
        NULL};
    static const char *const steps[] = {
        "whether scores, eligibility and the challenger follow from the inputs",
        "rests, and where a target was last seen",
        "unnoticed_event, never_eligible, saturated_tie and invalid_input", NULL};
    static const char *const inputs[] = {
        "the game's own scores, which are not recorded; its decisions were checked", NULL};
    static const char *const nothing[] = {NULL};
    static const char *const *const lists[] = {changes, steps, inputs, nothing};
    return lists[detail];
}

audit *audit_open(const audit_options *options, ie_detail detail)
{
    audit *opened = allocate(1, sizeof *opened);
    findings *findings = &opened->findings;
    opened->options = *options;
    findings->keep_all = options->keep_all;
    memcpy(findings->ignored, options->ignored, sizeof findings->ignored);
    opened->scrutiny = (scrutiny){findings, .trusts_values = options->only_warnings};
    opened->lookout = (lookout){&opened->options, .findings = findings};
    opened->map.findings = findings;
    opened->result = (audit_result){findings, .unchecked = unchecked_at(detail)};
    return opened;
}

static void report_damage(audit *audit, const record *record)
{
    rule rule = RULE_SYNTAX;
    for (int i = 0; i < RULE_TOTAL; i++)
        rule = same_text(rule_name(i), record->damage.rule) ? (enum rule)i : rule;
    findings_add(&audit->findings, (finding){rule, .line = record->line}, "%s",
                 record->damage.message);
    EACH (recall, recall, audit->recalls)
        recall->unsure |= record->damage.fatal;
}

static void warn_of_failure(audit *audit)
{
    static const cure cures[] = {
        [IE_INVALID_PROFILE] = {"profile", "ie_profile_problem() says what is wrong with it"},
        [IE_INVALID_OBSERVER] = {"observer", "pass a finite position, a forward other than zero, "
                                             "and a context that exists"},
        [IE_TIME_WENT_BACKWARDS] = {"time", "reset or restore the memory when the clock goes back"},
        [IE_INSUFFICIENT_CAPACITY] = {"workspace", "make the workspace and the trace larger"}};
    const step *step = audit->scrutiny.step;
    const char *status = status_word((int)step->status);
    if ((size_t)step->status < COUNT_OF(cures))
        findings_add(&audit->findings,
                     cured_by(finding_at(&audit->scrutiny, RULE_FAILED_STEP), RULE_FAILED_STEP,
                              status, cures[step->status]),
                     "a step of %s fails with %s", step->observer_name, status);
}

static void watch_step(audit *audit)
{
    const scrutiny *s = &audit->scrutiny;
    bool *shown = &AT(audit->shown, s->step->observer);
    audit->result.observers += !*shown;
    *shown = true;
    if (s->step->status != IE_OK) {
        warn_of_failure(audit);
        return;
    }
    audit->result.steps += !step_is_unwritten(s->step);
    watch_gaze(&audit->lookout, s);
    if (s->judged)
        watch_settings(&audit->lookout, s);
    if (s->judged && s->step->inputs.candidates) {
        audit->result.candidates += s->step->inputs.count;
        watch_candidates(&audit->lookout, s);
    }
}

void audit_record(audit *audit, const record *record)
{
    if (!audit->options.only_warnings)
        map_audit_record(&audit->map, record);
    if (record->type == RECORD_DAMAGE)
        report_damage(audit, record);
    if (record->type != RECORD_STEP)
        return;
    scrutiny *s = &audit->scrutiny;
    s->step = record->step;
    s->line = record->line;
    s->recall = &AT(audit->recalls, s->step->observer);
    check_step(s);
    if (!audit->findings.muted)
        watch_step(audit);
}

void audit_pass_over(audit *audit, const record *record)
{
    audit->findings.muted = true;
    audit_record(audit, record);
    audit->findings.muted = false;
}

audit_result audit_finish(audit *audit)
{
    finish_gazes(&audit->lookout);
    finish_candidates(&audit->lookout);
    finish_settings(&audit->lookout);
    audit->result.picks = audit->map.picks;
    findings_settle(&audit->findings);
    return audit->result;
}

void audit_close(audit *audit)
{
    if (!audit)
        return;
    free(audit->lookout.gazes.items);
    free(audit->lookout.careers.items);
    free(audit->lookout.slots);
    free(audit->lookout.uses.items);
    map_audit_free(&audit->map);
    findings_free(&audit->findings);
    free(audit->scrutiny.ids.items);
    free(audit->recalls.items);
    free(audit->shown.items);
    free(audit);
}
