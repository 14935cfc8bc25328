/* Findings in words. None of these ends its line. */
#ifndef WORDS_SENTENCES_H
#define WORDS_SENTENCES_H

#include "tool/outcomes/expect.h"

/* The reason for a step as a sentence, with its numbers if the step has them. */
void say_reason(text *out, const step *step);

/* Words to follow a candidate's name, such as "is out of range". `hidden` may be NULL. */
void say_eligibility(text *out, ie_eligibility eligibility, const char *hidden);

/* Such as: at 8.4 s Visitor should look at Performer, but looks at Jogger */
void say_verdict(text *out, const scenario *scenario, const verdict *verdict);

/* Such as: 8 changes (4 acquires, 1 switch, 3 clears). The counts go by ie_decision_kind. */
void say_changes(text *out, const uint64_t counts[IE_CLEAR + 1]);

#endif
