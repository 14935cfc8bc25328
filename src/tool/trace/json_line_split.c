/* Finding where the keys and values of a line begin and end. */
#include "tool/trace/private.h"

#include <inttypes.h>
#include <math.h>

static const char *past_blanks(const char *at)
{
    return *at > ' ' ? at : skip_spaces(at);
}

/*
 * Most of reading is finding where keys and numbers end, so that goes eight bytes at a time. In a
 * mask of marked bytes, only the first mark can be trusted.
 */
#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static inline uint64_t eight_bytes(const char *at)
{
    const unsigned char *b = (const unsigned char *)at;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static inline uint64_t bytes_below(uint64_t bytes, unsigned bound)
{
    return (bytes - EACH_BYTE(bound)) & ~bytes & EACH_BYTE(0x80);
}

static inline uint64_t not_plain_text(uint64_t bytes)
{
    return bytes_below(bytes, '"' + 1) | bytes_below(bytes ^ EACH_BYTE('\\'), 1);
}

static inline uint64_t not_of_a_number(uint64_t bytes)
{
    return bytes_below(bytes, '-') | (bytes & EACH_BYTE(0xc0));
}

/* Stops at the first marked byte, or up to seven bytes before the limit. */
static inline const char *hasten(const char *at, const char *limit, uint64_t (*marks)(uint64_t))
{
    for (; limit - at >= 8; at += 8) {
        uint64_t marked = marks(eight_bytes(at));
        if (marked)
            return at + ie_lowest_bit(marked) / 8;
    }
    return at;
}

static inline const char *past_string(const char *at, const char *limit)
{
    for (at = hasten(at + 1, limit, not_plain_text); *at != '"'; at++) {
        if (*at == '\\')
            at++;
        if ((unsigned char)*at < ' ')
            return NULL;
    }
    return at + 1;
}

static const char *past_value(const char *at, const char *limit)
{
    if (*at == '"')
        return past_string(at, limit);
    if (*at != '[' && *at != '{') {
        /* Digits, signs, points and letters all lie in this span, but for ] and }. */
        const char *start = at;
        at = hasten(at, limit, not_of_a_number);
        while ((*at > ',' && *at < '{' && *at != ']') || *at == '+')
            at++;
        return at > start ? at : NULL;
    }
    for (size_t depth = 0; at && *at;) {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        at = *at == '"' ? past_string(at, limit) : at + 1;
        if (depth == 0)
            return at;
    }
    return NULL;
}

/* Reads an item of a list, or a member of an object, and returns what follows it. */
static const char *past_item(const char *at, const char *limit, bool keyed, field *item)
{
    if (keyed) {
        const char *end = *at == '"' ? past_string(at, limit) : NULL;
        if (!end)
            return NULL;
        item->key = at + 1;
        item->key_length = (size_t)(end - at - 2);
        at = past_blanks(end);
        if (*at != ':')
            return NULL;
        at = past_blanks(at + 1);
    }
    const char *end = past_value(at, limit);
    if (!end)
        return NULL;
    item->value = at;
    item->length = (size_t)(end - at);
    return past_blanks(end);
}

bool json_line_split(json_line *line, const char *text, size_t length)
{
    line->line = text;
    line->length = length;
    line->count = line->cursor = 0;
    line->fault[0] = '\0';
    const char *at = past_blanks(text);
    if (*at != '{')
        return false;
    do {
        if (line->count == line->capacity)
            RESERVE(*line, line->count + 32);
        at = past_item(past_blanks(at + 1), text + length, true, &line->items[line->count]);
        line->count += at != NULL;
    } while (at && *at == ',');
    return at && *at == '}' && at + 1 == text + length;
}

static void respell_value(text *out, const char *at, const char *end)
{
    uint64_t whole;
    double number;
    if (scan_whole(at + (*at == '-'), &whole) == end)
        text_print(out, "%s%" PRIu64, *at == '-' && whole ? "-" : "", whole);
    else if (scan_non_finite(at, &number) == end)
        text_put(out, isnan(number) ? "\"NaN\"" : number < 0 ? "\"-Infinity\"" : "\"Infinity\"");
    else
        text_add(out, at, (size_t)(end - at));
}

void json_line_respell(json_line *line)
{
    text *out = &line->respelled;
    const char *limit = line->line + line->length;
    out->size = 0;
    for (const char *at = past_blanks(line->line), *end; at < limit; at = past_blanks(end)) {
        end = *at == '"' ? past_string(at, limit) : at + strcspn(at, "{}[]:,\" \t");
        end = end && end > at ? end : at + 1;
        respell_value(out, at, end);
    }
    /* What was malformed inside a list may have run together, and is then kept as it was. */
    const char *written = line->line;
    if (!json_line_split(line, text_string(out), out->size))
        json_line_split(line, written, (size_t)(limit - written));
}

bool field_next(json_line *line, const field *list, field *item)
{
    if (!list)
        return false;
    const char *last = list->value + list->length - 1;
    const char *at = item->value ? past_blanks(item->value + item->length) : list->value;
    bool opens = *list->value == '[' || *list->value == '{';
    if (opens && (at == last || (!item->value && past_blanks(at + 1) == last)))
        return false;
    item->key = list->key;
    item->key_length = list->key_length;
    if (opens && (!item->value || *at == ',') &&
        past_item(past_blanks(at + 1), last, *list->value == '{', item))
        return true;
    field_fault(line, list, "a list");
    return false;
}
