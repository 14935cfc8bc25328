#include "tool/run/recording.h"

#include <errno.h>
#include <stdlib.h>

source *source_of_scenario(const char *name, scenario *scenario)
{
    source *made = allocate(1, sizeof *made);
    *made = (source){name, scenario,
                     .outline = {.covers = WHOLE_RUN,
                                 .says_coverage = true,
                                 .only_a_map = !scenario->observers.count}};
    cadence clock = cadence_of(scenario, 0);
    APPEND(made->outline.parts) = (run_part){
        1, NULL, clock.start_ms, clock.end_ms, .map_from_ms = INT64_MIN, .implied = true};
    return made;
}

source *source_of_trace(input_file file)
{
    source *made = allocate(1, sizeof *made);
    *made = (source){file.name, .file = file};
    outline_trace(&made->outline, &made->file);
    return made;
}

static source *load_scenario(reader *lines, bool *is_profile_file, text *problem)
{
    document document = {.name = lines->input->name, .problem = problem};
    scenario *loaded = NULL;
    if (reader_all(lines, &document.source, problem) && document_parse(&document) &&
        !(*is_profile_file = !is_a_scenario(document.root)))
        loaded = scenario_from(&document);
    document_free(&document);
    return loaded ? source_of_scenario(lines->input->name, loaded) : NULL;
}

/* Line by line, so that an endless one is refused, and with each on the line that it was. */
static bool keep_a_copy(reader *lines, input_file *file, text *problem)
{
    text copy = {.file = scratch_file()};
    copy.error = copy.file ? 0 : errno;
    size_t length, copied = 0;
    for (const char *line; !copy.error && (line = reader_line(lines, &length, problem));
         copied = lines->line) {
        text_repeat(&copy, "\n", lines->line - copied - 1);
        text_add(&copy, line, length);
        text_put(&copy, lines->line_was_cut ? "" : "\n");
    }
    text_flush(&copy);
    int error = copy.error;
    input_close(file);
    *file = (input_file){copy.file, file->name, true};
    text_free(&copy);
    return !lines->failed && (!error || complain(problem, "cannot keep a copy of %s: %s",
                                                 file->name, strerror(error)));
}

source *source_open_unless_profile(const char *path, bool *is_profile_file, text *problem)
{
    input_file file;
    reader lines = {.input = &file};
    source *opened = NULL;
    *is_profile_file = false;
    const char *start = input_open(&file, path, problem) ? reader_peek(&lines, problem) : NULL;
    if (start && !looks_like_a_trace(start))
        opened = load_scenario(&lines, is_profile_file, problem);
    else if (start && (file.seekable || keep_a_copy(&lines, &file, problem)))
        opened = source_of_trace(file);
    reader_free(&lines);
    if (!opened || opened->scenario)
        input_close(&file);
    return opened;
}

source *source_open(const char *path, text *problem)
{
    bool is_profile_file;
    source *opened = source_open_unless_profile(path, &is_profile_file, problem);
    if (is_profile_file)
        complain(problem,
                 "%s has no \"clock\", so it is not a scenario; if it is a profile file or a "
                 "tuning file, give it "
                 "with -p",
                 path);
    return opened;
}

void source_close(source *source)
{
    if (!source)
        return;
    scenario_free(source->scenario);
    outline_free(&source->outline);
    input_close(&source->file);
    free(source);
}
