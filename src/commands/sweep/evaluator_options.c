#include "commands/sweep/sweep.h"

lab *open_lab(invocation *call, knobs knobs)
{
    size_t count = call->operands.count;
    source **sources = arena_allocate(&call->arena, count, sizeof(source *));
    for (size_t i = 0; i < count; i++) {
        if (!(sources[i] = open_source(call, call->operands.items[i], false)))
            return NULL;
    }
    lab_plan plan = {sources,           count, call->overrides, option(call, "expect"), knobs,
                     .jobs = call->jobs};
    return lab_open(&plan, call->problem);
}
