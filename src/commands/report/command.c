#include "commands/report/report.h"

static const char *axis_word(int axis)
{
    return WORD_AT(axis, "x", "y", "z");
}

static bool audit_side(report *report, const comparison_plan *plan, int side, text *problem)
{
    source *source = plan->sources[side];
    run *run = open_for_audit(source, &plan->overrides[side], problem);
    if (!run)
        return false;
    audit_options options = audit_options_default();
    options.only_warnings = source->scenario;
    audit *audit = audit_open(&options, run_catalog(run)->detail);
    audit_window(audit, run, source, &plan->window);
    if (!run_failed(run))
        report_add_findings(report, side, audit_finish(audit).findings);
    audit_close(audit);
    return run_close(run);
}

static void complain_of_size(const report *report, const chart_data *data, text *problem)
{
    size_t observer_names = data->observer_names.count;
    complain(problem,
             "the report would be over its limit of %d MB, with %zu observer%s from %s to %s s",
             MOST_REPORT_MEGABYTES, observer_names, plural(observer_names),
             as_seconds(data->from_ms).text, as_seconds(report->reached_ms).text);
    complain(problem, "choose a stretch of the run with --from, --to and --observer");
}

static int run_report(invocation *call)
{
    int up = -1;
    report report = {.mirrored = option(call, "mirror")};
    chart_plan plan = {.most_observers = SIZE_MAX, .watch = report_watch, .user = &report};
    chart_data data = {0};
    bool fine = option_word(call, "up", axis_word, &up) && chart_data_read(&data, &plan, call);
    for (int side = 0; fine && side < data.sides; side++)
        fine = audit_side(&report, &plan.runs, side, call->problem);
    report.up = up < 0 ? NULL : axis_word(up);
    fine = fine && write_report(call->out, &report, &data);
    if (report.too_large)
        complain_of_size(&report, &data, call->problem);
    report_free(&report);
    chart_data_free(&data);
    return fine ? EXIT_FINE : EXIT_TROUBLE;
}

static const option_spec options[] = {
    {"compare", NULL, COMPARE_HELP, 0},
    {"up", "AXIS", "look down x, y or z (the run's world, or z)", 0},
    {"mirror", NULL, "for a left-handed world, as in Unreal and Unity", 0},
    {0}};

const command report_command = {
    .name = "report",
    .operands = "RUN [RUN]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Write one HTML file to scrub through; two -p compare.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT,
    .options = options,
    .example = "interest report scenarios/showcase.json -o showcase.html",
    .run = run_report,
};
