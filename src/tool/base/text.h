/* Text being built: kept in memory, or draining to a file. Start from {0}. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

typedef struct text {
    char *bytes;
    size_t size, capacity;
    FILE *file;
    int error; /* the errno of the first write that failed; later ones are dropped */
    bool color;
} text;

/* Lets a test fail any write. */
extern bool (*write_should_fail)(void);

/* Bytes as they are. */
void text_add(text *out, const char *bytes, size_t size);
void text_put(text *out, const char *string);
void text_repeat(text *out, const char *string, size_t times);
void text_add_utf8(text *out, uint32_t code);
/* text_add(), as an ie_sink whose user is a text. */
bool text_sink(void *out, const void *bytes, size_t size);

/*
 * printf for people to read. Control characters and malformed UTF-8 in the arguments, line breaks
 * too, come out as escapes such as \x1b, so no name can drive a terminal.
 */
PRINTF_LIKE(2) void text_print(text *out, const char *format, ...);
void text_print_list(text *out, const char *format, va_list arguments);

/* Adds a line that says what went wrong, and returns false. */
PRINTF_LIKE(2) bool complain(text *problem, const char *format, ...);

/* The columns that text_print() gives a string in a terminal. */
size_t display_width(const char *string);
/* The string, with spaces after it up to a width, or before it if the width is negative. */
void text_pad(text *out, const char *string, int width);

typedef enum style { PLAIN, BOLD, DIM, GOOD, BAD, CAUTION, ACCENT } style;
void text_style(text *out, style style); /* does nothing without colour */

/* What is held so far, terminated. It is valid until the next change. */
const char *text_string(text *out);
bool text_flush(text *out);
void text_free(text *out);

#endif
