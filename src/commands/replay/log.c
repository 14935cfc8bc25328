#include "commands/replay/replay.h"
#include "tool/words/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SMALLEST_CROWD = 13, USUAL_NAME = 10 };

struct run_log {
    const listing *listing;
    const catalog *catalog;
    text *out;
    bool lists_steps, has_heading;
    int time_width, target_width;
    int observer_width; /* 0 leaves that column out */
    const char *only_observer;
    names profiles;
    summary summary;
    map_log map;
};

/* A trace's columns widen instead, as longer names turn up. */
static void fit_to_scenario(run_log *log, const scenario *scenario, const window *window)
{
    log->observer_width = (int)strlen("observer");
    log->target_width = (int)strlen("target");
    EACH (const char *const, name, scenario->observer_names) {
        if (window_shows_observer(window, *name)) {
            widen_column(&log->observer_width, *name, WIDEST_NAME);
            log->only_observer = *name;
        }
    }
    EACH (const char *const, name, scenario->map.agent_names)
        widen_column(&log->observer_width, *name, WIDEST_NAME);
    EACH (const char *const, name, scenario->map.point_names)
        widen_column(&log->target_width, *name, WIDEST_NAME);
    EACH (const char *const, name, scenario->map.link_names)
        widen_column(&log->target_width, *name, WIDEST_NAME);
    if (observers_shown(log->listing->source, window) == 1 && !scenario->map.node)
        log->observer_width = 0;
    EACH (const char *const, name, scenario->candidate_names)
        widen_column(&log->target_width, *name, WIDEST_NAME);
    cadence cadence = cadence_of(scenario, 0);
    int64_t from_ms = window->from_ms > cadence.start_ms ? window->from_ms : cadence.start_ms;
    int64_t to_ms = window->to_ms < cadence.end_ms ? window->to_ms : cadence.end_ms;
    widen_column(&log->time_width, as_seconds(cadence.end_ms).text, WIDEST_NAME);
    log->summary.slice_ms = to_ms > from_ms ? (uint64_t)(to_ms - from_ms) / SUMMARY_SLICES + 1 : 1;
}

run_log *log_open(const listing *listing)
{
    const source *source = listing->source;
    run_log *log = allocate(1, sizeof *log);
    *log = (run_log){listing,
                     run_catalog(listing->run),
                     listing->out,
                     .time_width = 6,
                     .target_width = USUAL_NAME,
                     .observer_width = USUAL_NAME,
                     .map.listing = listing};
    log->lists_steps = !listing->may_sum_up ||
                       (!source->scenario && log->catalog->detail != IE_DETAIL_FRAMES) ||
                       observers_shown(source, &listing->window) < SMALLEST_CROWD;
    if (source->scenario)
        fit_to_scenario(log, source->scenario, &listing->window);
    return log;
}

static void print_title(const run_log *log)
{
    text *out = log->out;
    print_styled(out, BOLD, "%s", log->catalog->name);
    if (log->observer_width == 0)
        text_print(out, ": %s", log->only_observer);
    for (size_t i = 0; i < log->profiles.count && log->profiles.count <= 4; i++)
        text_print(out, ", %s%s",
                   i                         ? ""
                   : log->profiles.count > 1 ? "profiles "
                                             : "profile ",
                   log->profiles.items[i]);
    text_put(out, "\n\n");
}

static void print_heading(run_log *log)
{
    text *out = log->out;
    print_title(log);
    print_styled(out, DIM, "%*s  %-*s%sdecision  %-*s  score  why", log->time_width + 2, "time",
                 log->observer_width, log->observer_width ? "observer" : "",
                 log->observer_width ? "  " : "", log->target_width, "target");
    text_put(out, "\n");
    log->has_heading = true;
}

