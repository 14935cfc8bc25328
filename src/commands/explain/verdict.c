/* Why an expectation failed, for `check`. */
#include "commands/explain/explain.h"

static void explain_missed_step(text *out, source *source, const overrides *overrides,
                                const verdict *verdict)
{
    const expectation *expected = verdict->expected;
    window window = WHOLE_RUN;
    window.observer = observer_at(source->scenario, verdict->observer)->name.text;
    window.from_ms = window.to_ms = verdict->time_ms;
    run *run = run_open(source, &(run_options){*overrides, &window, .candidates = true}, out);
    const step *step = run ? run_next_step(run) : NULL;
    const char *featured = expected->score.node      ? expected->score.name.text
                           : expected->acquires.node ? expected->acquires.text
                                                     : expected->target.text;
    if (step)
        explain_step(
            out, step,
            &(step_notes){.tags = &run_catalog(run)->tags, .featured = featured, .most_listed = 4});
    run_close(run);
}

void explain_verdict(text *out, source *source, const overrides *overrides, const verdict *verdict)
{
    if (is_about_the_map(verdict->expected))
        explain_missed_pick(source, overrides, verdict, out);
    else if (verdict->observer != NOT_FOUND && verdict->clause != CLAUSE_NO_STEP)
        explain_missed_step(out, source, overrides, verdict);
}
