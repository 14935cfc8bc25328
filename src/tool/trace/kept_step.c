#include "tool/trace/trace.h"

#include <stdlib.h>

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (same_text(names[i], name))
            return true;
    }
    return false;
}

void keep_step_of(kept_step *kept, const step *step, const char *const *names, size_t count)
{
    kept->step = *step;
    kept->step.lines = NULL;
    if (!step->inputs.candidates)
        return;
    size_t room = step->inputs.count + 1, used = 0;
    kept->step.inputs.candidates = RESERVE(kept->candidates, room);
    kept->step.names = RESERVE(kept->names, room);
    kept->step.hidden = RESERVE(kept->hidden, room);
    kept->step.trace.values = step->trace.values ? RESERVE(kept->values, room) : NULL;
    for (size_t i = 0; i < step->inputs.count; i++) {
        if (names && !is_among(step->names[i], names, count))
            continue;
        kept->candidates.items[used] = step->inputs.candidates[i];
        kept->names.items[used] = step->names[i];
        kept->hidden.items[used] = ie_entry_of(step->hidden, i);
        if (step->trace.values)
            kept->values.items[used] = step->trace.values[i];
        used++;
    }
    kept->step.inputs.count = used;
}

void keep_step(kept_step *kept, const step *step)
{
    keep_step_of(kept, step, NULL, 0);
}

void kept_step_free(kept_step *kept)
{
    free(kept->candidates.items);
    free(kept->values.items);
    free(kept->names.items);
    free(kept->hidden.items);
    *kept = (kept_step){0};
}
