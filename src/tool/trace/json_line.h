/* One line of a trace, split into its keys and values. */
#ifndef TRACE_JSON_LINE_H
#define TRACE_JSON_LINE_H

#include "tool/base/string_table.h"

#include <interest/base.h>

#include <string.h>

/* Spans of the line, not terminated. The value is JSON as written. */
typedef struct field {
    const char *key, *value;
    size_t key_length, length;
} field;

/* Start from {.pool = ...}. */
typedef struct fields {
    field *items;
    size_t count, capacity;
    const char *line; /* terminated, with no line break */
    size_t length;
    names *pool; /* keeps the strings that are read */
    size_t cursor;
    text scratch, respelled;
    /* The first value of this line that was missing or of the wrong kind; empty if none was. */
    char fault[256];
} fields;

/* False unless the line is one JSON object. The line must stay where it is. */
bool fields_split(fields *line, const char *text, size_t length);
/* Drops a split line's spaces, and spells its whole and non-finite numbers as the recorder does. */
void fields_respell(fields *line);
void fields_free(fields *line);

static inline bool key_is(const field *field, const char *key)
{
    return field->key_length == strlen(key) && memcmp(field->key, key, field->key_length) == 0;
}

/* NULL if there is no such key. Quickest when keys are asked for in order. */
const field *optional(fields *line, const char *key);
/* The same, but a missing key is a fault. */
const field *required(fields *line, const char *key);
bool type_is(fields *line, const char *type);

/* A NULL field, or one of the wrong kind, gives zero; the latter is a fault. */
double field_number(fields *line, const field *field); /* need not be finite */
int64_t field_integer(fields *line, const field *field);
uint8_t field_byte(fields *line, const field *field);
uint64_t field_id(fields *line, const field *field);
bool field_bool(fields *line, const field *field);
ie_vector field_vector(fields *line, const field *field);
ie_direction field_direction(fields *line, const field *field);
const char *field_text(fields *line, const field *field); /* kept in the pool; NULL for null */
/* The place of the value among name(0), name(1) and so on, until that gives NULL. */
int field_word(fields *line, const field *field, const char *(*name)(int));

/* Steps through a list or an object. Start with `item` zeroed. */
bool field_next(fields *line, const field *list, field *item);
const char *field_key_text(fields *line, const field *item);

void field_fault(fields *line, const field *field, const char *expected);

#endif
