/* One golden file: comparing it with a replay, and writing it. */
#ifndef CHECK_GOLDEN_H
#define CHECK_GOLDEN_H

#include "commands/check/decision_changes.h"
#include "commands/diff/field_difference.h"
#include "tool/run/run.h"

typedef struct golden_file {
    const char *path;
    tuning tuning;
    window window;
    ie_detail detail;
} golden_file;

typedef enum golden_state {
    GOLDEN_SAME,
    GOLDEN_MISSING,
    GOLDEN_HAS_CRLF,   /* and is otherwise the same */
    GOLDEN_RESAVED,    /* the same records in other bytes, such as with a BOM */
    GOLDEN_UNREADABLE, /* no whole trace */
    GOLDEN_CHANGED
} golden_state;

/* Start from {0}. In each pair, the golden file comes first. */
typedef struct golden_finding {
    golden_state state;
    mismatch setting; /* the first in the header or a profile */
    mismatch timed;   /* the first in a step, or whatever else follows those */
    drift drift;
    text why_unreadable;
    names pool;
} golden_finding;

/* False if the replay or the reading failed. */
bool golden_compare(source *scenario, const golden_file *golden, golden_finding *finding,
                    text *problem);
void golden_finding_free(golden_finding *finding);

bool golden_write(source *scenario, const golden_file *golden, text *problem);

#endif
