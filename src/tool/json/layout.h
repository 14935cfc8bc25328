/* JSON laid out for a person to edit: items share a line until it is full, or one is asked for. */
#ifndef JSON_LAYOUT_H
#define JSON_LAYOUT_H

#include "tool/base/text.h"

/* Start from {.out}. */
typedef struct json_layout {
    text *out;
    text item; /* write the value here; it is placed once it is whole */
    size_t column, depth;
    bool has_sibling, wants_line;
} json_layout;

/* Begins the next item, and returns where its value goes. `key` is NULL in a list. */
text *layout_item(json_layout *layout, const char *key);
/* Has the next item begin a line. */
void layout_line(json_layout *layout);

/* A list or an object whose items may go on different lines. */
void layout_open(json_layout *layout, const char *key, char bracket);
void layout_close(json_layout *layout, char bracket);
void layout_close_below(json_layout *layout, char bracket);

/* Ends the last line, and frees the layout. */
void layout_finish(json_layout *layout);

#endif
