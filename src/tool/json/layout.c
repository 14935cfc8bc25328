#include "tool/json/json.h"

enum { WIDTH = 100, INDENT = 2, ROOM_TO_CLOSE = 3 };

static void begin_line(json_layout *layout, size_t depth)
{
    text_put(layout->out, "\n");
    layout->column = INDENT * depth;
    text_repeat(layout->out, " ", layout->column);
}

static void place_item(json_layout *layout)
{
    text *item = &layout->item;
    if (item->size == 0)
        return;
    text_put(layout->out, layout->has_sibling ? "," : "");
    if (layout->wants_line ||
        (layout->has_sibling && layout->column + 2 + item->size + ROOM_TO_CLOSE > WIDTH)) {
        begin_line(layout, layout->depth);
    } else if (layout->has_sibling) {
        text_put(layout->out, " ");
        layout->column += 2;
    }
    text_add(layout->out, item->bytes, item->size);
    layout->column += item->size;
    layout->has_sibling = true;
    layout->wants_line = false;
    item->size = 0;
}

text *layout_item(json_layout *layout, const char *key)
{
    place_item(layout);
    if (key) {
        put_json(&layout->item, key);
        text_put(&layout->item, ": ");
    }
    return &layout->item;
}

void layout_line(json_layout *layout)
{
    place_item(layout);
    layout->wants_line = true;
}

void layout_open(json_layout *layout, const char *key, char bracket)
{
    text_add(layout_item(layout, key), &bracket, 1);
    place_item(layout);
    layout->depth++;
    layout->has_sibling = false;
}

void layout_close(json_layout *layout, char bracket)
{
    place_item(layout);
    layout->depth--;
    text_add(layout->out, &bracket, 1);
    layout->column++;
    layout->has_sibling = true;
    layout->wants_line = false;
}

void layout_close_below(json_layout *layout, char bracket)
{
    place_item(layout);
    begin_line(layout, layout->depth - 1);
    layout_close(layout, bracket);
}

void layout_finish(json_layout *layout)
{
    text_put(layout->out, "\n");
    text_free(&layout->item);
}
