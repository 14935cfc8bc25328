/* What other commands take from `explain`. */
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "tool/options/options.h"
#include "tool/outcomes/outcomes.h"

/* ---- Pick command ---- */

/* The half of `explain` that is about the map. */

/* With --agent or --point, or where the run shows that nothing else can be meant. */
bool asks_about_a_pick(const invocation *call, source *source);

/* Returns the exit status. */
int explain_a_pick(invocation *call, source *source);

/* For `check`: the pick that broke an expectation, if one did. */
void explain_missed_pick(source *source, const overrides *overrides, const verdict *verdict,
                         text *out);

/* Whole lines for `check`: the step or the pick at which an expectation first failed. */
void explain_verdict(text *out, source *source, const overrides *overrides, const verdict *verdict);

/* ---- Step text ---- */

/* One step in words, from its recorded values. It says what the step's detail allows. */

/* All but `tags` may be left zero. */
typedef struct step_notes {
    const tag_table *tags; /* the run's, from its catalog */
    const char *indent;    /* goes before each line */
    const step *onset;     /* the observer's last change up to this step */
    const char *featured;  /* a candidate to list however low it ranks */
    size_t most_listed;    /* candidates; 0 is a screenful */
} step_notes;

/* Whole lines: the target and since when, the decision, its reason, and the scores as bars. */
void explain_step(text *out, const step *step, const step_notes *notes);

/* When the step's target, or its having none, began. False if that is not known. */
bool target_held_since(const step *step, const struct step *onset, int64_t *since_ms);

#endif
