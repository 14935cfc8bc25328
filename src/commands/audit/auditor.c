/* Hands each record to its checks and to the warnings. */
#include "commands/audit/auditor.h"

#include <stdlib.h>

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

run *open_for_audit(source *source, const overrides *overrides, text *problem)
{
    run_options options = {*overrides, .candidates = true, .as_written = true, .with_damage = true};
    return run_open(source, &options, problem);
}

audit *audit_open(const audit_options *options, ie_detail detail)
{
    audit *opened = allocate(1, sizeof *opened);
    opened->options = *options;
    opened->result = (audit_result){&opened->findings, .unchecked = unchecked_at(detail)};
    return opened;
}

static void audit_damage(audit *audit, const damage *damage)
{
    int named = find_word(rule_name, &(guess){.typed = damage->rule});
    add_finding(audit, violation_here(audit, named < 0 ? RULE_SYNTAX : (rule)named), "%s",
                damage->message);
    EACH (due_memory, due, audit->memories)
        due->unsure |= damage->fatal;
    audit->map_unsure |= damage->fatal;
}

static void warn_of_failure(audit *audit)
{
    static const cure cures[] = {
        [IE_INVALID_PROFILE] = {"profile", "ie_profile_problem() says what is wrong with it"},
        [IE_INVALID_OBSERVER] = {"observer", "pass a finite position, a forward other than zero, "
                                             "and a context that exists"},
        [IE_TIME_WENT_BACKWARDS] = {"time", "reset or restore the memory when the clock goes back"},
        [IE_INSUFFICIENT_CAPACITY] = {"workspace", "make the workspace and the trace larger"}};
    const step *step = audit->step;
    const char *status = status_word((int)step->status);
    if ((size_t)step->status < COUNT_OF(cures))
        add_finding(audit, warning_at(audit->here, RULE_FAILED_STEP, status, cures[step->status]),
                    "a step of %s fails with %s", step->observer_name, status);
}

static void watch_step(audit *audit)
{
    const step *step = audit->step;
    bool *counted = &AT(audit->counted, step->observer);
    audit->result.observers += !*counted;
    *counted = true;
    if (step->status != IE_OK) {
        warn_of_failure(audit);
        return;
    }
    audit->result.steps += !step_is_unwritten(step);
    watch_looks(audit);
    if (audit->judged)
        watch_settings(audit);
    if (audit->judged && step->inputs.candidates) {
        audit->result.candidates += step->inputs.count;
        watch_candidates(audit);
    }
}

static void move_to(audit *audit, int64_t time_ms, const char *observer, const char *subject)
{
    audit->here.timed = true;
    audit->here.time_ms = time_ms;
    audit->here.observer = observer;
    audit->here.subject = subject;
}

static void audit_step(audit *audit, const step *step)
{
    move_to(audit, step->inputs.now_ms, step->observer_name, NULL);
    audit->step = step;
    audit->due = &AT(audit->memories, step->observer);
    check_step(audit);
    audit->last_step = audit->here;
    audit->last_decision = step->decision;
    if (!audit->muted)
        watch_step(audit);
}

void audit_record(audit *audit, const record *record)
{
    audit->here = (finding){.line = record->line};
    if (record->type == RECORD_DAMAGE) {
        audit_damage(audit, &record->damage);
    } else if (record->type == RECORD_STEP) {
        audit_step(audit, record->step);
    } else if (!audit->options.only_warnings && (audit->note = map_note_of(record))) {
        move_to(audit, audit->note->time_ms, audit->note->agent, audit->note->point);
        check_note(audit);
    }
}

void audit_window(audit *audit, run *run, const source *source, const window *window)
{
    for (const record *record; (record = run_next(run));) {
        const step *step = record->type == RECORD_STEP ? record->step : NULL;
        if (step && source->scenario && step->inputs.now_ms > window->to_ms)
            break;
        audit->muted =
            step ? !window_shows(window, step->observer_name, step->inputs.now_ms)
                 : record->type == RECORD_NOTE && !window_shows_note(window, record->note);
        audit_record(audit, record);
    }
    audit->muted = false;
}

audit_result audit_finish(audit *audit)
{
    finish_looks(audit);
    finish_candidates(audit);
    finish_settings(audit);
    sort_warnings(&audit->findings);
    return audit->result;
}

void audit_close(audit *audit)
{
    free(audit->findings.violations.items);
    free(audit->findings.warnings.items);
    names_free(&audit->groups);
    names_free(&audit->group_observers);
    names_free(&audit->texts);
    free(audit->memories.items);
    free(audit->repeated_ids.items);
    map_state_free(&audit->map);
    free(audit->pick.kept.excluded.items);
    free(audit->roams.items);
    free(audit->counted.items);
    free(audit->looks.items);
    free(audit->profile_uses.items);
    free(audit->candidates.items);
    labels_free(&audit->labels);
    free(audit);
}
