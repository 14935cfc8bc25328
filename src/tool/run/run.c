#include "tool/run/implied_steps.h"
#include "tool/run/player.h"

#include <stdlib.h>

struct run {
    source *source;
    run_options options;
    text *problem;
    catalog catalog;
    stepper stepper;
    tuner *tuner;   /* for a scenario, or a trace that is tuned */
    player *player; /* for a scenario; the next two are for a trace */
    reader lines;
    trace_reader *trace;
    holdings holdings; /* for a trace of changes, like the next */
    record *read_ahead;
    record *waiting; /* for news of profiles to go first */
    const char *profile_name;
    record news;
    ARRAY(bool) missed_a_step;
    bool names_an_agent; /* --observer may name an agent of the map instead */
    bool failed, read_all, ended, cut, departed;
};

static void declare_profiles(run *run, const scenario *scenario)
{
    bool *used = allocate(scenario->built_profiles.count, sizeof *used);
    EACH (const observer, observer, scenario->observers) {
        names_add(&run->catalog.observers, observer->name.text);
        EACH (const keyframe, key, observer->profile)
            used[names_find(&scenario->profile_names, key->value.text)] = true;
    }
    for (size_t i = 0; i < scenario->built_profiles.count; i++)
        tuner_declare(run->tuner, scenario->built_profiles.items[i], used[i]);
    free(used);
}

static bool check_names(const run *run)
{
    return (!run->tuner || tuner_check_names(run->tuner)) &&
           (!run->options.window || run->names_an_agent ||
            window_check_observer(run->options.window, &run->catalog.observers, run->problem));
}

static bool open_scenario(run *run, const scenario *scenario)
{
    cadence cadence = cadence_of(scenario, run->options.overrides.hz);
    if (cadence_is_too_long(cadence))
        return complain(run->problem,
                        "at that rate the run would take more steps than the limit of %d",
                        MOST_STEPS);
    run->catalog.name = scenario->name.node ? scenario->name.text : "Scenario";
    run->catalog.tags = scenario->tags;
    run->stepper.traced = run->options.candidates;
    run->stepper.only_changes = run->options.only_changes;
    run->catalog.detail = run->stepper.traced ? IE_DETAIL_FULL : IE_DETAIL_STEPS;
    if (!(run->tuner = tuner_open(&run->options.overrides, scenario, &run->catalog, run->problem)))
        return false;
    declare_profiles(run, scenario);
    EACH (const char *const, name, scenario->map.agent_names)
        run->names_an_agent |=
            run->options.window && **name && window_shows_observer(run->options.window, *name);
    run->player = player_open(scenario, cadence, &run->catalog);
    return tuner_settle(run->tuner) && check_names(run);
}

static bool open_trace(run *run, source *source)
{
    const run_options *options = &run->options;
    if (source->begun && !source->file.seekable)
        return complain(run->problem, "%s cannot be read twice; save it to a file first",
                        source->name);
    if (options->overrides.hz > 0)
        return complain(run->problem,
                        "--hz needs a scenario: %s is a trace, which has its own times",
                        source->name);
    run->lines = source->first_pass;
    source->first_pass = (reader){.input = &source->file};
    source->begun = true;
    if (!(run->trace = trace_open(&run->lines, &run->catalog, run->problem)))
        return false;
    bool tuned = overrides_change_profiles(&options->overrides);
    ie_detail least =
        tuned || options->least > IE_DETAIL_INPUTS ? IE_DETAIL_INPUTS : options->least;
    if (run->catalog.detail < least)
        return complain(
            run->problem, "%s has only the detail \"%s\"; %s needs %s\"inputs\" or \"full\"",
            source->name, ie_detail_name(run->catalog.detail), tuned ? "another profile" : "this",
            least == IE_DETAIL_STEPS ? "\"steps\", " : "");
    run->holdings =
        (holdings){options->window ? *options->window : WHOLE_RUN, .latest_ms = INT64_MIN};
    run->stepper.traced = true;
    return !tuned ||
           (run->tuner = tuner_open(&options->overrides, NULL, &run->catalog, run->problem));
}

