/* Matching what people type. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "tool/base/text.h"

/* Either may be NULL. */
bool same_text(const char *a, const char *b);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
const char *skip_spaces(const char *text);

/* Ignores letter case, underscores, hyphens and spaces: "maxRange" is "max_range". */
bool same_word(const char *a, const char *b);

/*
 * Whether they are the same word but for one mistyped letter. It is stricter than a guess, for
 * where any name is allowed: "team1" and "team2", or "light" and "night", are different words.
 */
bool is_near_miss(const char *a, const char *b);

/* `*` is any text and `?` any character. */
bool glob_matches(const char *pattern, const char *name);
bool is_glob(const char *pattern);

/* Finds the name that was probably meant. Start from {.typed = ...}, and offer every name. */
typedef struct guess {
    const char *typed, *best;
    size_t distance, count;
    const char *first[8];
} guess;

void guess_offer(guess *guess, const char *name);

/* Adds `; did you mean "x"?`, or else a short list of what there is, or else nothing. */
void guess_tell(const guess *guess, text *out);

/* Adds the line `unknown <what> "typed"` with that guess, and returns false. */
bool complain_unknown(text *problem, const char *what, const guess *guess);

/* A vocabulary is a function that gives its words in turn, and then NULL. */
#define WORD_AT(index, ...) ((const char *const[]){__VA_ARGS__, NULL}[index])
/* The place of the typed word, or -1 with the guess made. */
int find_word(const char *(*words)(int), guess *guess);

#endif
