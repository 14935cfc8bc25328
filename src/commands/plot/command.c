#include "commands/plot/chart.h"

enum { MOST_OBSERVERS_PLOTTED = 4 };

static int plot(invocation *call)
{
    chart_plan plan = {.most_observers = MOST_OBSERVERS_PLOTTED, .sample_ms = NO_SAMPLES};
    chart_data data = {0};
    if (!read_chart_sides(call, &plan.runs))
        return EXIT_TROUBLE;
    window_take_one_part(&plan.runs.window, source_of_parts(&plan.runs), call->problem);
    if (is_a_crowd(&plan.runs))
        plan.most_observers = SIZE_MAX;
    bool fine = chart_data_read(&data, &plan, call->problem);
    if (fine)
        write_chart_file(call->out, &data);
    chart_data_free(&data);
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
