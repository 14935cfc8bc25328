/* What `check` takes from `explain`. */
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "tool/options/options.h"
#include "tool/outcomes/outcomes.h"

/* Whole lines: the step or the pick at which an expectation first failed. */
void explain_verdict(text *out, source *source, const overrides *overrides, const verdict *verdict);

#define explain_missed_pick(source, overrides, verdict, out) \
    explain_verdict(out, source, overrides, verdict)

/* All but `tags` may be left zero. */
typedef struct step_notes {
    const tag_table *tags;
    const step *onset;    /* the observer's last change up to this step */
    const char *featured; /* a candidate to list however low it ranks */
    size_t most_listed;   /* candidates; 0 is a screenful */
} step_notes;

/* Whole lines: the target and since when, the decision, its reason, and the scores as bars. */
void explain_step(text *out, const step *step, const step_notes *notes);

#endif
