#include "tool/words/words.h"

#include <string.h>

void print_styled(text *out, style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_style(out, style);
    text_print_list(out, format, arguments);
    text_style(out, PLAIN);
    va_end(arguments);
}

void put_paragraph(text *out, const char *indent, text *words)
{
    size_t margin = strlen(indent), column = 0;
    text word = {0};
    for (const char *at = text_string(words); *at; at += strspn(at, " ")) {
        word.size = 0;
        text_add(&word, at, strcspn(at, " "));
        at += word.size;
        size_t width = display_width(text_string(&word));
        if (column && column + 1 + width > TERMINAL_COLUMNS) {
            text_put(out, "\n");
            column = 0;
        }
        text_put(out, column ? " " : indent);
        text_put(out, text_string(&word));
        column += (column ? 1 : margin) + width;
    }
    text_put(out, column ? "\n" : "");
    text_free(&word);
    text_free(words);
}

void put_title(text *out, const char *title)
{
    text_put(out, "\n");
    print_styled(out, BOLD, "%s", title);
    text_put(out, "\n");
}

void widen_column(int *width, const char *cell, int widest)
{
    size_t needed = display_width(cell);
    if (needed > (size_t)*width)
        *width = needed < (size_t)widest ? (int)needed : widest;
}

void put_cell(text *out, const char *cell, int width)
{
    text_put(out, "  ");
    text_pad(out, cell, width);
}
