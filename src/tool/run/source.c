#include "tool/run/run.h"

#include <stdlib.h>

static bool load_scenario(source *source, bool *is_profile_file, text *problem)
{
    document document = {.name = source->name, .problem = problem};
    if (reader_all(&source->first_pass, &document.source, problem) && document_parse(&document)) {
        *is_profile_file = !is_a_scenario(document.root);
        if (!*is_profile_file)
            source->scenario = scenario_from(&document);
    }
    document_free(&document);
    input_close(&source->file);
    return source->scenario;
}

static bool look_inside(source *source, bool again, bool *is_profile_file, text *problem)
{
    const char *start = reader_peek(&source->first_pass, problem);
    if (!start)
        return false;
    if (!looks_like_a_trace(start))
        return load_scenario(source, is_profile_file, problem);
    return !again || reader_keep_input(&source->first_pass, &source->file, problem);
}

source *source_open_unless_profile(const char *path, bool again, bool *is_profile_file,
                                   text *problem)
{
    source *opened = allocate(1, sizeof *opened);
    *is_profile_file = false;
    bool is_open = input_open(&opened->file, path, problem);
    opened->name = opened->file.name;
    opened->first_pass.input = &opened->file;
    if (is_open && look_inside(opened, again, is_profile_file, problem))
        return opened;
    source_close(opened);
    return NULL;
}

source *source_open(const char *path, bool again, text *problem)
{
    bool is_profile_file;
    source *opened = source_open_unless_profile(path, again, &is_profile_file, problem);
    if (is_profile_file)
        complain(problem,
                 "%s has no \"clock\", so it is not a scenario; if it is a profile file, give it "
                 "with -p",
                 path);
    return opened;
}

void source_close(source *source)
{
    if (!source)
        return;
    scenario_free(source->scenario);
    reader_free(&source->first_pass);
    input_close(&source->file);
    free(source);
}
