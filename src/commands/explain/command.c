#include "commands/explain/at_time_text.h"
#include "commands/explain/candidate_history_text.h"
#include "commands/explain/explain.h"

#include <stdlib.h>

typedef struct inquiry {
    invocation *call;
    source *source;
    window window;
    run *run;
    const char *candidate;
    bool candidate_is_known;
    names other_candidates; /* met while it was not, to suggest one */
} inquiry;

static const step *next_step(inquiry *inquiry)
{
    const step *step = run_next_step(inquiry->run);
    if (!step || inquiry->candidate_is_known)
        return step;
    inquiry->candidate_is_known = find_candidate(step, inquiry->candidate) != NOT_FOUND ||
                                  same_text(step->named.previous, inquiry->candidate);
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++)
        names_add(&inquiry->other_candidates, step->names[i]);
    return step;
}

static bool was_read_well(const inquiry *inquiry)
{
    const scenario *scenario = inquiry->source->scenario;
    if (run_failed(inquiry->run) || inquiry->candidate_is_known)
        return !run_failed(inquiry->run);
    guess guess = names_guess(scenario ? &scenario->candidate_names : &inquiry->other_candidates,
                              inquiry->candidate);
    return complain_unknown(inquiry->call->problem, "candidate", &guess);
}

static bool tell_story(inquiry *inquiry)
{
    invocation *call = inquiry->call;
    story story = {.candidate = inquiry->candidate};
    for (const step *step; (step = next_step(inquiry));)
        story_add(&story, step);
    story_finish(&story);
    bool fine = was_read_well(inquiry);
    if (fine && call->format == FORMAT_JSON)
        put_story_json(call->out, &story);
    else if (fine)
        show_story(call->out, &story, option(call, "all"));
    if (fine && call->format != FORMAT_JSON && run_detail(inquiry->run) == IE_DETAIL_CHANGES)
        text_put(call->out, "\nThis trace holds only changes: what comes last may have gone on.\n");
    story_free(&story);
    return fine;
}

/* A recording's observers keep their own times, so only a lone one can tell when to stop. */
static void read_up_to(inquiry *inquiry, snapshot *snapshot)
{
    for (const step *step; (step = next_step(inquiry));) {
        snapshot_add(snapshot, step);
        bool is_alone = same_text(step->observer_name, inquiry->window.observer);
        if (snapshot->has_later_step &&
            (inquiry->source->scenario || (is_alone && inquiry->candidate_is_known)))
            break;
    }
    snapshot_finish(snapshot);
}

static bool is_within_the_run(const inquiry *inquiry, const snapshot *snapshot)
{
    text *problem = inquiry->call->problem;
    spelled asked = as_seconds(snapshot->at_ms);
    int64_t end_ms;
    if (run_detail(inquiry->run) == IE_DETAIL_CHANGES)
        return true;
    if (!snapshot->glimpses.count && snapshot->has_later_step)
        return complain(problem, "there is no step by %s s: the first is at %s s", asked.text,
                        as_seconds(snapshot->next_ms).text);
    if (!snapshot->glimpses.count)
        return complain(problem, "%s has no step to explain", inquiry->source->name);
    if (!starts_with(option(inquiry->call, "at"), "mark:") &&
        snapshot_is_past_the_end(snapshot, &end_ms))
        return complain(problem, "%s s is past the end: the last step is at %s s", asked.text,
                        as_seconds(end_ms).text);
    return true;
}

static what_ifs what_ifs_for(const explained *moment, const step *step)
{
    size_t place = find_candidate(step, moment->candidate);
    if (moment->detail != IE_DETAIL_FULL || step->status != IE_OK ||
        (place == NOT_FOUND && !same_text(step->named.previous, moment->candidate)))
        return (what_ifs){0};
    return find_what_ifs(step, place, moment->tags);
}

static void show_moment(const inquiry *inquiry, const snapshot *snapshot)
{
    invocation *call = inquiry->call;
    size_t count = snapshot->glimpses.count;
    what_ifs *changes = allocate(count, sizeof *changes);
    explained moment = {snapshot,
                        &run_catalog(inquiry->run)->tags,
                        run_detail(inquiry->run),
                        option(call, "all") || call->format == FORMAT_JSON,
                        inquiry->candidate,
                        changes};
    for (size_t i = 0; moment.candidate && !is_summed_up(&moment) && i < count; i++)
        changes[i] = what_ifs_for(&moment, &snapshot->glimpses.items[i].last.step);
    (call->format == FORMAT_JSON ? put_snapshot_json : show_snapshot)(call->out, &moment);
    for (size_t i = 0; i < count; i++)
        free(changes[i].list.items);
    free(changes);
}

static bool explain_moment(inquiry *inquiry, int64_t at_ms)
{
    snapshot snapshot = {.at_ms = at_ms};
    read_up_to(inquiry, &snapshot);
    bool fine = was_read_well(inquiry) && is_within_the_run(inquiry, &snapshot);
    if (fine)
        show_moment(inquiry, &snapshot);
    snapshot_free(&snapshot);
    return fine;
}

static bool needs_no_looking_up(const inquiry *inquiry)
{
    const scenario *scenario = inquiry->source->scenario;
    return !inquiry->candidate || run_detail(inquiry->run) != IE_DETAIL_FULL ||
           (scenario && names_find(&scenario->candidate_names, inquiry->candidate) != NOT_FOUND);
}

static int explain(invocation *call)
{
    const char *at = option(call, "at");
    inquiry inquiry = {call, .candidate = option(call, "candidate")};
    int64_t at_ms = 0;
    if (!at && !inquiry.candidate && !option(call, "agent") && !option(call, "point"))
        return misused(call, "say what to explain: --at TIME, --candidate NAME, or both");
    if (at && (option(call, "from") || option(call, "to")))
        return misused(call, "--at names one step, so it does not go with --from or --to");
    if (!(inquiry.source = open_source(call, call->operands.items[0], moment_needs_a_pass(at))))
        return EXIT_TROUBLE;
    if (asks_about_a_pick(call, inquiry.source))
        return explain_a_pick(call, inquiry.source);
    if (!read_window(call, inquiry.source, &inquiry.window) ||
        (at && !find_moment(inquiry.source, at, &at_ms, call->problem)))
        return EXIT_TROUBLE;
    run_options options = {call->overrides, &inquiry.window, .candidates = true, .to_the_end = !at};
    if (!(inquiry.run = run_open(inquiry.source, &options, call->problem)))
        return EXIT_TROUBLE;
    inquiry.candidate_is_known = needs_no_looking_up(&inquiry);
    bool fine = at ? explain_moment(&inquiry, at_ms) : tell_story(&inquiry);
    names_free(&inquiry.other_candidates);
    return run_close(inquiry.run) && fine ? EXIT_FINE : EXIT_TROUBLE;
}

static const option_spec options[] = {
    {"at", "TIME", "the last step by then; also +TIME or mark:TEXT", 0},
    {"candidate", "NAME", "why that one, or why not; without --at, its story", 0},
    {"agent", "NAME", "on the map: that agent's last pick by then", 0},
    {"point", "NAME", "on the map: why that point, or why not", 0},
    {"all", NULL, "leave out no candidate, and do not sum up a crowd", 0},
    {0}};

const command explain_command = {
    .name = "explain",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Put one decision, or one candidate's story, in words.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT,
    .formats = text_or_json,
    .options = options,
    .example = "interest explain scenarios/showcase.json --at 39.9 --candidate Fox",
    .run = explain,
};
