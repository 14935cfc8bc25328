#include "support/text.h"

#include "recorder/utf8.h"
#include "support/memory.h"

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

/* Stands for the format's own line breaks while the arguments' are escaped. Never in UTF-8. */
static const char own_line_break = '\xff';

static void add_escaped(text *out, const char *string)
{
    const char *clean = string;
    while (*string) {
        uint32_t code;
        size_t length = ie_utf8_decode(string, &code);
        if (length && !drives_a_terminal(code)) {
            string += length;
            continue;
        }
        char escape[16] = "\n";
        if (*string != own_line_break)
            snprintf(escape, sizeof escape, length > 2 ? "\\u%04x" : "\\x%02x",
                     length ? (unsigned)code : (unsigned char)*string);
        text_add(out, clean, (size_t)(string - clean));
        text_put(out, escape);
        clean = string += length ? length : 1;
    }
    text_put(out, clean);
}

void text_print_list(text *out, const char *format, va_list arguments)
{
    char small_format[256], small_result[512];
    size_t size = strlen(format) + 1;
    char *marked = size <= sizeof small_format ? small_format : allocate(size, 1);
    memcpy(marked, format, size);
    for (char *at = marked; (at = strchr(at, '\n'));)
        *at = own_line_break;

    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small_result, sizeof small_result, marked, arguments);
    if (length >= (int)sizeof small_result) {
        char *result = allocate((size_t)length + 1, 1);
        vsnprintf(result, (size_t)length + 1, marked, again);
        add_escaped(out, result);
        free(result);
    } else if (length >= 0) {
        add_escaped(out, small_result);
    }
    va_end(again);
    if (marked != small_format)
        free(marked);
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
