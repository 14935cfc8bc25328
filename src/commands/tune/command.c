#include "commands/tune/tune.h"

#include <math.h>

enum { USUAL_TRIES = 10000, MOST_TRIES = 10000000 };

static const char *a_named_profile(const evaluator *evaluator)
{
    for (size_t i = 0; i < evaluator->plan.source_count; i++) {
        EACH (const expectation, expected, evaluator->plan.sources[i]->scenario->expect)
            return expected->profile.text;
    }
    return NULL;
}

static bool can_be_tuned(const evaluator *evaluator, text *problem)
{
    for (size_t i = 0; i < evaluator->plan.source_count; i++) {
        if (!evaluator->plan.sources[i]->scenario)
            return complain(problem,
                            "%s is a trace, and has no expectations; \"export --as scenario\" "
                            "makes a scenario to add them to",
                            evaluator->plan.sources[i]->name);
    }
    if (!evaluator->expectations.count && a_named_profile(evaluator))
        return complain(problem,
                        "every expectation names a profile; say whose to meet, as in --expect %s",
                        a_named_profile(evaluator));
    if (!evaluator->expectations.count)
        return complain(problem, "there is nothing to aim for: add \"expect\" to a scenario");
    EACH (const parameter, own, evaluator->plan.parameters) {
        if (isnan(own->current))
            return complain(problem,
                            "%s has no one value to start from, since the profiles differ; choose "
                            "one with -p, or with --vary PROFILE.FIELD",
                            own->name);
    }
    return true;
}

static bool save_new_profile(const evaluator *evaluator, const char *path, text *problem)
{
    text file = {0};
    bool saved = write_tuned_profile(&file, evaluator, problem) &&
                 write_file(path, file.bytes, file.size, problem);
    text_free(&file);
    return saved;
}

static bool save_into_profile(const evaluator *evaluator, json_editor *editor)
{
    document *file = &editor->document;
    if (!document_parse(file) || is_a_scenario(file->root))
        return complain(file->problem, "%s is not a profile file, so it was left as it is",
                        file->name);
    if (!check_version(file) || !edit_tuned_profile(file, evaluator) || !json_editor_save(editor))
        return false;
    warn_of_untuned_fields(file->name, evaluator, file->problem);
    return true;
}

/* A file with no JSON object in it has no tuning to keep, and is replaced as by any -o. */
static bool save_profile(const evaluator *evaluator, const char *path, text *problem)
{
    if (same_text(path, "-") || kind_of_path(path) != PATH_FILE)
        return save_new_profile(evaluator, path, problem);
    json_editor editor;
    bool saved = json_editor_open(&editor, path, problem) &&
                 (strchr(text_string(&editor.document.source), '{')
                      ? save_into_profile(evaluator, &editor)
                      : save_new_profile(evaluator, path, problem));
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

static int report(invocation *call, const tune_result *result)
{
    const char *path = option(call, "output");
    bool saves = path && result->found;
    /* With -o -, standard output is the profile's alone. */
    if (!saves || !same_text(path, "-"))
        (call->format == FORMAT_JSON ? write_tuning_json : write_tuning_text)(call->out, result);
    if (saves && !save_profile(result->evaluator, path, call->problem))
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
    value_search search = {.seed = 1, .most_tries = USUAL_TRIES};
    parameters parameters;
    if (!varied.count)
        return misused(call, "tune needs --vary, such as --vary release --vary switch_margin");
    if (!option_count(call, "seed", 0, UINT64_MAX, &search.seed) ||
        !option_count(call, "tries", 1, MOST_TRIES, &search.most_tries) ||
        !parse_ranges(varied, &call->arena, &parameters, call->problem) ||
        !(search.evaluator = evaluator_from_options(call, parameters)))
        return EXIT_TROUBLE;
    int status = EXIT_TROUBLE;
    if (spares_the_scenarios(call) && can_be_tuned(search.evaluator, call->problem)) {
        tune_result result;
        search.progress = progress_start("profiles");
        bool any_valid = find_values(&search, &result);
        progress_hide(&search.progress);
        if (any_valid)
            status = report(call, &result);
        else
            complain(call->problem, "nothing in those ranges makes a valid profile: %s",
                     search.invalid);
    }
    search_free(&search);
    evaluator_close(search.evaluator);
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
