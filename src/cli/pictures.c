#include "cli/pictures.h"

#include "cli/sides.h"

bool read_one_side_or_two(invocation *call, comparison_plan *plan)
{
    if (call->operands.count > 1 || call->tuning.profiles.count > 1 || option(call, "compare"))
        return read_sides(call, plan);
    *plan = (comparison_plan){.sources = {open_source(call, call->operands.items[0], true)},
                              .tunings = {call->tuning}};
    return plan->sources[SIDE_A] && read_window(call, plan->sources[SIDE_A], &plan->window);
}
