#include "view/paragraph.h"

#include <string.h>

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
