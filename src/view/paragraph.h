/* Sentences, folded to fit a terminal. */
#ifndef VIEW_PARAGRAPH_H
#define VIEW_PARAGRAPH_H

#include "support/text.h"

enum { TERMINAL_COLUMNS = 100 };

/* Writes the words as whole lines that start with `indent`, and frees them. */
void put_paragraph(text *out, const char *indent, text *words);

#endif
