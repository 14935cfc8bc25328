#include "commands/explain/internal.h"

/* Finds an agent's last pick by a time. It must not outlive the run. */
typedef struct pick_finder {
    int64_t until_ms;  /* with INT64_MAX, a pick of the point asked about goes before later ones */
    const char *agent; /* a name or a glob; NULL for anyone */
    const char *asked; /* a point; may be NULL */
    weighed_pick pick;
    size_t part;
    names pickers; /* every agent that picked by then */
    map_state map;
    map_history history;
} pick_finder;

static bool is_wanted(const pick_finder *finder, const note *best)
{
    bool has_a_better = finder->until_ms == INT64_MAX && finder->asked && finder->pick.note &&
                        same_text(finder->pick.note->point, finder->asked) &&
                        !same_text(best->point, finder->asked);
    return !has_a_better && (!finder->agent || name_fits(finder->agent, best->agent));
}

/* False once the map's records are past the time. */
static bool finder_add(pick_finder *finder, const run *run, const record *record)
{
    const note *note = map_note_of(record);
    if (!note || note->time_ms > finder->until_ms)
        return !note;
    weigh_recorded_factors(&finder->pick, note);
    if (note->type == NOTE_BEST && note->agent)
        names_add(&finder->pickers, note->agent);
    if (note->type == NOTE_BEST && is_wanted(finder, note)) {
        weigh_pick(&finder->pick, &finder->map, note, finder->asked);
        finder->part = record->part;
        map_history_mark_pick(&finder->history, run_tuning(run));
    }
    map_history_add(&finder->history, record);
    map_apply(&finder->map, note);
    return true;
}

static void finder_free(pick_finder *finder)
{
    weighed_pick_free(&finder->pick);
    map_state_free(&finder->map);
    map_history_free(&finder->history);
    names_free(&finder->pickers);
}

static bool is_among(const names *known, const char *name)
{
    return name && names_find(known, name) != NOT_FOUND;
}

bool asks_about_a_pick(const invocation *call, source *source)
{
    const scenario *scenario = source->scenario;
    const char *who = option(call, "observer"), *what = option(call, "candidate");
    if (option(call, "agent") || option(call, "point") || source->outline.only_a_map)
        return true;
    return scenario && ((is_among(&scenario->map.point_names, what) &&
                         !is_among(&scenario->candidate_names, what)) ||
                        (is_among(&scenario->map.agent_names, who) &&
                         !is_among(&scenario->observer_names, who)));
}

static const char *either_option(const invocation *call, const char *name, const char *other)
{
    return option(call, name) ? option(call, name) : option(call, other);
}

static bool complain_of_no_pick(const pick_finder *finder, const source *source, text *problem)
{
    text_print(problem, "%s has no pick on a map", source->name);
    if (finder->agent)
        text_print(problem, " by \"%s\"", finder->agent);
    if (finder->until_ms != INT64_MAX)
        text_print(problem, " up to %s s", as_seconds(finder->until_ms).text);
    if (finder->agent) {
        guess guess = names_guess(&finder->pickers, finder->agent);
        guess_tell(&guess, problem);
    }
    text_put(problem, "\n");
    return false;
}

static bool can_be_told(const pick_finder *finder, const source *source, text *problem)
{
    const names *points = &finder->map.point_names;
    if (!finder->pick.note)
        return complain_of_no_pick(finder, source, problem);
    if (!finder->map.known)
        return complain(problem, "%s has picks, but no record of the map itself", source->name);
    if (!finder->asked || is_among(points, finder->asked) ||
        (source->scenario && is_among(&source->scenario->map.point_names, finder->asked)))
        return true;
    guess guess = names_guess(points, finder->asked);
    return complain_unknown(problem, "point", &guess);
}

static void tell_pick(invocation *call, const source *source, pick_finder *finder)
{
    what_ifs changes = find_pick_what_ifs(&finder->history, &finder->pick);
    if (call->format == FORMAT_JSON) {
        put_pick_json(call->out, &finder->pick, &changes,
                      source->outline.parts.count > 1 ? finder->part : 0);
    } else {
        show_part(call->out, source, finder->part);
        explain_pick(call->out, &finder->pick);
        text_put(call->out, "\n");
        show_what_ifs(call->out, finder->asked, &changes);
    }
    what_ifs_free(&changes);
}

int explain_a_pick(invocation *call, source *source, instant when)
{
    if (option(call, "from") || option(call, "to"))
        return misused(call, "a pick is named by --at, not by --from or --to");
    window window = WHOLE_RUN;
    if (source->outline.parts.count > 1 && (when.part || when.ms != INT64_MAX))
        window.first_part = window.last_part = part_meant(source, when, NULL, true);
    pick_finder finder = {when.ms, either_option(call, "agent", "observer"),
                          .asked = either_option(call, "point", "candidate")};
    run_options options = {call->overrides, &window, .least = IE_DETAIL_STEPS, .as_written = true};
    run *run = run_open(source, &options, call->problem);
    for (const record *record; run && (record = run_next(run)) && finder_add(&finder, run, record);)
        continue;
    bool told = !run_failed(run) && can_be_told(&finder, source, call->problem);
    if (told)
        tell_pick(call, source, &finder);
    finder_free(&finder);
    run_close(run);
    return told ? EXIT_FINE : EXIT_TROUBLE;
}
