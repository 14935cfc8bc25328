/* Single changes that would have turned one step's outcome for a candidate. Each is stepped. */
#ifndef EXPLAIN_WHAT_IF_H
#define EXPLAIN_WHAT_IF_H

#include "tool/trace/trace.h"

typedef enum lever_kind {
    LEVER_FIELD,
    LEVER_AFFINITY,
    LEVER_FALLBACK,
    LEVER_ATTRACTION,
    LEVER_SALIENCE,
    LEVER_PERCEPTION,
    LEVER_EVENT_STRENGTH,
    LEVER_NEW_EVENT,
    LEVER_PRIORITY,
    LEVER_DISTANCE,
    LEVER_MAX_DISTANCE,
    /* These have no value. */
    LEVER_ENABLED,
    LEVER_ADMITTED, /* the context neither requires a tag that it lacks nor excludes one it has */
    LEVER_FACING,
    LEVER_KINDS
} lever_kind;

typedef struct lever {
    lever_kind kind;
    const ie_field *field;
    const ie_field *companion; /* goes along with the field, to keep the profile valid */
    unsigned tag;
} lever;

typedef enum reach { REACH_NONE, REACH_LOWER, REACH_HIGHER, REACH_BETWEEN } reach;

/* Values are round numbers; a duration's is in milliseconds. */
typedef struct what_if {
    lever lever;
    reach reach;
    double was;
    double value;        /* the nearest that works */
    double last;         /* the farthest that was stepped, with every round number in between */
    const char *selects; /* at `value`; NULL for nobody */
} what_if;

typedef struct what_ifs {
    ARRAY(what_if) list; /* the caller frees its items */
    bool was_selected;
    bool breaks_the_rules; /* the step as it is gives another result, so nothing was tried */
} what_ifs;

/* The step needs its values. `place` is NOT_FOUND for a target of before that is now absent. */
what_ifs find_what_ifs(const step *step, size_t place, const tag_table *tags);

#endif
