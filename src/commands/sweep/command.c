#include "commands/sweep/output.h"
#include "commands/sweep/shard.h"

#include <inttypes.h>
#include <stdlib.h>

/* Where rows go: to the view, or as they are into a shard. */
typedef struct sink {
    invocation *call;
    output file; /* with -o */
    sweep_view view;
    bool is_shard;
    uint64_t checksum;
} sink;

static void spell_row(const void *context, row *row)
{
    const sink *own = context;
    if (own->is_shard)
        shard_spell(row);
    else
        sweep_view_spell(&own->view, row);
}

static void add_row(sink *sink, row *row)
{
    if (sink->is_shard)
        shard_add(sink->view.out, row, &sink->checksum);
    else
        sweep_view_add(&sink->view, row);
}

static void spell_and_add_row(void *sink, row *row)
{
    spell_row(sink, row);
    add_row(sink, row);
}

static bool fits_format(invocation *call, knobs grid)
{
    bool is_drawn = call->format == SWEEP_SVG;
    if (is_drawn ? grid.count != 2 : option(call, "measure") != NULL) {
        misused(call, "%s",
                is_drawn ? "a heat map needs --vary for exactly two fields"
                         : "--measure is for --format svg");
        return false;
    }
    EACH (const knob, own, grid) {
        if (is_drawn && own->count > LARGEST_HEAT_MAP)
            return complain(call->problem,
                            "a heat map has at most %d values a side, and %s has %" PRIu64,
                            LARGEST_HEAT_MAP, own->name, own->count);
    }
    return true;
}

static bool open_sink(sink *sink, const sweep_facts *facts, int drawn)
{
    invocation *call = sink->call;
    const char *path = option(call, "output");
    if (path && !output_open(&sink->file, path, call->problem))
        return false;
    sink->view = (sweep_view){facts, (sweep_format)call->format, &columns[drawn],
                              .out = path ? &sink->file.text : call->out};
    sweep_view_open(&sink->view);
    return true;
}

static int close_sink(sink *sink, bool worked)
{
    const sweep_totals *totals = &sink->view.totals;
    text *problem = sink->call->problem;
    bool all_invalid = totals->rows == sink->view.facts->knobs.rows && !totals->valid;
    if (all_invalid || (worked && sink->view.format == SWEEP_CSV))
        say_skipped(problem, totals);
    if (all_invalid)
        worked = complain(problem, "no combination makes a valid profile");
    if (worked)
        sweep_view_finish(&sink->view);
    sweep_view_free(&sink->view);
    if (worked && sink->file.text.file)
        worked = output_commit(&sink->file, problem);
    output_abandon(&sink->file);
    return worked ? EXIT_FINE : EXIT_TROUBLE;
}

/* A file is replaced only when it is whole, so the finished rows go beside it. */
static void set_aside(sink *sink, uint64_t done, uint64_t total)
{
    output *file = &sink->file;
    text_print(sink->call->problem, "interrupted after %" PRIu64 " of %" PRIu64 " profiles", done,
               total);
    if (file->partial) {
        text path = {0};
        text_put(&path, file->path);
        text_put(&path, ".partial");
        free(file->path);
        file->path = duplicate(text_string(&path));
        text_free(&path);
        text_print(sink->call->problem, "; they are in %s", file->path);
    }
    text_put(sink->call->problem, "\n");
}

/* False if it stopped before the end. */
static bool sweep_rows(sink *sink, lab *lab)
{
    const invocation *call = sink->call;
    uint64_t rows = lab->plan.knobs.rows, first = shard_start(rows, call->shard, call->shard_count);
    sweeper sweeper = {lab, first, shard_start(rows, call->shard + 1, call->shard_count), spell_row,
                       .context = sink};
    text *out = sink->view.out;
    bool shares_terminal = is_terminal(out->file);
    progress_line progress = progress_start("profiles");
    defer_interrupts();
    for (batch done; !out->error && (done = sweeper_next(&sweeper)).count;) {
        if (shares_terminal)
            progress_hide(&progress);
        EACH (row, own, done)
            add_row(sink, own);
        text_flush(out);
        progress_show(&progress, sweeper.next - first, sweeper.end - first);
    }
    progress_hide(&progress);
    if (sweeper.next < sweeper.end && !out->error)
        set_aside(sink, sweeper.next - first, sweeper.end - first);
    sweeper_free(&sweeper);
    return sweeper.next == sweeper.end;
}

