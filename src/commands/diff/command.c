#include "commands/diff/private.h"

static bool found_a_difference(const comparison *found, bool strict)
{
    bool is_complete = comparison_is_complete(found);
    /* With nothing in common, nothing shows that they are the same. */
    return found->differing || found->differing_picks ||
           (!observers_overlap(found) && !found->picks && !is_complete) ||
           (strict && (found->first_difference.type || !is_complete));
}

static int diff(invocation *call)
{
    comparison_plan plan;
    comparison found = {0};
    int status = EXIT_TROUBLE;
    if (read_sides(call, &plan) && compare_sides(&plan, &found, call->problem)) {
        attribute_picks(&plan, &found);
        if (call->format == FORMAT_JSON)
            put_comparison_json(call->out, &found);
        else
            show_comparison(call->out, &found, option(call, "all"));
        status = found_a_difference(&found, option(call, "strict")) ? EXIT_FOUND : EXIT_FINE;
    }
    comparison_free(&found);
    return status;
}

static const option_spec options[] = {
    {"all", NULL, "list every span, and draw every observer that differs", 0},
    {"strict", NULL, "exit 1 if two runs differ in any record or in length", 0},
    {0}};

const command diff_command = {
    .name = "diff",
    .operands = "RUN [RUN]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Show where two profiles or two runs select differently, and why.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT | TAKES_JOBS,
    .formats = text_or_json,
    .options = options,
    .example = "interest diff scenarios/showcase.json -p stable -p greedy",
    .run = diff,
};
