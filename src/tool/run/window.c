#include "tool/run/run.h"

static const char mark_prefix[] = "mark:";

bool window_is_whole(const window *window)
{
    return !window->observer && window->from_ms == INT64_MIN && window->to_ms == INT64_MAX;
}

bool window_shows_observer(const window *window, const char *name)
{
    return !window->observer || glob_matches(window->observer, name);
}

bool window_shows(const window *window, const char *observer, int64_t time_ms)
{
    return time_ms >= window->from_ms && time_ms <= window->to_ms &&
           (!observer || window_shows_observer(window, observer));
}

bool window_shows_note(const window *window, fields *note)
{
    int64_t time_ms;
    if (!note_time(note, &time_ms) || (time_ms < window->from_ms && note_is_state(note)))
        time_ms = window->from_ms;
    return window_shows(window, window->observer ? note_subject(note) : NULL, time_ms);
}

bool window_check_observer(const window *window, const names *observers, text *problem)
{
    EACH (const char *const, name, *observers) {
        if (window_shows_observer(window, *name))
            return true;
    }
    if (!window->observer)
        return true;
    guess guess = names_guess(observers, window->observer);
    return complain_unknown(problem, "observer", &guess);
}

bool moment_needs_a_pass(const char *written)
{
    return written && (*written == '+' || starts_with(written, mark_prefix));
}

/* With no mark to look for, finds the first time of all. */
static bool search_trace(source *source, const char *mark, int64_t *time_ms, text *problem)
{
    run *run = run_open(source, &(run_options){.as_written = true}, problem);
    if (!run)
        return false;
    guess guess = {.typed = mark};
    bool found = false;
    for (const record *record; !found && (record = run_next(run));) {
        if (record->type == RECORD_STEP) {
            *time_ms = record->step->inputs.now_ms;
            found = !mark;
        } else if (record->type == RECORD_NOTE && note_time(record->note, time_ms)) {
            const char *words = type_is(record->note, "mark")
                                    ? field_text(record->note, optional(record->note, "text"))
                                    : NULL;
            found = !mark || name_fits(mark, words);
            if (mark && words)
                guess_offer(&guess, words);
        }
    }
    if (!found && !run_failed(run) && mark)
        complain_unknown(problem, "mark", &guess);
    else if (!found && !run_failed(run))
        complain(problem, "%s has no step to count from", source->name);
    run_close(run);
    return found;
}

bool find_moment(source *source, const char *written, int64_t *time_ms, text *problem)
{
    if (starts_with(written, mark_prefix)) {
        if (source->scenario)
            return complain(problem, "only a recording has marks, and %s is a scenario",
                            source->name);
        return search_trace(source, written + strlen(mark_prefix), time_ms, problem);
    }
    if (!parse_time(written, time_ms))
        return complain(problem, "found \"%s\", expected " TIME_FORMS ", +TIME or mark:TEXT",
                        written);
    if (*written != '+')
        return true;
    int64_t start_ms = source->scenario ? ms_or(source->scenario->clock.start, 0) : 0;
    if (!source->scenario && !search_trace(source, NULL, &start_ms, problem))
        return false;
    *time_ms = start_ms > INT64_MAX - *time_ms ? INT64_MAX : start_ms + *time_ms;
    return true;
}