static void begin_row(run_log *log, int64_t time_ms, const char *observer, const char *word,
                      style style)
{
    spelled time = as_seconds(time_ms);
    widen_column(&log->time_width, time.text, WIDEST_NAME);
    if (!log->has_heading)
        print_heading(log);
    text_print(log->out, "%*s s  ", log->time_width, time.text);
    if (log->observer_width) {
        widen_column(&log->observer_width, observer, WIDEST_NAME);
        text_pad(log->out, observer, log->observer_width);
        text_put(log->out, "  ");
    }
    print_styled(log->out, style, "%-8s", word);
    text_put(log->out, "  ");
}

static void print_target(run_log *log, const char *target, bool has_score, double score)
{
    widen_column(&log->target_width, target, WIDEST_NAME);
    text_pad(log->out, target, log->target_width);
    if (has_score)
        text_print(log->out, "  %5.2f  ", score);
    else
        text_put(log->out, "      -  ");
}

static void end_row(run_log *log, const record *record)
{
    if (record->rolled_back)
        print_styled(log->out, CAUTION, " (rolled back)");
    text_put(log->out, "\n");
}

static void print_candidate(const run_log *log, const step *step, size_t place)
{
    text *out = log->out;
    const ie_values *v = &step->trace.values[place];
    text_repeat(out, " ",
                (size_t)(log->time_width + log->observer_width) + (log->observer_width ? 16 : 14));
    text_style(out, DIM);
    text_pad(out, step->names[place], log->target_width);
    if (v->eligibility == IE_ELIGIBLE) {
        text_print(out, "  %5.2f  gate %.2f x preference %.2f + novelty %.2f", v->score, v->gate,
                   v->preference, v->novelty);
    } else {
        text_put(out, "      -  ");
        say_eligibility(out, (ie_eligibility)v->eligibility, ie_entry_of(step->hidden, place));
    }
    text_style(out, PLAIN);
    text_put(out, "\n");
}

static void print_step(run_log *log, const record *record)
{
    static const style styles[] = {[IE_NONE] = DIM,
                                   [IE_ACQUIRE] = GOOD,
                                   [IE_KEEP] = DIM,
                                   [IE_SWITCH] = ACCENT,
                                   [IE_CLEAR] = CAUTION};
    text *out = log->out;
    const step *step = record->step;
    bool failed = step->status != IE_OK;
    if (step->origin == IE_MEMORY_RESET) {
        begin_row(log, step->inputs.now_ms, step->observer_name, "(reset)", CAUTION);
        print_target(log, "-", false, 0);
        text_put(out, "The host cleared its memory.");
        end_row(log, record);
    }
    if (log->listing->detail == IE_DETAIL_CHANGES && !failed && !step_is_change(step))
        return;
    const char *target = step->named.target ? step->named.target : "-";
    begin_row(log, step->inputs.now_ms, step->observer_name,
              failed ? "(failed)" : decision_word(step->decision.kind),
              failed ? BAD : styles[step->decision.kind]);
    print_target(log, target, step->named.target && step->profile, step->decision.score);
    say_reason(out, step);
    end_row(log, record);
    for (size_t i = 0;
         log->listing->detail == IE_DETAIL_FULL && step->trace.values && i < step->inputs.count;
         i++)
        print_candidate(log, step, i);
}

static void print_note(run_log *log, const record *record)
{
    const note *note = record->note;
    if (note->type == NOTE_MARK) {
        begin_row(log, note->time_ms, "", "(mark)", BOLD);
        text_print(log->out, "%s\n", note->text);
    } else if (!log->lists_steps ||
               !window_holds(&log->listing->window, NULL, (instant){record->part, note->time_ms})) {
        return;
    } else if (note->type == NOTE_PART) {
        begin_row(log, note->time_ms, "", "(part)", BOLD);
        text_print(log->out, "Part %zu%s%s\n", record->part, note->text ? ": " : "",
                   note->text ? note->text : "");
    } else if (note->type == NOTE_ROLLBACK) {
        begin_row(log, note->time_ms, "", "(redo)", CAUTION);
        text_put(log->out, "The game rolls back to this time.\n");
    } else if (note->type == NOTE_LEAVE && !note->implied) {
        begin_row(log, note->time_ms, note->observer, "(leave)", DIM);
        print_target(log, "-", false, 0);
        text_put(log->out, "It is gone.");
        end_row(log, record);
    }
}

