#include "tool/json/json.h"
#include "tool/trace/private.h"

#include <math.h>
#include <stdlib.h>

void json_line_free(json_line *line)
{
    free(line->items);
    text_free(&line->scratch);
    text_free(&line->respelled);
}

const field *optional(json_line *line, const char *key)
{
    size_t length = strlen(key);
    for (size_t tried = 0, at = line->cursor; tried < line->count; tried++, at++) {
        at = at < line->count ? at : 0;
        const field *found = &line->items[at];
        if (found->key_length == length && memcmp(found->key, key, length) == 0) {
            line->cursor = at + 1;
            return found;
        }
    }
    return NULL;
}

const field *required(json_line *line, const char *key)
{
    const field *found = optional(line, key);
    if (!found && !line->fault[0])
        snprintf(line->fault, sizeof line->fault, "\"%s\" is missing", key);
    return found;
}

void field_fault(json_line *line, const field *field, const char *expected)
{
    if (!line->fault[0])
        snprintf(line->fault, sizeof line->fault, "\"%.*s\" is %.*s, expected %s",
                 (int)(field->key_length < 24 ? field->key_length : 24), field->key,
                 (int)(field->length < 24 ? field->length : 24), field->value, expected);
}

static bool is_literally(const field *field, const char *value)
{
    return field->length == strlen(value) && memcmp(field->value, value, field->length) == 0;
}

bool field_is_null(const field *field)
{
    return is_literally(field, "null");
}

static bool is_string(const field *field, const char *string)
{
    return field->value[0] == '"' && field->length == strlen(string) + 2 &&
           memcmp(field->value + 1, string, field->length - 2) == 0;
}

bool type_is(json_line *line, const char *type)
{
    line->cursor = 0;
    const field *found = optional(line, "type");
    return found && is_string(found, type);
}

static inline bool number_in(const field *field, double *number)
{
    const char *end = field->value + field->length;
    bool quoted = field->value[0] == '"';
    return scan_number(field->value, number) == end ||
           scan_non_finite(field->value + quoted, number) == end - quoted;
}

double field_number(json_line *line, const field *field)
{
    double number = 0;
    if (!field || number_in(field, &number))
        return number;
    field_fault(line, field, "a number");
    return 0;
}

int64_t field_integer(json_line *line, const field *field)
{
    if (!field)
        return 0;
    bool negative = field->value[0] == '-';
    uint64_t size;
    if (scan_whole(field->value + negative, &size) == field->value + field->length &&
        size <= (uint64_t)INT64_MAX + negative)
        return negative && size ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    field_fault(line, field, "a whole number");
    return 0;
}

uint8_t field_byte(json_line *line, const field *field)
{
    int64_t number = field_integer(line, field);
    if (number < 0 || number > UINT8_MAX)
        field_fault(line, field, "0 to 255");
    return (uint8_t)number;
}

uint64_t field_id(json_line *line, const field *field)
{
    if (!field)
        return 0;
    bool quoted = field->value[0] == '"';
    uint64_t id;
    if (scan_whole(field->value + quoted, &id) == field->value + field->length - quoted)
        return id;
    field_fault(line, field,
                field->value[quoted] == '-' ? "no minus sign: ids are positive" : "an id");
    return 0;
}

bool field_bool(json_line *line, const field *field)
{
    if (field && !is_literally(field, "true") && !is_literally(field, "false"))
        field_fault(line, field, "true or false");
    return field && field->value[0] == 't';
}

static ie_vector read_vector(json_line *line, const field *field, bool is_direction)
{
    ie_vector vector = {0};
    if (!field)
        return vector;
    vector_parts parts = {0};
    bool is_text = field->value[0] == '"', is_keyed = field->value[0] == '{';
    if (is_text) {
        line->scratch.size = 0;
        text_add(&line->scratch, field->value + 1, field->length - 2);
        vector_add_text(&parts, text_string(&line->scratch));
    }
    for (struct field item = {0}; !is_text && field_next(line, field, &item);) {
        double number = NAN; /* which Godot and JavaScript write as null */
        bool is_number = field_is_null(&item) || number_in(&item, &number);
        vector_add_part(&parts, is_keyed ? field_key_text(line, &item) : NULL,
                        is_number ? &number : NULL);
    }
    vector_fault fault = vector_from(&parts, is_direction, &vector);
    if (fault || !(parts.given & PART_Z))
        field_fault(line, field, fault == VECTOR_ROTATION ? ROTATION_ADVICE : "three numbers");
    return vector;
}

ie_vector field_vector(json_line *line, const field *field)
{
    return read_vector(line, field, false);
}

ie_direction field_direction(json_line *line, const field *field)
{
    ie_vector wide = read_vector(line, field, true);
    return (ie_direction){(float)wide.x, (float)wide.y, (float)wide.z};
}

/* Returns where the escape ends, or NULL if it is not one. */
static const char *add_unescaped(text *out, const char *at)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = strchr(letters, at[1]);
    if (letter) {
        text_add(out, &meanings[letter - letters], 1);
        return at + 2;
    }
    uint32_t code;
    size_t length = json_unicode_escape(at, &code);
    if (length)
        text_add_utf8(out, code);
    return length ? at + length : NULL;
}

static const char *keep_string(json_line *line, const field *field, const char *at, size_t length)
{
    text *decoded = &line->scratch;
    decoded->size = 0;
    for (const char *end = at + length; at && at < end;) {
        const char *escape = memchr(at, '\\', (size_t)(end - at));
        text_add(decoded, at, (size_t)((escape ? escape : end) - at));
        at = escape ? add_unescaped(decoded, escape) : end;
    }
    if (!at)
        field_fault(line, field, "a JSON string");
    return names_keep(line->pool, text_string(decoded));
}

const char *field_text(json_line *line, const field *field)
{
    if (!field || field_is_null(field))
        return NULL;
    if (field->value[0] == '"')
        return keep_string(line, field, field->value + 1, field->length - 2);
    field_fault(line, field, "text");
    return NULL;
}

const char *field_key_text(json_line *line, const field *item)
{
    return keep_string(line, item, item->key, item->key_length);
}

int field_word(json_line *line, const field *field, const char *(*name)(int))
{
    if (!field)
        return 0;
    for (int i = 0; name(i); i++) {
        if (is_string(field, name(i)))
            return i;
    }
    field_fault(line, field, "one of the words in interest-trace(5)");
    return 0;
}
