/* A scenario is refused with a message, or else its trace replays to the same bytes. */
#include "fuzz/replaying.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text problem = {0}, trace = {0};
    source *source = source_of_bytes(data, size, &problem);
    MUST(source || problem.size > 0);
    if (source && source->scenario && !is_large(source->scenario) &&
        show_in_every_format(source, &trace, &problem))
        replay_the_trace(&trace, &problem);
    source_close(source);
    text_free(&trace);
    text_free(&problem);
    return 0;
}
