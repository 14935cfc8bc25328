#include "tool/run/run.h"

int64_t window_from(const window *window, size_t part)
{
    if (part < window->first_part || (window->last_part && part > window->last_part))
        return INT64_MAX;
    return window->first_part && part > window->first_part ? INT64_MIN : window->from_ms;
}

int64_t window_to(const window *window, size_t part)
{
    if (part < window->first_part || (window->last_part && part > window->last_part))
        return INT64_MIN;
    return part < window->last_part ? INT64_MAX : window->to_ms;
}

bool window_is_whole(const window *window)
{
    return !window->observer && window->from_ms == INT64_MIN && window->to_ms == INT64_MAX &&
           !window->first_part && !window->last_part;
}

bool window_shows_observer(const window *window, const char *name)
{
    return !window->observer || !name || glob_matches(window->observer, name);
}

bool window_holds(const window *window, const char *who, instant when)
{
    return when.ms >= window_from(window, when.part) && when.ms <= window_to(window, when.part) &&
           window_shows_observer(window, who);
}

bool window_keeps(const window *window, const record *record)
{
    const char *who = record_subject(record);
    int64_t time_ms, from_ms = window_from(window, record->part);
    if (!record_time(record, &time_ms))
        return window_shows_observer(window, who);
    bool is_state = record->type == RECORD_NOTE && note_is_state(record->note);
    if ((is_state && time_ms < from_ms) || note_of(record, NOTE_PART))
        time_ms = from_ms;
    return window_holds(window, who, (instant){record->part, time_ms});
}

/* Where an edge in one part meets an edge that holds in every part, it is right for the one. */
window window_within(const window *outer, const window *inner)
{
    window both = {inner->observer ? inner->observer : outer->observer, INT64_MIN, INT64_MAX,
                   inner->first_part > outer->first_part ? inner->first_part : outer->first_part,
                   inner->last_part - 1 < outer->last_part - 1 ? inner->last_part
                                                               : outer->last_part};
    if (outer->observer && !is_glob(outer->observer))
        both.observer = outer->observer;
    const window *windows[] = {outer, inner};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        const window *own = windows[i];
        if ((!own->first_part || own->first_part == both.first_part) && own->from_ms > both.from_ms)
            both.from_ms = own->from_ms;
        if ((!own->last_part || own->last_part == both.last_part) && own->to_ms < both.to_ms)
            both.to_ms = own->to_ms;
    }
    return both;
}

void window_skip_history(window *window, const source *source)
{
    const run_outline *outline = &source->outline;
    if (outline->has_history) {
        struct window start = {NULL, outline->covers.from_ms, INT64_MAX, outline->covers.first_part,
                               0};
        *window = window_within(&start, window);
    }
}

void window_take_one_part(window *window, const source *source, text *problem)
{
    const run_outline *outline = &source->outline;
    const run_part *chosen = NULL;
    size_t held = 0;
    EACH (const run_part, part, outline->parts) {
        if (part->to_ms < window_from(window, part->number) ||
            part->from_ms > window_to(window, part->number))
            continue;
        if (!held++ || (!window->first_part && part->number == window->last_part))
            chosen = part;
    }
    if (!chosen || outline->parts.count == 1)
        return;
    size_t number = chosen->number;
    *window = (struct window){window->observer, window_from(window, number),
                              window_to(window, number), number, number};
    if (held < 2)
        return;
    text_print(problem, "%s: warning: this is only part %zu", source->name, number);
    if (chosen->name)
        text_print(problem, " (%s)", chosen->name);
    complain(problem, " of %zu; choose another with --part", outline->parts.count);
}

size_t observers_shown(const source *source, const window *window)
{
    size_t count = 0;
    const names *all =
        source->scenario ? &source->scenario->observer_names : &source->outline.observers;
    EACH (const char *const, name, *all)
        count += window_shows_observer(window, *name);
    return count;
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
