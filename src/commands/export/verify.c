#include "commands/export/slice.h"

#include <stdlib.h>

static bool agrees(const slice *slice, const slice_step *recorded, const step *step, text *problem)
{
    const char *target =
        recorded->target == NOT_FOUND ? NULL : slice->candidates.items[recorded->target].name;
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

static bool decides_alike(const slice *slice, source *source, text *problem)
{
    size_t *done = allocate(slice->segments.count, sizeof *done);
    uint64_t step_count = 0;
    run_options options = {0};
    run *run = run_open(source, &options, problem);
    bool alike = run;
    for (const step *step; alike && (step = run_next_step(run)); step_count++) {
        const observer_segment *own = &slice->segments.items[step->observer];
        size_t done_before = done[step->observer]++;
        alike = done_before >= own->steps.count ||
                agrees(slice, &own->steps.items[done_before], step, problem);
    }
    free(done);
    return run_close(run) && alike &&
           (step_count == slice->step_count ||
            complain(problem, "the scenario does not step when the run did"));
}

bool verify_scenario(const slice *slice, const text *written, const char *path, text *problem)
{
    document document = {.name = path, .problem = problem};
    text_add(&document.source, written->bytes, written->size);
    scenario *loaded = document_parse(&document) ? scenario_from(&document) : NULL;
    document_free(&document);
    source *source = loaded ? source_of_scenario(path, loaded) : NULL;
    bool alike = source && decides_alike(slice, source, problem);
    source_close(source);
    return alike;
}
