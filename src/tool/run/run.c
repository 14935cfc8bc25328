/* What scenarios and traces share on their way out: tuning, stepping and the window. */
#include "tool/run/player.h"
#include "tool/run/recording.h"

#include <inttypes.h>
#include <stdlib.h>

/* What has been shown of an observer. */
typedef enum shown { NONE_OF_ITS_STAY, ITS_LAST_STEP, NOT_ITS_LAST_STEP } shown;

struct run {
    source *source;
    run_options options;
    window window;
    text *problem;
    catalog catalog;
    stepper stepper, spare_stepper;
    tuner *tuner;   /* for a scenario, or a trace that is tuned */
    player *player; /* for a scenario; the next three are for a trace */
    history history;
    implied_steps implied_steps;
    candidate_list own_candidates;
    record *waiting; /* for news of profiles to go first */
    const char *profile_name;
    record news;
    step *last_step;
    ARRAY(uint8_t) shown; /* by observer */
    run_counts counts;
    bool writes_every_part; /* even those that its source only implies */
    bool names_an_agent;    /* --observer may name an agent of the map instead */
    bool failed, ended, truncated, departed;
    /* TEMPORARY */
    note *spelled;
    text spelling;
};

static void declare_profiles(run *run, const scenario *scenario)
{
    bool *used = allocate(scenario->tuning.profiles.count, sizeof *used);
    EACH (const observer, observer, scenario->observers) {
        names_add(&run->catalog.observers, observer->name.text);
        EACH (const keyframe, key, observer->profile)
            used[names_find(&scenario->tuning.profile_names, key->value.text)] = true;
    }
    for (size_t i = 0; i < scenario->tuning.profiles.count; i++)
        tuner_declare(run->tuner, scenario->tuning.profiles.items[i], used[i]);
    free(used);
}

static bool check_names(const run *run)
{
    return (!run->tuner || tuner_check_names(run->tuner)) &&
           (run->names_an_agent ||
            window_check_observer(&run->window, &run->catalog.observers, run->problem));
}

static bool open_scenario(run *run, const scenario *scenario)
{
    const run_options *options = &run->options;
    cadence cadence = cadence_of(scenario, options->overrides.hz);
    if (cadence_is_too_long(cadence))
        return complain(run->problem,
                        "at that rate the run would take more steps than the limit of %d",
                        MOST_STEPS);
    run->catalog.name = scenario->name.node ? scenario->name.text : "Scenario";
    run->catalog.tags = scenario->tags;
    run->catalog.detail = options->candidates ? IE_DETAIL_FULL : IE_DETAIL_STEPS;
    if (options->least == IE_DETAIL_FRAMES)
        run->stepper = (stepper){.keeps_answers = true, .way = WAY_CROWD};
    if (!(run->tuner =
              tuner_open(&options->overrides, &scenario->tuning, &run->catalog, run->problem)))
        return false;
    declare_profiles(run, scenario);
    EACH (const char *const, name, scenario->map.agent_names)
        run->names_an_agent |= **name && window_shows_observer(&run->window, *name);
    if (!tuner_settle(run->tuner))
        return false;
    run->player = player_open(scenario, tuner_tuning(run->tuner), cadence,
                              options->candidates || run->stepper.keeps_answers, &run->catalog);
    return check_names(run);
}

static bool open_trace(run *run, const source *source)
{
    const run_options *options = &run->options;
    if (options->overrides.hz > 0)
        return complain(run->problem,
                        "--hz needs a scenario: %s is a trace, which has its own times",
                        source->name);
    if (!history_open(&run->history, source, &run->catalog, run->problem))
        return false;
    run->history.gives_names_back = !options->with_rolled_back;
    bool tuned = overrides_change_profiles(&options->overrides);
    ie_detail least =
        tuned || options->least > IE_DETAIL_INPUTS ? IE_DETAIL_INPUTS : options->least;
    if (run->catalog.detail < least)
        return complain(
            run->problem, "%s has only the detail \"%s\"; %s needs %s\"inputs\" or \"full\"",
            source->name, ie_detail_name(run->catalog.detail), tuned ? "another profile" : "this",
            least == IE_DETAIL_STEPS ? "\"steps\", " : "");
    run->implied_steps =
        (implied_steps){&run->history, &run->window, .to_the_end = options->to_the_end};
    /* A window may have left nothing of one that the trace says it covers. */
    run->names_an_agent = same_text(source->outline.covers.observer, run->window.observer);
    return !tuned ||
           (run->tuner = tuner_open(&options->overrides, NULL, &run->catalog, run->problem));
}

