#include "lib/borrowed.h"
#include "tool/base/base.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool (*write_should_fail)(void);

enum { DRAIN_AT = 64 << 10 };

bool text_flush(text *out)
{
    if (!out->file)
        return true;
    if (!out->error && out->size > 0) {
        errno = EIO;
        if ((write_should_fail && write_should_fail()) ||
            fwrite(out->bytes, 1, out->size, out->file) != out->size || fflush(out->file) != 0)
            out->error = errno ? errno : EIO;
    }
    out->size = 0;
    return !out->error;
}

void text_add(text *out, const char *bytes, size_t size)
{
    if (out->size + size >= out->capacity)
        out->bytes = with_room(out->bytes, &out->capacity, out->size + size + 128, 1);
    if (size > 0)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
    if (out->file && out->size >= DRAIN_AT)
        text_flush(out);
}

void text_put(text *out, const char *string)
{
    text_add(out, string, strlen(string));
}

void text_repeat(text *out, const char *string, size_t times)
{
    while (times-- > 0)
        text_put(out, string);
}

void text_add_utf8(text *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(leads[length] | code);
    text_add(out, bytes, length);
}

bool text_sink(void *out, const void *bytes, size_t size)
{
    text_add(out, bytes, size);
    return !((text *)out)->error;
}

/* Controls, and the marks that reverse the direction of what follows. */
static bool drives_a_terminal(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* A line break stays one unless `only_given`, if there is one, has it in the same place. */
static void add_escaped(text *out, const char *string, const char *only_given)
{
    const char *clean = string;
    for (const char *at = string; *at;) {
        uint32_t code;
        size_t length = ie_utf8_decode(at, &code);
        bool is_own_break = *at == '\n' && (!only_given || only_given[at - string] != '\n');
        if (is_own_break || (length && !drives_a_terminal(code))) {
            at += length;
            continue;
        }
        char escape[16];
        snprintf(escape, sizeof escape, length > 2 ? "\\u%04x" : "\\x%02x",
                 length ? (unsigned)code : (unsigned char)*at);
        text_add(out, clean, (size_t)(at - clean));
        text_put(out, escape);
        at += length ? length : 1;
        clean = at;
    }
    text_put(out, clean);
}

/* As vsnprintf, on a copy of the arguments, but never negative. */
static size_t format_into(char *room, size_t size, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(room, size, format, copy);
    va_end(copy);
    if (length < 0)
        room[0] = '\0';
    return length < 0 ? 0 : (size_t)length;
}

static size_t line_breaks_in(const char *string)
{
    size_t count = 0;
    for (; (string = strchr(string, '\n')); string++)
        count++;
    return count;
}

/* The same text with only the arguments' line breaks, and spaces for the format's own. Free it. */
static char *without_own_breaks(size_t size, const char *format, va_list arguments)
{
    char *flat = duplicate(format);
    for (char *at = flat; (at = strchr(at, '\n'));)
        *at = ' ';
    char *result = allocate(size, 1);
    format_into(result, size, flat, arguments);
    free(flat);
    return result;
}

void text_print_list(text *out, const char *format, va_list arguments)
{
    char small[512];
    size_t size = format_into(small, sizeof small, format, arguments) + 1;
    char *large = size > sizeof small ? allocate(size, 1) : NULL;
    if (large)
        format_into(large, size, format, arguments);
    const char *result = large ? large : small;
    char *only_given = line_breaks_in(result) == line_breaks_in(format)
                           ? NULL
                           : without_own_breaks(size, format, arguments);
    add_escaped(out, result, only_given);
    free(only_given);
    free(large);
}

void text_print(text *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_print_list(out, format, arguments);
    va_end(arguments);
}

bool complain(text *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_print_list(problem, format, arguments);
    va_end(arguments);
    text_put(problem, "\n");
    return false;
}

static size_t columns_of(uint32_t code)
{
    static const struct {
        uint32_t first, last, columns;
    } ranges[] = {
        {0x300, 0x36f, 0},     /* combining accents */
        {0x1100, 0x115f, 2},   /* Hangul letters */
        {0x200b, 0x200f, 0},   /* joiners and marks of direction */
        {0x2e80, 0xa4cf, 2},   /* Chinese and Japanese */
        {0xac00, 0xd7a3, 2},   /* Hangul syllables */
        {0xf900, 0xfaff, 2},   /* more ideographs */
        {0xfe00, 0xfe0f, 0},   /* variation selectors */
        {0xff01, 0xff60, 2},   /* full-width forms */
        {0x1f300, 0x1faff, 2}, /* emoji */
        {0x20000, 0x3fffd, 2}, /* rare ideographs */
    };
    if (drives_a_terminal(code))
        return code > 0xff ? 6 : 4;
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last)
            return ranges[i].columns;
    }
    return 1;
}

size_t display_width(const char *string)
{
    size_t width = 0;
    while (*string) {
        uint32_t code;
        size_t length = ie_utf8_decode(string, &code);
        width += columns_of(length ? code : 0);
        string += length ? length : 1;
    }
    return width;
}

void text_pad(text *out, const char *string, int width)
{
    size_t used = display_width(string);
    size_t spaces = (size_t)abs(width) > used ? (size_t)abs(width) - used : 0;
    text_repeat(out, " ", width < 0 ? spaces : 0);
    text_print(out, "%s", string);
    text_repeat(out, " ", width < 0 ? 0 : spaces);
}

void text_style(text *out, style style)
{
    static const char *const codes[] = {
        [PLAIN] = "\033[0m",    [BOLD] = "\033[0;1m", [DIM] = "\033[0;2m",
        [GOOD] = "\033[0;32m",  [BAD] = "\033[0;31m", [CAUTION] = "\033[0;33m",
        [ACCENT] = "\033[0;36m"};
    if (out->color)
        text_put(out, codes[style]);
}

const char *text_string(text *out)
{
    if (!out->bytes)
        return "";
    out->bytes[out->size] = '\0';
    return out->bytes;
}

void text_free(text *out)
{
    free(out->bytes);
    *out = (text){0};
}
