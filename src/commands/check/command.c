#include "commands/check/plan.h"

#include <errno.h>
#include <stdlib.h>

enum { AS_TEXT, AS_JSON, AS_MARKDOWN };

static const char *format_word(int format)
{
    return WORD_AT(format, "text", "json", "markdown");
}

typedef struct checker {
    invocation *call;
    check_plan plan;
    check_results results; /* one an entry, and then the orphans */
    checked *checked;
    size_t first_of_batch;
    bool seeks_orphans;
} checker;

static void check_one(void *context, size_t place)
{
    checker *checker = context;
    size_t index = checker->first_of_batch + place;
    const suite_entry *entry = &checker->plan.suite.entries.items[index];
    checked *checked = &checker->checked[index];
    checker->results.items[index].path = entry->path;
    if (index % checker->call->shard_count == checker->call->shard)
        checked->results = &checker->results.items[index];
    if (checked->results || checker->seeks_orphans)
        check_scenario(&checker->plan, entry, checked);
}

static void show(const checker *checker, size_t first, size_t end)
{
    for (size_t i = first; i < end && checker->call->format == AS_TEXT; i++)
        print_file_results(checker->call->out, &checker->results.items[i]);
    text_flush(checker->call->out);
}

/* In batches, so that results appear as it goes, and in the same order on any number of threads. */
static void check_all(checker *checker)
{
    size_t count = checker->plan.suite.entries.count;
    size_t jobs = checker->call->jobs;
    size_t batch = jobs == 1 ? 1 : 16 * jobs;
    RESERVE(checker->results, count);
    checker->results.count = count;
    for (size_t first = 0; first < count && !file_clash(); first += batch) {
        size_t size = count - first < batch ? count - first : batch;
        checker->first_of_batch = first;
        in_parallel(size, jobs, check_one, checker);
        if (!file_clash())
            show(checker, first, first + size);
        for (size_t i = first; i < first + size; i++) {
            text_put(checker->call->problem, text_string(&checker->checked[i].warnings));
            text_free(&checker->checked[i].warnings);
        }
    }
}

static result *add_failure(checker *checker, const char *path, subject subject, const char *name,
                           const char *headline)
{
    APPEND(checker->results) = (file_results){.path = path};
    result *result =
        add_result(&checker->results.items[checker->results.count - 1], subject, "%s", name);
    result->outcome = FAILED;
    text_put(&result->headline, headline);
    return result;
}

static void report_orphan(checker *checker, const char *path)
{
    result *result =
        add_failure(checker, path, OF_ORPHAN, "orphan", "no scenario keeps this golden file");
    text *details = &result->details;
    if (!option(checker->call, "prune")) {
        text_print(details, "delete:   interest check --prune%s", checker->plan.repeated_options);
        EACH (const char *const, operand, checker->call->operands) {
            text_put(details, " ");
            put_shell(details, *operand);
        }
        text_put(details, "\n");
    } else if (remove(path) == 0) {
        result->outcome = MENDED;
        text_put(&result->headline, ", so it was deleted");
    } else {
        result->outcome = TROUBLED;
        complain(details, "cannot delete %s: %s", path, strerror(errno));
    }
}

static bool check_orphans(checker *checker)
{
    names claimed = {0};
    path_list orphans = {0};
    for (size_t i = 0; i < checker->plan.suite.entries.count; i++) {
        EACH (const char *, claim, checker->checked[i].claims)
            names_add(&claimed, *claim);
    }
    bool found = find_orphans(&checker->plan.suite, &claimed, &orphans, checker->call->problem);
    if (file_clash())
        orphans.count = 0;
    EACH (const char *, orphan, orphans)
        report_orphan(checker, *orphan);
    names_free(&claimed);
    free(orphans.items);
    return found;
}

static bool found_a_scenario(const checker *checker)
{
    /* A shard's own share may well be empty. */
    if (checker->call->shard_count > 1)
        return checker->plan.suite.entries.count > 0;
    return count_results(checker->results.items, checker->results.count).scenarios > 0;
}

static bool write_junit_file(const checker *checker, const char *path)
{
    output out;
    if (!make_folders_for(path, checker->call->problem) ||
        !output_open_listed(&out, path, checker->call->problem))
        return false;
    write_junit(&out.text, &checker->results);
    return output_commit(&out, checker->call->problem);
}

static int sum_up(checker *checker)
{
    static void (*const writers[])(text *,
                                   const check_results *) = {[AS_TEXT] = print_check_summary,
                                                             [AS_JSON] = write_check_json,
                                                             [AS_MARKDOWN] = write_check_markdown};
    invocation *call = checker->call;
    bool sound = true;
    if (!found_a_scenario(checker))
        add_failure(checker, call->operands.count ? call->operands.items[0] : "scenarios",
                    OF_SEARCH, "search", "found no scenarios; `interest init` writes a first one");
    else if (checker->seeks_orphans)
        sound = check_orphans(checker);
    if (file_clash())
        return EXIT_TROUBLE;
    show(checker, checker->plan.suite.entries.count, checker->results.count);
    writers[call->format](call->out, &checker->results);
    call->keeps_output = true;
    if (option(call, "junit"))
        sound &= write_junit_file(checker, option(call, "junit"));
    result_counts counts = count_results(checker->results.items, checker->results.count);
    if (counts.outcomes[TROUBLED])
        sound = complain(call->problem, "%zu check%s met bad input or an I/O error",
                         counts.outcomes[TROUBLED], plural(counts.outcomes[TROUBLED]));
    return !sound ? EXIT_TROUBLE : counts.outcomes[FAILED] ? EXIT_FOUND : EXIT_FINE;
}