run *run_open(source *source, const run_options *options, text *problem)
{
    run *opened = allocate(1, sizeof *opened);
    *opened = (run){source, *options, options->window ? *options->window : WHOLE_RUN, problem,
                    .stepper.way = options->way};
    opened->options.candidates |=
        options->least == IE_DETAIL_INPUTS || options->least == IE_DETAIL_FULL;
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

/* One that was not asked about counts as wholly perceived, which only matters if it is chosen. */
static bool needs_an_answer(const step *step)
{
    if (!step->answers || step->status != IE_OK || !step->decision.selected || step->decision.lost)
        return false;
    EACH (const ie_answer, answer, *step->answers) {
        if (step->frame->candidates[answer->index].id == step->decision.selected)
            return false;
    }
    return true;
}

static void take_recorded_step(run *run, step *step, bool is_shown)
{
    const run_options *options = &run->options;
    ie_detail detail = detail_level(run->catalog.detail);
    bool is_stepped =
        detail == IE_DETAIL_INPUTS ||
        (detail == IE_DETAIL_FULL && (run->tuner || options->step_again || !options->as_written));
    /* A memory that was restored wrongly must show, since it may be why two peers part. */
    if (step->resumes && !options->with_rolled_back &&
        (!is_stepped || run->tuner || options->step_again || stepper_agrees(&run->stepper, step)))
        step->origin = IE_MEMORY_CONTINUED;
    if (!is_stepped)
        return;
    if (step->frame && run->stepper.traced)
        list_own_candidates(step, &run->own_candidates);
    run->stepper.traced |= is_shown && !step->frame;
    if (run->tuner)
        stepper_step(&run->stepper, step);
    else if (options->step_again)
        step_again_untuned(run, step);
    else
        stepper_follow(&run->stepper, step);
    run->counts.unanswered += run->tuner && is_shown && needs_an_answer(step);
}

static bool take_step(run *run, step *step, bool is_shown)
{
    if (run->tuner && !give_profile(run, step))
        return false;
    run->stepper.traced = is_shown && run->options.candidates;
    run->stepper.only_changes = !is_shown || run->options.only_changes;
    if (run->player)
        player_step(run->player, &run->stepper);
    else
        take_recorded_step(run, step, is_shown);

    uint8_t *before = &AT(run->shown, step->observer);
    bool begins_a_stay =
        *before == NONE_OF_ITS_STAY && (run->writes_every_part || !run->options.with_rolled_back);
    if (step->origin == IE_MEMORY_CONTINUED &&
        (*before == NOT_ITS_LAST_STEP || (begins_a_stay && step->before.has_stepped)))
        step->origin = IE_MEMORY_LOADED;
    else if (step->origin == IE_MEMORY_RESET && begins_a_stay)
        step->origin = IE_MEMORY_CONTINUED;
    *before = is_shown ? ITS_LAST_STEP : NOT_ITS_LAST_STEP;
    run->ended |= run->player && step->inputs.now_ms > run->window.to_ms;
    run->last_step = step;
    return true;
}

/* At a part that is only implied, an observer goes on unless it is reset. */
static void end_stay(run *run, size_t observer, const note *note)
{
    if (observer < run->shown.count && (!note->implied || run->writes_every_part))
        run->shown.items[observer] = NONE_OF_ITS_STAY;
    if (observer < run->stepper.observers.count && !note->implied)
        run->stepper.observers.items[observer] = (remembered){0};
}

static void take_note(run *run, const record *record)
{
    const note *note = record->note;
    const char *subject = run->window.observer ? record_subject(record) : NULL;
    run->names_an_agent |= subject && window_shows_observer(&run->window, subject);
    if (note->type == NOTE_LEAVE && !note->implied)
        end_stay(run, names_find(&run->catalog.observers, note->observer), note);
    for (size_t i = 0; note->type == NOTE_PART && i < run->shown.count; i++)
        end_stay(run, i, note);
}

/* False if reading cannot go on. */
static bool report_damage(run *run, const record *record)
{
    source *source = run->source;
    const damage *damage = &record->damage;
    if (damage->fatal)
        return complain(run->problem, "%s:%zu: %s", source->name, record->line, damage->message);
    if (!source->warned_of_damage)
        complain(run->problem, "%s:%zu: warning: %s%s", source->name, record->line, damage->message,
                 run->truncated ? "; using its whole steps" : "");
    source->warned_of_damage = true;
    return true;
}

static void end_trace(run *run)
{
    /* The trace's count of steps is of them all. */
    if (!window_is_whole(&run->window))
        run->catalog.unseen_steps = 0;
    run->failed = run->history.lines.failed || !check_names(run);
    uint64_t count = run->counts.unanswered;
    if (count && !run->source->warned_of_answers)
        complain(run->problem,
                 "%s: warning: %" PRIu64 " step%s chose a candidate that the game's perception "
                 "callback was never asked about, taking it to be in plain view",
                 run->source->name, count, plural(count));
    run->source->warned_of_answers |= count > 0;
}

/* The trace's next record, but for those that the run deals with itself. */
static record *next_of_trace(run *run)
{
    bool only_changes = run->catalog.detail == IE_DETAIL_CHANGES;
    for (record *record; (record = only_changes ? implied_steps_next(&run->implied_steps)
                                                : history_next(&run->history));) {
        bool is_damage = record->type == RECORD_DAMAGE;
        run->truncated |= is_damage && same_text(record->damage.rule, "cut");
        run->counts.rolled_back += record->rolled_back && record->type == RECORD_STEP &&
                                   window_keeps(&run->window, record);
        if (record->rolled_back && !run->options.with_rolled_back)
            continue;
        if (run->tuner && record->type == RECORD_NOTE)
            tuner_learn(run->tuner, record->note);
        if (record->type == RECORD_PROFILE && run->tuner)
            tuner_declare(run->tuner, record->profile, true);
        else if (!is_damage || run->options.with_damage)
            return record;
        else if (!report_damage(run, record))
            return fail(run);
    }
    end_trace(run);
    return NULL;
}

const record *run_next(run *run)
{
    if (run->spelled)
        fields_free(run->spelled);
    run->spelled = NULL;
    while (!run->ended) {
        if (!run->waiting)
            run->waiting =
                run->player ? player_next(run->player, &run->profile_name) : next_of_trace(run);
        record *record = run->waiting;
        if (!record)
            break;
        if (run->tuner && !tuner_settle(run->tuner))
            return fail(run);
        if (run->tuner && (run->news.profile = tuner_next_news(run->tuner))) {
            run->news.part = record->part;
            return &run->news;
        }
        run->waiting = NULL;
        bool is_shown = !run->options.window || window_keeps(&run->window, record);
        if (record->type == RECORD_NOTE)
            take_note(run, record);
        else if (record->type == RECORD_STEP && !take_step(run, record->step, is_shown))
            return fail(run);
        if (is_shown && record->type == RECORD_NOTE && !record->note->as_read)
            note_add_line(run->spelled = record->note, &run->catalog.pool, &run->spelling);
        if (is_shown)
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

const step *run_add_candidates(run *run)
{
    step *step = run->last_step;
    if (step->trace.values || (!run->player && run->catalog.detail < IE_DETAIL_INPUTS))
        return step;
    if (run->player)
        player_list_candidates(run->player);
    else if (step->frame)
        list_own_candidates(step, &run->own_candidates);
    ie_origin origin = step->origin;
    step->origin = IE_MEMORY_LOADED;
    run->spare_stepper.traced = true;
    stepper_follow(&run->spare_stepper, step);
    step->origin = origin;
    return step;
}

bool run_needs_coverage(const run *run, ie_detail detail)
{
    const run_outline *outline = &run->source->outline;
    bool knows_every_stay = outline->says_coverage || run->catalog.detail != IE_DETAIL_CHANGES;
    return knows_every_stay && (detail == IE_DETAIL_CHANGES || !window_is_whole(&run->window) ||
                                run->catalog.says_coverage);
}

void run_write(run *run, ie_detail detail, bool with_coverage, ie_sink *sink, void *user)
{
    text lines = {0};
    trace_writer writer = trace_writer_open(&run->catalog, detail, &lines);
    if (with_coverage)
        trace_write_coverage(&writer, window_within(&run->source->outline.covers, &run->window));
    run->writes_every_part = with_coverage || !run->options.with_rolled_back;
    bool is_wanted = true;
    for (const record *record; is_wanted && (record = run_next(run));) {
        if (note_of(record, NOTE_PART) && run->writes_every_part)
            record->note->implied = false;
        trace_write(&writer, record);
        is_wanted = !lines.size || sink(user, lines.bytes, lines.size);
        lines.size = 0;
    }
    ie_count_unwritten_steps(writer.recorder, run->catalog.unseen_steps);
    trace_writer_close(&writer, !run->failed && !run->truncated);
    if (is_wanted)
        sink(user, lines.bytes, lines.size);
    text_free(&lines);
}

void run_write_trace(run *run, ie_detail detail, text *out)
{
    run_write(run, detail, false, text_sink, out);
}

bool run_close(run *run)
{
    bool failed = run_failed(run);
    if (run) {
        if (run->spelled)
            fields_free(run->spelled);
        text_free(&run->spelling);
        player_close(run->player);
        history_close(&run->history);
        tuner_close(run->tuner);
        stepper_free(&run->stepper);
        stepper_free(&run->spare_stepper);
        catalog_free(&run->catalog);
        candidate_list_free(&run->own_candidates);
        free(run->implied_steps.last_steps.items);
        free(run->shown.items);
        free(run);
    }
    return !failed;
}

bool run_failed(const run *run)
{
    return !run || run->failed;
}

const catalog *run_catalog(const run *run)
{
    return &run->catalog;
}

ie_detail run_detail(const run *run)
{
    if (run->catalog.detail == IE_DETAIL_FRAMES)
        return run->options.candidates ? IE_DETAIL_FULL : IE_DETAIL_STEPS;
    return run->catalog.detail == IE_DETAIL_INPUTS ? IE_DETAIL_FULL : run->catalog.detail;
}

bool run_was_truncated(const run *run)
{
    return run->truncated;
}

run_counts run_counted(const run *run)
{
    return run->counts;
}
