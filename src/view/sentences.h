/* Findings in words. None of these ends its line. */
#ifndef VIEW_SENTENCES_H
#define VIEW_SENTENCES_H

#include "analysis/expect.h"
#include "analysis/mismatch.h"

/* The reason for a step as a sentence, with its numbers if the step has them. */
void say_reason(text *out, const step *step);

/* Words to follow a candidate's name, such as "is out of range". `hidden` may be NULL. */
void say_eligibility(text *out, ie_eligibility eligibility, const char *hidden);

/* Such as: at 8.4 s, Visitor, candidate "Jogger": salience is 0.5 in <a> and 0.6 in <b> */
void say_mismatch(text *out, const mismatch *found, const char *a, const char *b);

/* Such as: at 8.4 s Visitor should look at Performer, but looks at Jogger */
void say_verdict(text *out, const scenario *scenario, const verdict *verdict);

/* Such as: 8 changes (4 acquires, 1 switch, 3 clears). The counts go by ie_decision_kind. */
void say_changes(text *out, const uint64_t counts[IE_CLEAR + 1]);

#endif