static int sweep_grid(invocation *call, int drawn)
{
    word_list varied = option_values(call, "vary");
    knobs grid;
    lab *lab;
    if (!varied.count)
        return misused(call, "sweep needs --vary, such as --vary release=0.2:0.5:0.05");
    if (!parse_grid(varied, &call->arena, &grid, call->problem) || !fits_format(call, grid) ||
        !(lab = open_lab(call, grid)))
        return EXIT_TROUBLE;
    sweep_facts facts = facts_of(lab, varied, &call->arena);
    sink sink = {call, .is_shard = option(call, "shard") != NULL};
    int status = EXIT_TROUBLE;
    if (open_sink(&sink, &facts, drawn)) {
        shard_label label = {call->shard, call->shard_count, sweep_format_word(call->format),
                             column_word(drawn)};
        if (sink.is_shard)
            shard_begin(sink.view.out, label, &facts, &sink.checksum);
        if (sweep_rows(&sink, lab) && sink.is_shard)
            shard_end(sink.view.out, sink.checksum);
        status = close_sink(&sink, true);
    }
    lab_close(lab);
    return status;
}

/* What the shards ask for, unless the command line says otherwise. */
static bool take_word(invocation *call, const char *name, const char *(*words)(int),
                      const char *written, int *word)
{
    guess guess = {.typed = written};
    return option(call, name) || (*word = find_word(words, &guess)) >= 0 ||
           complain_unknown(call->problem, name, &guess);
}

static int merge_shards(invocation *call, int drawn)
{
    static const char *const settled[] = {"vary", "shard", "profile", "set", "hz", "expect"};
    for (size_t i = 0; i < COUNT_OF(settled); i++) {
        if (option(call, settled[i]))
            return misused(call, "--merge takes no --%s: the shards say what was swept",
                           settled[i]);
    }
    merger merger = {.problem = call->problem};
    sink sink = {.call = call};
    int status = EXIT_TROUBLE;
    if (merger_open(&merger, call->operands) &&
        take_word(call, "format", sweep_format_word, merger.label.format, &call->format) &&
        take_word(call, "measure", column_word, merger.label.measure, &drawn) &&
        fits_format(call, merger.facts.knobs) && open_sink(&sink, &merger.facts, drawn))
        status = close_sink(&sink, merger_play(&merger, spell_and_add_row, &sink));
    merger_free(&merger);
    return status;
}

static int sweep(invocation *call)
{
    int drawn = 0;
    if (!option_word(call, "measure", column_word, &drawn))
        return EXIT_TROUBLE;
    return option(call, "merge") ? merge_shards(call, drawn) : sweep_grid(call, drawn);
}

static const option_spec options[] = {
    {"vary", "FIELD=VALUES", "FROM:TO:STEP or A,B,C; repeat it for a grid", 0},
    EXPECT_OPTION,
    {"measure", "COLUMN", "what the heat map shows; changes by default", 0},
    {"merge", NULL, "join the files that --shard made", 0},
    {"output", "FILE", "write to a file, replacing it only when whole", 'o'},
    {0}};

const command sweep_command = {
    .name = "sweep",
    .operands = "RUN...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Measure a grid of profiles.",
    .takes = TAKES_TUNING | TAKES_JOBS | TAKES_SHARD,
    .formats = sweep_format_word,
    .options = options,
    .example = "interest sweep scenarios/showcase.json --vary switch_margin=0.02:0.2:0.02",
    .run = sweep,
};
