/* Small things that several readers of records ask. */
#ifndef TRACE_RECORD_FACTS_H
#define TRACE_RECORD_FACTS_H

#include "tool/trace/notes.h"
#include "tool/trace/record.h"

/* The counts go by ie_decision_kind. */
static inline uint64_t changes_among(const uint64_t decisions[IE_CLEAR + 1])
{
    return decisions[IE_ACQUIRE] + decisions[IE_SWITCH] + decisions[IE_CLEAR];
}

/* A mark's text, with its time. NULL for any other note. */
static inline const char *read_mark(fields *note, int64_t *time_ms)
{
    bool is_a_mark = type_is(note, "mark") && note_time(note, time_ms);
    return is_a_mark ? field_text(note, optional(note, "text")) : NULL;
}

#endif
