#include "support/runs.h"

#include "support/unit.h"

#include <stdlib.h>

source *try_scenario(const char *json, text *problem)
{
    document document = {.name = "test.json", .problem = problem};
    for (; *json; json++)
        text_add(&document.source, *json == '\'' ? "\"" : json, 1);
    scenario *loaded = document_parse(&document) ? scenario_from(&document) : NULL;
    document_free(&document);
    return loaded ? source_of_scenario("test.json", loaded) : NULL;
}

source *source_of_text(const char *bytes, size_t size)
{
    input_file file = {scratch_file(), "trace", true};
    assert_true(file.file && fwrite(bytes, 1, size, file.file) == size && fflush(file.file) == 0);
    return source_of_trace(file);
}

played *play(const char *json)
{
    played *made = allocate(1, sizeof *made);
    made->source = try_scenario(json, &made->problem);
    made->run = made->source
                    ? run_open(made->source, &(run_options){.candidates = true}, &made->problem)
                    : NULL;
    if (!made->run)
        fail_msg("%s", text_string(&made->problem));
    return made;
}

const step *step_at(played *played, int64_t time_ms)
{
    const step *step;
    while ((step = run_next_step(played->run)) && step->inputs.now_ms < time_ms)
        continue;
    assert_true(step && step->inputs.now_ms == time_ms);
    return step;
}

void stop(played *played)
{
    assert_true(run_close(played->run));
    source_close(played->source);
    text_free(&played->problem);
    free(played);
}
