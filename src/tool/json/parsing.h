/* What the files of this folder share. */
#ifndef JSON_PARSING_H
#define JSON_PARSING_H

#include "tool/json/json.h"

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
 * A strict pass, since cJSON accepts too much and explains nothing.
 * Blanks out comments and trailing commas in terminated text, and writes zeros over each number
 * that it adds to the list, so that every offset stays the same.
 * Returns NULL, or what is wrong at *offset.
 */
const char *json_clean(char *text, size_t size, non_finite_list *list, size_t *offset);

/* Where the value with this number, counted from 0 in the order that values begin, stands. */
json_place json_find_value(char *clean_text, size_t size, size_t number);

/* The forms of a track's parts, which depend on what it is a track of. */
typedef struct track_forms {
    key keyframe_keys[4], loop_keys[3];
    form keyframe, keyframes, loop;
} track_forms;
void make_track_forms(const form *track, track_forms *forms);

bool read_scalar(loading *loading, const form *form, const cJSON *node, value *out);
bool is_a_name(const char *text);

#endif