static const char *options_to_repeat(invocation *call)
{
    static const char *const repeated[] = {"golden", "detail"};
    text words = {0};
    for (size_t i = 0; i < COUNT_OF(repeated); i++) {
        if (option(call, repeated[i])) {
            text_print(&words, " --%s ", repeated[i]);
            put_shell(&words, option(call, repeated[i]));
        }
    }
    const char *kept = arena_text(&call->arena, text_string(&words), words.size);
    text_free(&words);
    return kept;
}

static bool make_plan(invocation *call, check_plan *plan)
{
    int detail = IE_DETAIL_STEPS;
    const char *golden = option(call, "golden");
    if (!option_word(call, "detail", detail_word, &detail))
        return false;
    *plan = (check_plan){.suite = {.golden_folder = golden && *golden ? golden : "golden",
                                   .folder_was_given = golden},
                         .overrides = call->overrides,
                         .detail = (ie_detail)detail,
                         .update = option(call, "update"),
                         .determinism = option(call, "determinism"),
                         .repeated_options = options_to_repeat(call)};
    if (plan->update && (overrides_change_profiles(&call->overrides) || call->overrides.hz > 0))
        return complain(
            call->problem,
            "--update records the scenarios as they are written, so it takes no -p, --set or --hz");
    if (!suite_find(&plan->suite, call->operands, call->problem))
        return false;
    return plan->suite.is_whole || !option(call, "prune") ||
           complain(call->problem, "--prune needs a full run, since the other golden files may "
                                   "belong to other scenarios");
}

static void list_files_of(const check_plan *plan, const suite_entry *entry, text *problem)
{
    checked loaded = {0};
    check_scenario(plan, entry, &loaded);
    EACH (const char *, golden, loaded.claims)
        use_file(*golden, USE_GOLDEN, problem);
    free(loaded.claims.items);
    arena_free(&loaded.arena);
}

/*
 * Ahead of the work, since --update writes as it goes, and a shard does not open every file. Only
 * a file that exists can be lost, so a shard with a new report need not load the scenarios.
 */
static bool list_files(invocation *call, const check_plan *plan)
{
    const char *junit = option(call, "junit"), *report = option(call, "output");
    bool replaces = (junit && kind_of_path(junit) == PATH_FILE) ||
                    (report && kind_of_path(report) == PATH_FILE);
    if (junit && !list_output(junit, call->problem))
        return false;
    EACH (const suite_entry, entry, plan->suite.entries) {
        if (!use_file(entry->path, USE_INPUT, call->problem))
            return false;
    }
    EACH (const suite_entry, entry, plan->suite.entries) {
        /* A pipe can be read only once. */
        if (kind_of_path(entry->path) == PATH_FILE &&
            (plan->update || (replaces && call->shard_count > 1)))
            list_files_of(plan, entry, call->problem);
    }
    return !file_clash();
}

static int check(invocation *call)
{
    checker checker = {.call = call};
    int status = EXIT_TROUBLE;
    if (make_plan(call, &checker.plan) && list_files(call, &checker.plan)) {
        size_t count = checker.plan.suite.entries.count;
        checker.seeks_orphans = checker.plan.suite.is_whole && call->shard == 0;
        checker.checked = allocate(count, sizeof *checker.checked);
        check_all(&checker);
        status = file_clash() ? EXIT_TROUBLE : sum_up(&checker);
        for (size_t i = 0; i < count; i++) {
            free(checker.checked[i].claims.items);
            arena_free(&checker.checked[i].arena);
        }
    }
    free(checker.checked);
    check_results_free(&checker.results);
    suite_free(&checker.plan.suite);
    return status;
}

static const option_spec options[] = {
    {"golden", "DIR", "where the golden files are (golden)", 0},
    {"update", NULL, "write the golden files that are missing or differ", 0},
    {"prune", NULL, "delete the golden traces that no scenario keeps", 0},
    {"detail", "DETAIL", "of runs that name none (steps)", 0},
    {"determinism", NULL, "also step in each way that must not matter", 0},
    {"junit", "FILE", "also write a report for GitLab or Jenkins", 0},
    {0}};

const command check_command = {
    .name = "check",
    .operands = "[PATH]...",
    .most_operands = SIZE_MAX,
    .summary = "Test scenarios against their expectations and golden files.",
    .takes = TAKES_TUNING | TAKES_OUTPUT | TAKES_JOBS | TAKES_SHARD,
    .formats = format_word,
    .options = options,
    .example = "interest check scenarios/showcase.json --junit report.xml",
    .run = check,
};
