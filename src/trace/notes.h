/* The records that are neither steps nor profiles: which details and stretches of time have them.
 */
#ifndef TRACE_NOTES_H
#define TRACE_NOTES_H

#include "trace/fields.h"

#include <interest/recorder.h>

bool note_belongs_at(fields *note, ie_detail detail);

/* Whether later records make no sense without it, so that --from must keep it. */
bool note_is_state(fields *note);

/* False for a note that holds for the whole run. */
bool note_time(fields *note, int64_t *time_ms);

#endif
