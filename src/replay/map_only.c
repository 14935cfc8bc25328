#include "replay/map_only.h"

#include "replay/run.h"
#include "trace/map_note.h"

bool has_only_a_map(source *source)
{
    if (source->scenario || !source->file.seekable)
        return source->scenario && !source->scenario->observers.count;
    text later = {0}; /* the command's own pass reports whatever is wrong */
    run *run = run_open(source, &(run_options){.as_written = true, .with_damage = true}, &later);
    const record *record = NULL;
    bool has_map = false;
    while (run && (record = run_next(run)) && record->type != RECORD_STEP)
        has_map |= record->type == RECORD_NOTE && map_note_type_of(record->note);
    bool only = has_map && !record && !run_catalog(run)->unseen_steps;
    run_close(run);
    text_free(&later);
    return only;
}
