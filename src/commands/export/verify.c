#include "commands/export/verify.h"
#include "tool/run/run.h"

#include <stdlib.h>

static bool agrees(const excerpt *excerpt, const turn *recorded, const step *step, text *problem)
{
    const char *target =
        recorded->target == NOT_FOUND ? NULL : excerpt->things.items[recorded->target].name;
    if (recorded->ms == step->inputs.now_ms && step->status == IE_OK &&
        recorded->decision == step->decision.kind && recorded->reason == step->decision.reason &&
        same_text(target, step->named.target))
        return true;
    return complain(problem, "at %s s %s has %s %s (%s) in the run, but %s %s (%s) in the scenario",
                    as_seconds(recorded->ms).text, step->observer_name,
                    decision_word(recorded->decision), target ? target : "nobody",
                    reason_word(recorded->reason), decision_word(step->decision.kind),
                    step->named.target ? step->named.target : "nobody",
                    reason_word(step->decision.reason));
}

static bool decides_alike(const excerpt *excerpt, source *source, text *problem)
{
    size_t *done = allocate(excerpt->stints.count, sizeof *done);
    uint64_t steps = 0;
    run_options options = {0};
    run *run = run_open(source, &options, problem);
    bool alike = run;
    for (const step *step; alike && (step = run_next_step(run)); steps++) {
        const stint *own = &excerpt->stints.items[step->observer];
        size_t turn = done[step->observer]++;
        alike = turn >= own->turns.count || agrees(excerpt, &own->turns.items[turn], step, problem);
    }
    free(done);
    return run_close(run) && alike &&
           (steps == excerpt->steps ||
            complain(problem, "the scenario does not step when the run did"));
}

bool rehearse(const excerpt *excerpt, const text *scenario, const char *path, text *problem)
{
    document document = {.name = path, .problem = problem};
    source source = {.name = path};
    text_add(&document.source, scenario->bytes, scenario->size);
    if (document_parse(&document))
        source.scenario = scenario_from(&document);
    document_free(&document);
    bool alike = source.scenario && decides_alike(excerpt, &source, problem);
    scenario_free(source.scenario);
    return alike;
}
