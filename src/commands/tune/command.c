#include "commands/tune/text.h"

#include <math.h>

enum { USUAL_TRIES = 10000, MOST_TRIES = 10000000 };

typedef struct searching {
    progress_line line;
    uint64_t tries;
} searching;

static void show_progress(void *context, uint64_t tries)
{
    searching *own = context;
    progress_show(&own->line, tries, tries > own->tries ? tries : own->tries);
}

static const char *a_named_profile(const lab *lab)
{
    for (size_t i = 0; i < lab->plan.source_count; i++) {
        EACH (const expectation, expected, lab->plan.sources[i]->scenario->expect)
            return expected->profile.text;
    }
    return NULL;
}

static bool can_be_tuned(const lab *lab, text *problem)
{
    for (size_t i = 0; i < lab->plan.source_count; i++) {
        if (!lab->plan.sources[i]->scenario)
            return complain(problem,
                            "%s is a trace, and has no expectations; \"export --as scenario\" "
                            "makes a scenario to add them to",
                            lab->plan.sources[i]->name);
    }
    if (!lab->expectation_count && a_named_profile(lab))
        return complain(problem,
                        "every expectation names a profile; say whose to meet, as in --expect %s",
                        a_named_profile(lab));
    if (!lab->expectation_count)
        return complain(problem, "there is nothing to aim for: add \"expect\" to a scenario");
    EACH (const knob, own, lab->plan.knobs) {
        if (isnan(own->current))
            return complain(problem,
                            "%s has no one value to start from, since the profiles differ; choose "
                            "one with -p, or with --vary PROFILE.FIELD",
                            own->name);
    }
    return true;
}

static bool save_new_profile(const lab *lab, const char *path, text *problem)
{
    text file = {0};
    bool saved = write_tuned_profile(&file, lab, problem) &&
                 write_file(path, file.bytes, file.size, problem);
    text_free(&file);
    return saved;
}

static bool save_into_profile(const lab *lab, json_editor *editor)
{
    document *file = &editor->document;
    if (!document_parse(file) || is_a_scenario(file->root))
        return complain(file->problem, "%s is not a profile file, so it was left as it is",
                        file->name);
    if (!check_version(file) || !edit_tuned_profile(file, lab) || !json_editor_save(editor))
        return false;
    warn_of_untuned_fields(file->name, lab, file->problem);
    return true;
}

/* A file with no JSON object in it has no tuning to keep, and is replaced as by any -o. */
static bool save_profile(const lab *lab, const char *path, text *problem)
{
    if (same_text(path, "-") || kind_of_path(path) != PATH_FILE)
        return save_new_profile(lab, path, problem);
    json_editor editor;
    bool saved =
        json_editor_open(&editor, path, problem) &&
        (strchr(text_string(&editor.document.source), '{') ? save_into_profile(lab, &editor)
                                                           : save_new_profile(lab, path, problem));
    document_free(&editor.document);
    return saved;
}

/* Of the inputs, a profile file may be the output, since it is only edited; a scenario may not. */
static bool spares_the_scenarios(invocation *call)
{
    const char *path = option(call, "output");
    EACH (const char *const, operand, call->operands) {
        if (path && !same_text(path, "-") && same_file(path, *operand))
            return list_output(path, call->problem);
    }
    return true;
}

static int report(invocation *call, const tuned *result)
{
    const char *path = option(call, "output");
    bool saves = path && result->found;
    /* With -o -, standard output is the profile's alone. */
    if (!saves || !same_text(path, "-"))
        (call->format == FORMAT_JSON ? write_tuning_json : write_tuning_text)(call->out, result);
    if (saves && !save_profile(result->lab, path, call->problem))
        return EXIT_TROUBLE;
    if (saves && !same_text(path, "-") && call->format == FORMAT_TEXT)
        text_print(call->out, "Wrote %s\n", path);
    else if (path && !saves)
        complain(call->problem, "%s was not written", path);
    return result->found ? EXIT_FINE : EXIT_FOUND;
}

static int tune(invocation *call)
{
    word_list varied = option_values(call, "vary");
    searching watch = {.tries = USUAL_TRIES};
    search search = {.seed = 1, .on_progress = show_progress, .context = &watch};
    knobs knobs;
    if (!varied.count)
        return misused(call, "tune needs --vary, such as --vary release --vary switch_margin");
    if (!option_count(call, "seed", 0, UINT64_MAX, &search.seed) ||
        !option_count(call, "tries", 1, MOST_TRIES, &watch.tries) ||
        !parse_ranges(varied, &call->arena, &knobs, call->problem) ||
        !(search.lab = open_lab(call, knobs)))
        return EXIT_TROUBLE;
    int status = EXIT_TROUBLE;
    if (spares_the_scenarios(call) && can_be_tuned(search.lab, call->problem)) {
        tuned result;
        watch.line = progress_start("profiles");
        bool any_valid = tune_lab(&search, watch.tries, &result);
        progress_hide(&watch.line);
        if (any_valid)
            status = report(call, &result);
        else
            complain(call->problem, "nothing in those ranges makes a valid profile: %s",
                     search.invalid);
    }
    search_free(&search);
    lab_close(search.lab);
    return status;
}

static const option_spec options[] = {
    {"vary", "FIELD[=FROM:TO]", "a field that may change; repeatable", 0},
    EXPECT_OPTION,
    {"seed", "N", "another seed makes another search; 1 by default", 0},
    {"tries", "N", "how many profiles to search; 10000 by default", 0},
    {"output", "FILE", "write the profile, or edit it if the file exists", 'o'},
    {0}};

const command tune_command = {
    .name = "tune",
    .operands = "RUN...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Find a profile that meets the scenarios' expectations.",
    .takes = TAKES_TUNING | TAKES_JOBS,
    .formats = text_or_json,
    .options = options,
    .example =
        "interest tune scenarios/showcase.json -p greedy --vary release --vary switch_margin",
    .run = tune,
};
