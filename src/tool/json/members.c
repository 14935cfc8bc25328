#include "tool/json/json.h"

#include <inttypes.h>
#include <math.h>

void put_key(text *out, const char *before, const char *key)
{
    text_put(out, before);
    put_json(out, key);
    text_put(out, ": ");
}

void put_text_member(text *out, const char *before, const char *key, const char *value)
{
    put_key(out, before, key);
    put_json(out, value);
}

void put_name_member(text *out, const char *key, const char *value)
{
    put_text_member(out, ", ", key, value);
}

void put_whole_member(text *out, const char *key, int64_t value)
{
    put_key(out, ", ", key);
    text_print(out, "%" PRId64, value);
}

void put_count_member(text *out, const char *key, uint64_t value)
{
    put_key(out, ", ", key);
    text_print(out, "%" PRIu64, value);
}

void put_whole_or_null(text *out, const char *key, bool known, int64_t value)
{
    if (known)
        put_whole_member(out, key, value);
    else
        put_name_member(out, key, NULL);
}

void put_flag_member(text *out, const char *key, bool value)
{
    put_key(out, ", ", key);
    text_put(out, value ? "true" : "false");
}

void put_double_member(text *out, const char *key, double value)
{
    put_key(out, ", ", key);
    put_json_number(out, value);
}

void put_float_member(text *out, const char *key, float value)
{
    put_key(out, ", ", key);
    if (isfinite(value))
        text_put(out, as_float(value).text);
    else
        put_json_number(out, value);
}

void put_words_member(text *out, const char *key, text *words)
{
    put_name_member(out, key, text_string(words));
    text_free(words);
}
