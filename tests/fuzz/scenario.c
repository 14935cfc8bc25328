/* A scenario is refused with a message, or else its trace replays to the same bytes. */
#include "fuzz/replaying.h"

#include <stdlib.h>

/* Allowed, but too slow to fuzz. */
static bool is_large(const scenario *scenario)
{
    return scenario->observers.count + scenario->candidates.count +
                   scenario->map.point_names.count >
               100 ||
           scenario->clock.end.ms - ms_or(scenario->clock.start, 0) > 200000;
}

static void replay_the_trace(text *trace, text *problem)
{
    text again = {0};
    source *recording = source_of_bytes(trace->bytes, trace->size, problem);
    MUST(recording && show_in_every_format(recording, &again, problem));
    MUST(same_text(text_string(trace), text_string(&again)));
    source_close(recording);
    text_free(&again);
}

/* Whatever its names are, the tuning is written as JSON, and each setting is found in it. */
static void check_the_tuning(const tuning *written, text *problem)
{
    document file = {.name = "tuning", .problem = problem};
    write_tuning(&file.source, written);
    MUST(document_parse(&file) && kind_of_document(&file) == FILE_TUNING);
    document_free(&file);
    double value;
    setting_list settings = search_settings(written);
    EACH (const setting, own, settings)
        MUST(is_glob(own->owner ? own->owner : "") || setting_get(own, written, &value));
    free(settings.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text problem = {0}, trace = {0};
    source *source = source_of_bytes(data, size, &problem);
    MUST(source || problem.size > 0);
    if (source && source->scenario && !is_large(source->scenario) &&
        show_in_every_format(source, &trace, &problem))
        replay_the_trace(&trace, &problem);
    if (source && source->scenario)
        check_the_tuning(&source->scenario->tuning, &problem);
    source_close(source);
    text_free(&trace);
    text_free(&problem);
    return 0;
}
