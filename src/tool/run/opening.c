#include "tool/run/run.h"

static void lower_to(int64_t *earliest_ms, int64_t time_ms)
{
    *earliest_ms = time_ms < *earliest_ms ? time_ms : *earliest_ms;
}

opening opening_of(source *source)
{
    opening found = {source->scenario && !source->scenario->observers.count, INT64_MIN};
    if (source->scenario || !source->file.seekable)
        return found;
    text later = {0}; /* the command's own pass reports whatever is wrong */
    run *run = run_open(source, &(run_options){.as_written = true, .with_damage = true}, &later);
    const record *record = NULL;
    bool has_map = false;
    int64_t history_ms = INT64_MAX, start_ms = INT64_MAX, time_ms;
    while (run && (record = run_next(run)) && record->type != RECORD_STEP) {
        if (record->type != RECORD_NOTE)
            continue;
        has_map |= map_note_type_of(record->note) != NOTE_NOT_THE_MAPS;
        if (note_time(record->note, &time_ms))
            lower_to(note_is_state(record->note) ? &history_ms : &start_ms, time_ms);
    }
    found.only_a_map = has_map && !record && !run_catalog(run)->unseen_steps;
    if (record && record->step->origin == IE_MEMORY_LOADED) {
        lower_to(&start_ms, record->step->inputs.now_ms);
        found.start_ms = history_ms < start_ms ? start_ms : INT64_MIN;
    }
    run_close(run);
    text_free(&later);
    return found;
}

void window_skip_history(window *window, opening opening)
{
    if (window->from_ms < opening.start_ms)
        window->from_ms = opening.start_ms;
}
