/* What `explain --at` found, for people and for scripts. */
#ifndef EXPLAIN_AT_TIME_TEXT_H
#define EXPLAIN_AT_TIME_TEXT_H

#include "commands/explain/at_time.h"
#include "commands/explain/what_if.h"

typedef struct explained {
    const snapshot *snapshot;
    const tag_table *tags;
    ie_detail detail;
    bool all;
    const char *candidate;    /* as it was typed, or NULL */
    const what_ifs *what_ifs; /* with a candidate, one a glimpse, unless they are summed up */
} explained;

/* Whether text sums the observers up instead of explaining each. */
bool is_summed_up(const explained *moment);

void show_snapshot(text *out, const explained *moment);

/* One object, and its line break. */
void put_snapshot_json(text *out, const explained *moment);

#endif
