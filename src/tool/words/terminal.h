/* Laying words out for a terminal: styles, paragraphs and tables. */
#ifndef WORDS_TERMINAL_H
#define WORDS_TERMINAL_H

#include "tool/base/text.h"

enum { TERMINAL_COLUMNS = 100 };

/* text_print() in a style, with plain text after it. */
PRINTF_LIKE(3) void print_styled(text *out, style style, const char *format, ...);

/* Writes the words as whole lines that start with `indent`, and frees them. */
void put_paragraph(text *out, const char *indent, text *words);

/* A line in bold, after a blank one. */
void put_title(text *out, const char *title);

/* A longer one pushes the rest of its row along. */
enum { WIDEST_CELL = 40, WIDEST_NAME = 24 };

void widen_column(int *width, const char *cell, int widest);
/* After a gap. A negative width aligns it to the right. */
void put_cell(text *out, const char *cell, int width);

#endif
