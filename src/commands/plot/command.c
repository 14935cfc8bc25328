#include "commands/plot/plot.h"

enum { MOST_OBSERVERS_PLOTTED = 4 };

static int plot(invocation *call)
{
    gallery_plan plan = {.most_sitters = MOST_OBSERVERS_PLOTTED};
    gallery gallery = {0};
    bool fine =
        read_one_side_or_two(call, &plan.runs) && gallery_fill(&gallery, &plan, call->problem);
    if (fine)
        write_chart_file(call->out, &gallery);
    gallery_free(&gallery);
    return fine ? EXIT_FINE : EXIT_TROUBLE;
}

static const option_spec options[] = {{"compare", NULL, COMPARE_HELP, 0}, {0}};

const command plot_command = {
    .name = "plot",
    .operands = "RUN [RUN]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Draw scores and targets as an SVG chart; two -p compare.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT,
    .options = options,
    .example = "interest plot scenarios/showcase.json -p stable -p greedy -o chart.svg",
    .run = plot,
};
