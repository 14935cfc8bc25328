#include "lib/borrowed.h"
#include "tool/json/json.h"

#include <inttypes.h>
#include <math.h>

enum { ROOM_TO_CLOSE = 3 };

static void put_quoted(text *out, const char *string)
{
    ie_writer writer;
    memset(&writer, 0, offsetof(ie_writer, buffer)); /* the large buffer needs no clearing */
    writer.sink = text_sink;
    writer.user = out;
    ie_put_string(&writer, string, SIZE_MAX);
    ie_writer_flush(&writer);
}

static void put(json_writer *json, const char *bytes)
{
    size_t size = strlen(bytes);
    text_add(json->out, bytes, size);
    json->column += size;
}

static void begin_line(json_writer *json)
{
    text_put(json->out, "\n");
    json->column = 0;
    for (int i = json->outdent; i < json->indent * json->depth; i++)
        put(json, " ");
}

static void put_separator(json_writer *json, bool fits)
{
    put(json, json->has_sibling ? "," : "");
    if (json->wants_line || (json->has_sibling && !fits))
        begin_line(json);
    else if (json->has_sibling && json->spaced)
        put(json, " ");
    json->has_sibling = true;
    json->wants_line = false;
}

static void put_item(json_writer *json, const char *key, const char *value, bool is_string)
{
    /* Where lines have a width, an item is placed once its length is known. */
    text item = {0};
    text *out = json->width ? &item : json->out;
    if (!json->width)
        put_separator(json, true);
    if (key) {
        put_quoted(out, key);
        text_put(out, json->spaced ? ": " : ":");
    }
    (is_string ? put_quoted : text_put)(out, value);
    if (json->width) {
        put_separator(json, json->column + strlen(", ") + item.size + ROOM_TO_CLOSE <= json->width);
        put(json, text_string(&item));
        text_free(&item);
    }
}

void json_raw(json_writer *json, const char *key, const char *value)
{
    put_item(json, key, value, false);
}

void json_string(json_writer *json, const char *key, const char *value)
{
    put_item(json, key, value, true);
}

void json_words(json_writer *json, const char *key, text *words)
{
    json_string(json, key, text_string(words));
    text_free(words);
}

void json_null(json_writer *json, const char *key)
{
    json_raw(json, key, "null");
}

void json_bool(json_writer *json, const char *key, bool value)
{
    json_raw(json, key, value ? "true" : "false");
}

void json_int(json_writer *json, const char *key, int64_t value)
{
    spelled digits;
    snprintf(digits.text, sizeof digits.text, "%" PRId64, value);
    json_raw(json, key, digits.text);
}

void json_int_or_null(json_writer *json, const char *key, bool known, int64_t value)
{
    if (known)
        json_int(json, key, value);
    else
        json_null(json, key);
}

void json_count(json_writer *json, const char *key, uint64_t value)
{
    json_raw(json, key, as_count(value).text);
}

void json_id(json_writer *json, const char *key, uint64_t value)
{
    json_string(json, key, as_count(value).text);
}

void json_double(json_writer *json, const char *key, double value)
{
    put_item(json, key, as_double(value).text, !isfinite(value));
}

void json_float(json_writer *json, const char *key, float value)
{
    put_item(json, key, as_float(value).text, !isfinite(value));
}

static void open_with(json_writer *json, const char *key, bool is_list)
{
    json_raw(json, key, is_list ? "[" : "{");
    json->lists = json->lists << 1 | is_list;
    json->depth++;
    json->has_sibling = false;
}

void json_object(json_writer *json, const char *key)
{
    open_with(json, key, false);
}

void json_list(json_writer *json, const char *key)
{
    open_with(json, key, true);
}

static void close_innermost(json_writer *json, bool below)
{
    json->depth--;
    if (below)
        begin_line(json);
    put(json, json->lists & 1 ? "]" : "}");
    json->lists >>= 1;
    json->has_sibling = true;
    json->wants_line = false;
}

void json_close(json_writer *json)
{
    close_innermost(json, false);
}

void json_close_below(json_writer *json)
{
    close_innermost(json, true);
}

json_writer *json_newline(json_writer *json)
{
    json->wants_line = true;
    return json;
}

void json_end(json_writer *json)
{
    while (json->depth > 0)
        json_close(json);
    begin_line(json);
    json->has_sibling = false;
}

void json_strings(json_writer *json, const char *key, const char *const *items, size_t count)
{
    json_list(json, key);
    for (size_t i = 0; i < count; i++)
        json_string(json, NULL, items[i]);
    json_close(json);
}