run *run_open(source *source, const run_options *options, text *problem)
{
    run *opened = allocate(1, sizeof *opened);
    *opened = (run){source, *options, problem, .stepper.way = options->way};
    opened->options.candidates |= options->least >= IE_DETAIL_INPUTS;
    if (source->scenario ? open_scenario(opened, source->scenario) : open_trace(opened, source))
        return opened;
    run_close(opened);
    return NULL;
}

static record *fail(run *run)
{
    run->failed = run->ended = true;
    return NULL;
}

static bool give_profile(run *run, step *step)
{
    const profile *profile =
        tuner_in_force(run->tuner, run->player ? run->profile_name : step->profile->name);
    /* In a trace, no context stands for an index that the host got wrong. */
    size_t context = step->context ? profile_find_context(profile, step->context)
                     : run->player ? profile_default_context(profile)
                                   : NOT_FOUND;
    if (context == NOT_FOUND && (step->context || run->player))
        return complain(run->problem,
                        "the profile \"%s\" has no context \"%s\", which %s is in at %s s",
                        profile->name, step->context ? step->context : "default",
                        step->observer_name, as_seconds(step->inputs.now_ms).text);
    step->profile = profile;
    step->context = context == NOT_FOUND ? NULL : profile->context_names[context];
    step->inputs.prepared = &profile->prepared;
    step->inputs.observer.context = (uint32_t)context;
    return true;
}

/* With its own profiles, a recording can only come out otherwise if it broke the rules. */
static void step_again_untuned(run *run, step *step)
{
    struct step recorded = *step;
    stepper_step(&run->stepper, step);
    bool agrees = recorded.status == step->status &&
                  (step->status != IE_OK || (recorded.decision.kind == step->decision.kind &&
                                             recorded.decision.reason == step->decision.reason &&
                                             same_text(recorded.named.target, step->named.target)));
    if (!agrees && !run->departed)
        complain(
            run->problem,
            "%s: warning: at %s s %s decides otherwise than was recorded; see \"interest audit\"",
            run->source->name, as_seconds(step->inputs.now_ms).text, step->observer_name);
    run->departed |= !agrees;
}

static bool take_step(run *run, step *step)
{
    const run_options *options = &run->options;
    if (run->tuner && !give_profile(run, step))
        return false;
    if (run->player)
        player_step(run->player, &run->stepper);
    else if (run->catalog.detail >= IE_DETAIL_INPUTS && run->tuner)
        stepper_step(&run->stepper, step);
    else if (run->catalog.detail >= IE_DETAIL_INPUTS && options->step_again)
        step_again_untuned(run, step);
    else if (run->catalog.detail == IE_DETAIL_INPUTS ||
             (run->catalog.detail == IE_DETAIL_FULL && !options->as_written))
        stepper_follow(&run->stepper, step);
    return true;
}

static bool is_shown(run *run, record *record)
{
    const window *window = run->options.window;
    if (!window || record->type == RECORD_PROFILE || record->type == RECORD_DAMAGE)
        return true;
    if (record->type == RECORD_NOTE) {
        const char *subject = window->observer ? note_subject(record->note) : NULL;
        run->names_an_agent |= subject && window_shows_observer(window, subject);
        return window_shows_note(window, record->note);
    }
    step *step = record->step;
    bool shown = window_shows(window, step->observer_name, step->inputs.now_ms);
    bool *missed = &AT(run->missed_a_step, step->observer);
    if (shown && *missed && step->origin == IE_MEMORY_CONTINUED)
        step->origin = IE_MEMORY_LOADED;
    *missed = !shown;
    run->ended |= run->player && step->inputs.now_ms > window->to_ms;
    return shown;
}

/* False if reading cannot go on. */
static bool report_damage(run *run, const record *record)
{
    source *source = run->source;
    const damage *damage = &record->damage;
    if (damage->fatal)
        return complain(run->problem, "%s:%zu: %s", source->name, record->line, damage->message);
    if (!source->warned)
        complain(run->problem, "%s:%zu: warning: %s%s", source->name, record->line, damage->message,
                 run->cut ? "; using its whole steps" : "");
    source->warned = true;
    return true;
}

