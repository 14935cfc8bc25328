/* Writes one record at a time as its lines. Detail `inputs` will not do, since it needs a past. */
#ifndef TRACE_RECORD_TO_TEXT_H
#define TRACE_RECORD_TO_TEXT_H

#include "tool/trace/writer.h"

typedef struct speller {
    trace_writer writer;
    text lines;
} speller;

void speller_open(speller *speller, const catalog *catalog, ie_detail detail);
/* The text lasts until the next call. */
const char *spell_record(speller *speller, const record *record);
void speller_close(speller *speller);

#endif
