#include "view/cells.h"

void widen_column(int *width, const char *cell)
{
    size_t needed = display_width(cell);
    if (needed > (size_t)*width)
        *width = needed < WIDEST_CELL ? (int)needed : WIDEST_CELL;
}

void put_cell(text *out, const char *cell, int width)
{
    text_put(out, "  ");
    text_pad(out, cell, width);
}

void put_title(text *out, const char *title)
{
    text_put(out, "\n");
    text_style(out, BOLD);
    text_put(out, title);
    text_style(out, PLAIN);
    text_put(out, "\n");
}