/* The source's next record, but for those that the run deals with itself. */
static record *pull(run *run)
{
    if (run->player)
        return player_next(run->player, &run->profile_name);
    for (record *record; (record = trace_next(run->trace));) {
        bool is_damage = record->type == RECORD_DAMAGE;
        run->cut |= is_damage && same_text(record->damage.rule, "cut");
        if (record->type == RECORD_NOTE && run->tuner && type_is(record->note, "world"))
            tuner_set_units(run->tuner,
                            field_number(record->note, optional(record->note, "units_per_meter")));
        if (record->type == RECORD_PROFILE && run->tuner)
            tuner_declare(run->tuner, record->profile, true);
        else if (!is_damage || run->options.with_damage)
            return record;
        else if (!report_damage(run, record))
            return fail(run);
    }
    /* The trace's count of steps is of them all. */
    if (!window_is_whole(&run->holdings.window))
        run->catalog.unseen_steps = 0;
    run->failed = run->lines.failed || !check_names(run);
    return NULL;
}

static record *pull_with_holdings(run *run)
{
    holdings *holdings = &run->holdings;
    if (!run->read_ahead && !run->read_all) {
        run->read_all = !(run->read_ahead = pull(run));
        if (run->read_ahead)
            holdings_foresee(holdings, run->read_ahead);
    }
    if (run->failed)
        return NULL;
    record *next = holdings_open(holdings, run->read_all);
    if (!next) {
        next = run->read_ahead;
        run->read_ahead = NULL;
    }
    if (!next && run->options.to_the_end)
        next = holdings_close(holdings);
    if (next && next->type == RECORD_STEP)
        holdings_keep(holdings, next->step);
    return next;
}

const record *run_next(run *run)
{
    bool only_changes = run->catalog.detail == IE_DETAIL_CHANGES;
    while (!run->ended) {
        if (!run->waiting && !(run->waiting = (only_changes ? pull_with_holdings : pull)(run)))
            break;
        if (run->tuner && !tuner_settle(run->tuner))
            return fail(run);
        if (run->tuner && (run->news.profile = tuner_next_news(run->tuner)))
            return &run->news;
        record *record = run->waiting;
        run->waiting = NULL;
        if (record->type == RECORD_STEP && !take_step(run, record->step))
            return fail(run);
        if (is_shown(run, record))
            return record;
    }
    run->ended = true;
    return NULL;
}

const step *run_next_step(run *run)
{
    for (const record *record; (record = run_next(run));) {
        if (record->type == RECORD_STEP)
            return record->step;
    }
    return NULL;
}

void run_write_trace(run *run, ie_detail detail, text *out)
{
    trace_writer writer = trace_writer_open(&run->catalog, detail, out);
    for (const record *record; !out->error && (record = run_next(run));)
        trace_write(&writer, record);
    ie_count_unwritten_steps(writer.recorder, run->catalog.unseen_steps);
    trace_writer_close(&writer, !run->failed && !run->cut);
}

bool run_failed(const run *run)
{
    return !run || run->failed;
}

bool run_close(run *run)
{
    bool failed = run_failed(run);
    if (run) {
        player_close(run->player);
        trace_close(run->trace);
        tuner_close(run->tuner);
        reader_free(&run->lines);
        stepper_free(&run->stepper);
        catalog_free(&run->catalog);
        free(run->holdings.last_steps.items);
        free(run->missed_a_step.items);
        free(run);
    }
    return !failed;
}

const catalog *run_catalog(const run *run)
{
    return &run->catalog;
}

ie_detail run_detail(const run *run)
{
    return run->catalog.detail == IE_DETAIL_INPUTS ? IE_DETAIL_FULL : run->catalog.detail;
}

bool run_was_cut(const run *run)
{
    return run->cut;
}
