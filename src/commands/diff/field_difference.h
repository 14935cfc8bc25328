/* The first field in which two sets of trace lines differ. */
#ifndef DIFF_FIELD_DIFFERENCE_H
#define DIFF_FIELD_DIFFERENCE_H

#include "tool/trace/record.h"

/* Its texts live in the pool that it was found with. Those that do not apply are NULL. */
typedef struct mismatch {
    const char *type; /* of the record; NULL if nothing differs */
    int64_t time_ms;
    const char *observer;
    const char *name;      /* of the candidate, profile, context or the like */
    const char *key;       /* NULL if one side lacks the whole record */
    const char *values[2]; /* as JSON; NULL on a side that lacks it */
    bool timed, is_input;
} mismatch;

/*
 * Each text is one record with the lines that belong to it, such as a step and its candidates.
 * A difference in the inputs goes before any in the results, since it is the likelier cause.
 */
mismatch find_mismatch(const char *a, const char *b, names *pool);

/* Such as: at 8.4 s, Visitor, candidate "Jogger": salience is 0.5 in <a> and 0.6 in <b> */
void say_mismatch(text *out, const mismatch *found, const char *a, const char *b);

#endif
