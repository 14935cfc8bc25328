#include "tool/run/run.h"

#include <stdlib.h>

restep restep_open(const step *step)
{
    const ie_profile *profile = &step->profile->prepared.profile;
    size_t context = step->inputs.observer.context;
    size_t size = ie_workspace_size(step->inputs.count);
    void *bytes = allocate(size ? size : SIZE_MAX, 1);
    return (restep){*profile,
                    context < profile->context_count ? profile->contexts[context]
                                                     : ie_context_default(),
                    step->inputs,
                    step->before,
                    ie_workspace_init(bytes, size, step->inputs.count),
                    bytes};
}

restep restep_open_on_scores(const step *step, ie_candidate pair[2])
{
    const ie_trace *trace = &step->trace;
    pair[0] = (ie_candidate){.id = step->decision.previous,
                             .attraction = trace->current_score,
                             .perception = 1,
                             .kind = IE_NON_SPATIAL,
                             .enabled = trace->current_eligible,
                             .priority = trace->current_priority};
    pair[1] = pair[0];
    pair[1].id = trace->challenger;
    pair[1].attraction = trace->challenger_score;
    pair[1].enabled = true;
    pair[1].priority = trace->challenger_priority;
    struct step reduced = *step;
    reduced.inputs.candidates = pair;
    reduced.inputs.count = 2;
    reduced.before.target = step->decision.previous;
    restep made = restep_open(&reduced);
    made.context = ie_context_default();
    made.profile.attraction_weight = 1;
    made.profile.salience_weight = made.profile.affinity_weight = 0;
    return made;
}

void restep_close(restep *restep)
{
    free(restep->workspace_bytes);
}

bool restep_run(const restep *restep, uint64_t *selected, ie_values *values)
{
    ie_profile profile = restep->profile;
    ie_inputs inputs = restep->inputs;
    ie_memory memory = restep->memory;
    ie_prepared prepared;
    ie_decision decision = {0};
    ie_trace trace = {.values = values, .capacity = inputs.count};
    profile.contexts = &restep->context;
    profile.context_count = 1;
    ie_prepare(&profile, &prepared);
    inputs.prepared = &prepared;
    inputs.observer.context = 0;
    ie_status status =
        ie_step(restep->workspace, &inputs, &memory, &decision, values ? &trace : NULL);
    *selected = decision.selected;
    return status == IE_OK;
}
