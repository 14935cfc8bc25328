/* A strict pass over JSON as people write it. cJSON accepts too much, and explains nothing. */
#ifndef JSON_SCAN_H
#define JSON_SCAN_H

#include "tool/base/memory.h"

#include <stddef.h>
#include <stdint.h>

enum { DEEPEST_JSON = 64 };

typedef struct json_place {
    size_t key, value, end; /* offsets; key is value outside an object */
} json_place;

/* A bare inf or nan, which cJSON cannot read. */
typedef struct non_finite {
    size_t number; /* counted as json_find_value() does */
    double value;
} non_finite;
typedef ARRAY(non_finite) non_finite_list;

/*
 * Blanks out comments and trailing commas in terminated text, and writes zeros over each number
 * that it adds to the list, so that every offset stays the same.
 * Returns NULL, or what is wrong at *offset.
 */
const char *json_clean(char *text, size_t size, non_finite_list *list, size_t *offset);

/* Passes spaces and whole comments. */
const char *json_skip_comments(const char *text);

/* Where the value with this number, counted from 0 in the order that values begin, stands. */
json_place json_find_value(char *clean_text, size_t size, size_t number);

/* The length of a \u escape or a pair of them; 0 unless it is a character other than NUL. */
size_t json_unicode_escape(const char *at, uint32_t *code);

#endif
