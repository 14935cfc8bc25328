/* One candidate's sum in words. The step needs its values; `place` is in its list. */
#ifndef WORDS_SCORE_WORDS_H
#define WORDS_SCORE_WORDS_H

#include "tool/outcomes/score_terms.h"

/* These do not end their line. */

/* Where a term of an eligible candidate comes from, such as "127 degrees off forward". */
void say_term(text *out, const step *step, size_t place, term term, const tag_table *tags);

/* Words to follow its name, such as "is hidden behind Pillar 2". */
void say_ineligible(text *out, const step *step, size_t place, const tag_table *tags);

/* A sentence, such as: Novelty adds 0.80 to the raw 0.07 of Crates (angle gate 0.18). */
void say_sum(text *out, const step *step, size_t place, const tag_table *tags);

/* Whole lines: a row a term and the factor that costs most, or why it is ineligible. */
void explain_sum(text *out, const step *step, size_t place, const tag_table *tags);

#endif