static void print_map_row(run_log *log, const record *record)
{
    map_row *row = map_log_row(&log->map, record);
    if (!row || !log->lists_steps)
        return;
    begin_row(log, record->note->time_ms, row->agent, row->word, row->style);
    print_target(log, row->point, row->has_score, row->score);
    text_put(log->out, text_string(&row->why));
    end_row(log, record);
}

void log_add(run_log *log, const record *record)
{
    if (!record->rolled_back)
        summary_record(&log->summary, record, &log->catalog->observers);
    if (record->type == RECORD_PROFILE) {
        names_add(&log->profiles, record->profile->name);
    } else if (record->type == RECORD_NOTE) {
        print_note(log, record);
        print_map_row(log, record);
    } else if (record->type == RECORD_STEP && log->lists_steps) {
        print_step(log, record);
    }
}

static void print_parts(text *out, const run_outline *outline)
{
    print_styled(out, DIM, "  part  %11s  %11s  name", "from", "to");
    text_put(out, "\n");
    EACH (const run_part, part, outline->parts) {
        bool has_times = part->from_ms <= part->to_ms;
        text_print(out, "  %4zu  %9s s  %9s s  %s\n", part->number,
                   has_times ? as_seconds(part->from_ms).text : "-",
                   has_times ? as_seconds(part->to_ms).text : "-", part->name ? part->name : "-");
    }
    text_put(out, "\n");
}

static void print_summary(run_log *log)
{
    text *out = log->out;
    summary *summary = &log->summary;
    uint64_t steps = summary->steps + log->catalog->unseen_steps;
    summary_finish(summary);
    if (log->has_heading)
        text_put(out, "\n");
    else
        print_title(log);
    if (log->listing->source->outline.parts.count > 1)
        print_parts(out, &log->listing->source->outline);
    if (log->map.began)
        text_print(out, "%" PRIu64 " pick%s and %" PRIu64 " arrival%s on the map.\n",
                   log->map.picks, plural(log->map.picks), log->map.arrivals,
                   plural(log->map.arrivals));
    if (log->map.began && steps + summary->failed_steps == 0)
        return;
    say_changes(out, summary->decisions);
    /* A window on a trace of changes cannot say how many steps it stands for. */
    if (log->catalog->detail != IE_DETAIL_CHANGES || log->catalog->unseen_steps)
        text_print(out, " in %" PRIu64 " step%s", steps, plural(steps));
    if (summary->observer_count > 1)
        text_print(out, " of %zu observers", summary->observer_count);
    if (summary->failed_steps)
        text_print(out, "; %" PRIu64 " more failed", summary->failed_steps);
    text_put(out, ".\n");
    uint64_t rolled_back = run_counted(log->listing->run).rolled_back;
    if (rolled_back)
        text_print(out, "That leaves out %" PRIu64 " step%s that the game rolled back%s.\n",
                   rolled_back, plural(rolled_back),
                   log->listing->with_rolled_back ? "" : "; see --history all");
    if (summary->targets.count > 1 && summary->last_ms > summary->first_ms &&
        log->catalog->detail != IE_DETAIL_CHANGES) {
        text_put(out, "\n");
        print_watchers(out, summary);
    }
    if (!log->lists_steps)
        text_put(out, "\nFor each change, add --observer NAME, or --detail changes.\n");
}

void log_close(run_log *log)
{
    if (!run_failed(log->listing->run))
        print_summary(log);
    names_free(&log->profiles);
    map_state_free(&log->map.map);
    text_free(&log->map.row.why);
    summary_free(&log->summary);
    free(log);
}
