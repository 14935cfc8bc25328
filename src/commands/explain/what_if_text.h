/* What would have changed an outcome, for people and for scripts. */
#ifndef EXPLAIN_WHAT_IF_TEXT_H
#define EXPLAIN_WHAT_IF_TEXT_H

#include "commands/explain/what_if.h"

/* Whole lines. */
void show_what_ifs(text *out, const step *step, const char *candidate, const what_ifs *found,
                   const tag_table *tags);

/* A JSON list. */
void put_what_ifs_json(text *out, const step *step, const what_ifs *found, const tag_table *tags);

#endif
