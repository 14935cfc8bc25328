/* One step in words, from its recorded values. It says what the step's detail allows. */
#ifndef EXPLAIN_STEP_TEXT_H
#define EXPLAIN_STEP_TEXT_H

#include "tool/trace/record.h"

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
