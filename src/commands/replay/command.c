#include "commands/replay/csv.h"
#include "commands/replay/log.h"
#include "tool/options/options.h"

enum { AS_TEXT, AS_JSONL, AS_CSV };

static const char *format_word(int format)
{
    return WORD_AT(format, "text", "jsonl", "csv");
}

static const record *next_to_show(run *run, const text *out)
{
    return out->error ? NULL : run_next(run);
}

static void write_table(run *run, const window *window, ie_detail detail, bool of_the_map,
                        text *out)
{
    csv table;
    csv_open(&table, run_catalog(run), detail, of_the_map, out);
    for (const record *record; (record = next_to_show(run, out));) {
        /* A table has no use for the earlier notes that a trace keeps to stand alone. */
        int64_t time_ms;
        if (record->type != RECORD_NOTE || !record_time(record, &time_ms) ||
            time_ms >= window->from_ms)
            csv_add(&table, record);
    }
    csv_close(&table);
}

static void write_log(run *run, const source *source, const window *window,
                      const log_options *options, text *out)
{
    run_log *log = log_open(run_catalog(run), source->scenario, window, options, out);
    for (const record *record; (record = next_to_show(run, out));)
        log_add(log, record);
    log_close(log, !run_failed(run));
}

/* Once the run has been written. Any warning means that a record was dropped or changed. */
static bool loses_nothing(const invocation *call, const source *source, const run *run,
                          const window *window, ie_detail detail)
{
    return !source->scenario && call->format == AS_JSONL && detail >= run_catalog(run)->detail &&
           window_is_whole(window) && !overrides_change_profiles(&call->overrides) &&
           !run_was_cut(run) && !call->problem->size;
}

/* The path from -o if that is the run itself, which is allowed until it proves to lose anything. */
static const char *output_in_place(const invocation *call)
{
    const char *path = option(call, "output");
    if (!path || same_text(path, "-") || !same_file(path, call->operands.items[0]))
        return NULL;
    release_output(path);
    return path;
}

static int replay(invocation *call)
{
    int asked = -1;
    window window;
    source *source;
    const char *in_place = output_in_place(call);
    if (!option_word(call, "detail", detail_word, &asked) ||
        !(source = open_source(call, call->operands.items[0], false)) ||
        !read_window(call, source, &window))
        return EXIT_TROUBLE;
    if (asked == IE_DETAIL_INPUTS && call->format != AS_JSONL)
        return misused(call, "--detail inputs is for --format jsonl");
    if (option(call, "map") && call->format != AS_CSV)
        return misused(call, "--map is for --format csv");
    opening opening = {.start_ms = INT64_MIN};
    if (call->format != AS_JSONL)
        opening = opening_of(source);
    window_skip_history(&window, opening);
    run_options options = {
        call->overrides,
        &window,
        .least = asked < 0 ? IE_DETAIL_CHANGES : (ie_detail)asked,
        .only_changes = asked < 0 ? call->format == AS_TEXT : asked == IE_DETAIL_CHANGES,
        .step_again = true,
        .with_rolled_back = call->format == AS_JSONL && window_is_whole(&window)};
    run *run = run_open(source, &options, call->problem);
    if (!run)
        return EXIT_TROUBLE;
    ie_detail usual = call->format == AS_TEXT || run_detail(run) == IE_DETAIL_CHANGES
                          ? IE_DETAIL_CHANGES
                          : IE_DETAIL_STEPS;
    ie_detail detail = asked < 0 ? usual : (ie_detail)asked;
    if (call->format == AS_JSONL)
        run_write_trace(run, detail, call->out);
    else if (call->format == AS_CSV)
        write_table(run, &window, detail, option(call, "map") || opening.only_a_map, call->out);
    else
        write_log(run, source, &window, &(log_options){detail, .may_sum_up = asked < 0}, call->out);
    bool allowed = !in_place || run_failed(run) ||
                   loses_nothing(call, source, run, &window, detail) ||
                   list_output(in_place, call->problem);
    /* Windows cannot replace a file that is open. */
    input_close(&source->file);
    return run_close(run) && allowed ? EXIT_FINE : EXIT_TROUBLE;
}

static const option_spec options[] = {
    {"detail", "DETAIL", "changes (text's default), steps, inputs or full", 0},
    {"map", NULL, "as CSV, the map's records in place of the steps", 0},
    {0}};

const command replay_command = {
    .name = "replay",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Step a scenario, or a recording again, and show the decisions.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT,
    .formats = format_word,
    .options = options,
    .example = "interest replay scenarios/showcase.json -p greedy --to 10",
    .run = replay,
};
