#include "tool/options/options.h"

#include <stdlib.h>

static void warn_if_nothing_is_in_range(const source *source, text *problem)
{
    near_miss nearest;
    if (nothing_is_in_range(source->scenario, &nearest))
        complain(
            problem,
            "%s: warning: no point is ever in range: the nearest comes within %s, and the range is "
            "%s. If the scene is not in metres, set \"world\": {\"units_per_meter\": 100} or the "
            "like",
            source->name, as_rounded(nearest.distance, 2).text, as_rounded(nearest.range, 2).text);
}

enum { MOST_LATE_TIMES_TOLD = 10 };

static void warn_if_late(const source *source, value time, const char *what, size_t *late,
                         text *problem)
{
    const scenario *scenario = source->scenario;
    value end = scenario->clock.end;
    if (time.node && end.node && time.ms > end.ms && ++*late <= MOST_LATE_TIMES_TOLD)
        complain(problem, "%s:%zu: warning: this %s is at %s s, but the clock ends at %s s",
                 source->name, line_of(&scenario->document, time.node), what,
                 as_seconds(time.ms).text, as_seconds(end.ms).text);
}

static void warn_of_late_times(const source *source, text *problem)
{
    size_t late = 0;
    EACH (const event, event, source->scenario->events)
        warn_if_late(source, event->at, "event", &late, problem);
    EACH (const expectation, expected, source->scenario->expect)
        warn_if_late(source, expected->at.node ? expected->at : expected->from, "expectation",
                     &late, problem);
    if (late > MOST_LATE_TIMES_TOLD)
        complain(problem, "%s: warning: and %zu more after the clock ends", source->name,
                 late - MOST_LATE_TIMES_TOLD);
}

static bool read_whole_trace(source *source, text *problem)
{
    run *run = run_open(source, &(run_options){.as_written = true}, problem);
    while (run && run_next(run))
        continue;
    return run_close(run);
}

/* For a file that is no scenario or trace. */
static const char *load_other(invocation *call, const char *path, text *warnings)
{
    file_kind kind = kind_of_file(path);
    if (kind == FILE_SCHEMA)
        return file_kind_word(FILE_SCHEMA);
    if (same_text(path, "-")) {
        complain(call->problem, "only a scenario or a trace can come from standard input");
        return NULL;
    }
    tag_table tags = {0};
    tuning loaded = empty_tuning((profile_home){&call->arena, &tags, 1});
    bool is_valid = load_tuning(&loaded, path, call->problem);
    if (is_valid)
        warn_of_tuning_file(path, &loaded, warnings);
    tuning_free(&loaded);
    return is_valid ? file_kind_word(kind == FILE_TUNING ? FILE_TUNING : FILE_PROFILE) : NULL;
}

/* Returns what the file is, or NULL if it is not valid. */
static const char *load(invocation *call, const char *path, text *warnings)
{
    bool is_other;
    source *source = source_open_unless_profile(path, &is_other, call->problem);
    const char *kind = NULL;
    if (is_other) {
        kind = load_other(call, path, warnings);
    } else if (source && source->scenario) {
        warn_if_nothing_is_in_range(source, call->problem);
        warn_of_late_times(source, call->problem);
        warn_of_scenario(source->scenario, false, warnings);
        kind = file_kind_word(FILE_SCENARIO);
    } else if (source && read_whole_trace(source, call->problem)) {
        kind = "trace";
    }
    source_close(source);
    return kind;
}

static bool validate_file(invocation *call, const char *path, json_writer *json)
{
    size_t said_before = call->problem->size;
    text warnings = {0}; /* kept out of "messages", which scripts may expect to be empty */
    const char *kind = load(call, path, &warnings);
    if (call->format == FORMAT_JSON) {
        json_object(json_newline(json), NULL);
        json_string(json, "file", path);
        json_bool(json, "valid", kind);
        json_string(json, "kind", kind);
        json_string(json, "messages", text_string(call->problem) + said_before);
        json_close(json);
    } else if (same_text(kind, file_kind_word(FILE_SCHEMA))) {
        text_print(call->out, "%s: a JSON Schema, which is passed over\n", path);
    } else if (kind) {
        text_print(call->out, "%s: a valid %s\n", path, kind);
    }
    text_put(call->problem, text_string(&warnings));
    text_free(&warnings);
    return kind;
}

static int validate(invocation *call)
{
    path_list files = {0};
    bool valid = true;
    EACH (const char *const, path, call->operands) {
        size_t known = files.count;
        if (kind_of_path(*path) != PATH_FOLDER)
            APPEND(files) = *path;
        else if (!find_files(&call->arena, *path, ".json", &files, call->problem))
            valid = false;
        else if (files.count == known)
            valid = complain(call->problem, "there is no .json file in %s", *path);
    }
    json_writer json = {.out = call->out, .spaced = true, .indent = 2, .outdent = 2};
    if (call->format == FORMAT_JSON) {
        json_object(&json, NULL);
        json_list(&json, "files");
    }
    EACH (const char *, path, files)
        valid &= validate_file(call, *path, &json);
    if (call->format == FORMAT_JSON) {
        json_close_below(&json);
        json_end(&json);
    }
    free(files.items);
    call->keeps_output = true;
    return valid ? EXIT_FINE : EXIT_TROUBLE;
}

const command validate_command = {
    .name = "validate",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Load scenarios, tunings, profiles or traces, without stepping.",
    .takes = TAKES_OUTPUT,
    .formats = text_or_json,
    .example = "interest validate scenarios/showcase.json",
    .run = validate,
};
