/* The first field in which two sets of trace lines differ. */
#ifndef ANALYSIS_MISMATCH_H
#define ANALYSIS_MISMATCH_H

#include "trace/writer.h"

/* Its texts live in the pool that it was found with. Those that do not apply are NULL. */
typedef struct mismatch {
    const char *type; /* of the record; NULL if nothing differs */
    bool timed;
    int64_t time_ms;
    const char *observer;
    const char *name;      /* of the candidate, profile, context or the like */
    const char *key;       /* NULL if one side lacks the whole record */
    const char *values[2]; /* as JSON; NULL on a side that lacks it */
    bool is_input;
} mismatch;

/*
 * Each text is one record with the lines that belong to it, such as a step and its candidates.
 * A difference in the inputs goes before any in the results, since it is the likelier cause.
 */
mismatch find_mismatch(const char *a, const char *b, names *pool);

/* Writes one record at a time as its lines. Detail `inputs` will not do, since it needs a past. */
typedef struct speller {
    trace_writer writer;
    text lines;
} speller;

void speller_open(speller *speller, const catalog *catalog, ie_detail detail);
/* The text lasts until the next call. */
const char *spell_record(speller *speller, const record *record);
void speller_close(speller *speller);

#endif
