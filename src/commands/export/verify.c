#include "commands/export/slice.h"
#include "tool/words/words.h"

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
                    decision_word(recorded->decision), or_nobody(target),
                    reason_word(recorded->reason), decision_word(step->decision.kind),
                    or_nobody(step->named.target), reason_word(step->decision.reason));
}

typedef struct verifier {
    const scenario_parts *parts;
    size_t *steps_done, *events_done; /* for each observer, and for each agent */
    uint64_t step_count, pick_count;
    text *problem;
} verifier;

static bool look_agrees(verifier *check, const step *step)
{
    const slice *slice = check->parts->slice;
    const observer_segment *own = &slice->segments.items[step->observer];
    size_t done = check->steps_done[step->observer]++;
    check->step_count++;
    if (done >= own->steps.count)
        return true;
    /* An observer that walks with a roamer may not stand just where it did. */
    bool keeps_score = !check->parts->is_exact || check->parts->form != WITH_ROAMERS ||
                       own->steps.items[done].score == step->decision.score;
    return keeps_score && agrees(slice, &own->steps.items[done], step, check->problem);
}

static bool pick_agrees(verifier *check, const note *made)
{
    const map_slice *search = check->parts->search;
    if (search->window.observer && !glob_matches(search->window.observer, made->agent))
        return true;
    size_t *done = &check->events_done[names_find(&search->map.agent_names, made->agent)];
    while (*done < search->events.count) {
        const slice_map_event *recorded = &search->events.items[(*done)++];
        if (!recorded->is_pinned || !same_text(agent_of(search, recorded->agent), made->agent))
            continue;
        check->pick_count++;
        return (recorded->ms == made->time_ms && same_text(recorded->point, made->point)) ||
               complain(check->problem, "at %s s %s picks %s in the run, but %s in the scenario",
                        as_seconds(recorded->ms).text, made->agent, or_nothing(recorded->point),
                        or_nothing(made->point));
    }
    return false;
}

static agreement replay(verifier *check, source *source)
{
    run_options options = {.only_changes = true};
    run *run = run_open(source, &options, check->problem);
    agreement found = ALL_AGREE;
    for (const record *record; run && found == ALL_AGREE && (record = run_next(run));) {
        if (record->type == RECORD_STEP && !look_agrees(check, record->step))
            found = A_LOOK_DIFFERS;
        else if (note_of(record, NOTE_BEST) && !pick_agrees(check, record->note))
            found = NO_MATCH;
    }
    if (!run_close(run))
        return NO_MATCH;
    if (found == ALL_AGREE && check->step_count != check->parts->slice->step_count) {
        complain(check->problem, "the scenario does not step when the run did");
        return A_LOOK_DIFFERS;
    }
    return found == ALL_AGREE && check->pick_count != check->parts->search->pinned_count ? NO_MATCH
                                                                                         : found;
}

agreement verify_scenario(const scenario_parts *parts, const text *written, const char *path,
                          text *problem)
{
    document document = {.name = path, .problem = problem};
    text_add(&document.source, written->bytes, written->size);
    scenario *loaded = document_parse(&document) ? scenario_from(&document) : NULL;
    document_free(&document);
    if (!loaded)
        return NO_MATCH;
    source *source = source_of_scenario(path, loaded);
    verifier check = {parts, allocate(parts->slice->segments.count, sizeof(size_t)),
                      allocate(parts->search->map.agent_names.count, sizeof(size_t)),
                      .problem = problem};
    agreement found = replay(&check, source);
    free(check.steps_done);
    free(check.events_done);
    source_close(source);
    return found;
}
