/* The map's records and findings in words. None of these ends its line. */
#ifndef WORDS_MAP_WORDS_H
#define WORDS_MAP_WORDS_H

#include "tool/reference/map_model.h"

/* Such as: (10, 2.5, 0) */
void say_place(text *out, ie_vector place);

/* Such as: the Door noise at 5.0 s */
void say_cause(text *out, const map_cause *cause);

/* Words to follow a point's name, such as "is out of range". */
const char *veto_words(ie_veto veto);

/* The product that a score is, or why it is 0. */
void say_factors(text *out, const ie_factors *factors, size_t considerations);

#endif
