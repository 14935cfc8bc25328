#include "commands/explain/explain.h"
#include "commands/explain/pick_text.h"

static bool is_among(const names *known, const char *name)
{
    return name && names_find(known, name) != NOT_FOUND;
}

bool asks_about_a_pick(const invocation *call, source *source)
{
    const scenario *scenario = source->scenario;
    const char *who = option(call, "observer"), *what = option(call, "candidate");
    if (option(call, "agent") || option(call, "point") || opening_of(source).only_a_map)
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

static bool complain_of_no_pick(const pick_story *story, const source *source, text *problem)
{
    text_print(problem, "%s has no pick on a map", source->name);
    if (story->agent)
        text_print(problem, " by \"%s\"", story->agent);
    if (story->until_ms != INT64_MAX)
        text_print(problem, " up to %s s", as_seconds(story->until_ms).text);
    if (story->agent) {
        guess guess = names_guess(&story->pickers, story->agent);
        guess_tell(&guess, problem);
    }
    text_put(problem, "\n");
    return false;
}

static bool can_be_told(const pick_story *story, const source *source, text *problem)
{
    const names *points = &story->map.point_names;
    if (!story->pick)
        return complain_of_no_pick(story, source, problem);
    if (!story->map.known)
        return complain(problem, "%s has picks, but no record of the map itself", source->name);
    if (!story->asked || is_among(points, story->asked) ||
        (source->scenario && is_among(&source->scenario->map.point_names, story->asked)))
        return true;
    guess guess = names_guess(points, story->asked);
    return complain_unknown(problem, "point", &guess);
}

/* Close the run once the story has been told. */
static run *read_story(source *source, const overrides *overrides, pick_story *story, text *problem)
{
    run_options options = {*overrides, .least = IE_DETAIL_STEPS, .as_written = true};
    run *run = run_open(source, &options, problem);
    for (const record *record; run && (record = run_next(run)) && pick_story_add(story, record);)
        continue;
    return run;
}

void explain_missed_pick(source *source, const overrides *overrides, const verdict *verdict,
                         text *out)
{
    if (verdict->clause != CLAUSE_PICKS_NOW && verdict->clause != CLAUSE_NEVER_PICKS)
        return;
    const map_spec *map = &source->scenario->map;
    const char *wanted = verdict->expected->picks.text;
    pick_story story = {verdict->time_ms, map->agent_names.items[verdict->observer],
                        .asked = is_among(&map->point_names, wanted) ? wanted : NULL};
    run *run = read_story(source, overrides, &story, out);
    if (story.pick)
        explain_pick(out, &story);
    pick_story_free(&story);
    run_close(run);
}

int explain_a_pick(invocation *call, source *source)
{
    int64_t time_ms = INT64_MAX;
    if (option(call, "from") || option(call, "to"))
        return misused(call, "a pick is named by --at, not by --from or --to");
    if (option(call, "at") && !find_moment(source, option(call, "at"), &time_ms, call->problem))
        return EXIT_TROUBLE;
    pick_story story = {time_ms, either_option(call, "agent", "observer"),
                        .asked = either_option(call, "point", "candidate")};
    run *run = read_story(source, &call->overrides, &story, call->problem);
    bool told = !run_failed(run) && can_be_told(&story, source, call->problem);
    if (told)
        (call->format == FORMAT_JSON ? put_pick_json : explain_pick)(call->out, &story);
    pick_story_free(&story);
    run_close(run);
    return told ? EXIT_FINE : EXIT_TROUBLE;
}
