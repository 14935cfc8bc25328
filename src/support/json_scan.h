/* A strict pass over JSON as people write it. cJSON accepts too much, and explains nothing. */
#ifndef SUPPORT_JSON_SCAN_H
#define SUPPORT_JSON_SCAN_H

#include <stddef.h>
#include <stdint.h>

enum { DEEPEST_JSON = 64 };

typedef struct json_place {
    size_t key, value, end; /* offsets; key is value outside an object */
} json_place;

/*
 * Blanks out comments and trailing commas in terminated text, so that every offset stays the same.
 * Returns NULL, or what is wrong at *offset.
 */
const char *json_clean(char *text, size_t size, size_t *offset);

/* Where the value with this number, counted from 0 in the order that values begin, stands. */
json_place json_find_value(char *clean_text, size_t size, size_t number);

/* The length of a \u escape or a pair of them; 0 unless it is a character other than NUL. */
size_t json_unicode_escape(const char *at, uint32_t *code);

#endif
