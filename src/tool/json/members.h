/* Members of a JSON object. `before` is the punctuation that goes ahead of the key, as it is. */
#ifndef JSON_MEMBERS_H
#define JSON_MEMBERS_H

#include "tool/base/text.h"

void put_key(text *out, const char *before, const char *key);
void put_text_member(text *out, const char *before, const char *key, const char *value);

/* These follow another member on its line. */
void put_name_member(text *out, const char *key, const char *value);
void put_whole_member(text *out, const char *key, int64_t value);
void put_count_member(text *out, const char *key, uint64_t value);
void put_whole_or_null(text *out, const char *key, bool known, int64_t value);
void put_flag_member(text *out, const char *key, bool value);
void put_double_member(text *out, const char *key, double value);
void put_float_member(text *out, const char *key, float value);
/* Frees the words. */
void put_words_member(text *out, const char *key, text *words);

#endif
