/* Titled tables in a terminal. */
#ifndef VIEW_CELLS_H
#define VIEW_CELLS_H

#include "support/text.h"

enum { WIDEST_CELL = 40 }; /* a longer one pushes the rest of its row along */

void put_title(text *out, const char *title);
void widen_column(int *width, const char *cell);
/* After a gap. A negative width aligns it to the right. */
void put_cell(text *out, const char *cell, int width);

#endif
