#include "commands/plot/plot.h"

static bool read_one_side(invocation *call, comparison_plan *plan)
{
    *plan = (comparison_plan){.sources = {open_source(call, call->operands.items[0], true)},
                              .overrides = {call->overrides}};
    return plan->sources[SIDE_A] && read_window(call, plan->sources[SIDE_A], &plan->window);
}

bool read_one_side_or_two(invocation *call, comparison_plan *plan)
{
    bool compares =
        call->operands.count > 1 || call->overrides.profiles.count > 1 || option(call, "compare");
    if (!(compares ? read_sides : read_one_side)(call, plan))
        return false;
    if (call->operands.count == 1)
        window_skip_history(&plan->window, opening_of(plan->sources[SIDE_A]));
    return true;
}
