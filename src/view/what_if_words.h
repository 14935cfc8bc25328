/* What would have changed an outcome, for people and for scripts. */
#ifndef VIEW_WHAT_IF_WORDS_H
#define VIEW_WHAT_IF_WORDS_H

#include "experiment/what_if.h"

/* Whole lines. */
void show_what_ifs(text *out, const step *step, const char *candidate, const what_ifs *found,
                   const tag_table *tags);

/* A JSON list. */
void put_what_ifs_json(text *out, const step *step, const what_ifs *found, const tag_table *tags);

#endif
