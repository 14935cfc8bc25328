/* The records that are neither steps nor profiles, and which details and windows keep them. */
#ifndef TRACE_NOTES_H
#define TRACE_NOTES_H

#include "tool/trace/json_line.h"

#include <interest/recorder.h>

bool note_belongs_at(fields *note, ie_detail detail);

/* Whether later records make no sense without it, so that --from must keep it. */
bool note_is_state(fields *note);

/* False for a note that holds for the whole run. */
bool note_time(fields *note, int64_t *time_ms);

/* Who --observer must name for it to be kept; NULL if everyone needs it. */
const char *note_subject(fields *note);

/* Leaves the first key that is missing or of the wrong kind in note->fault. */
void note_check(fields *note);

#endif
