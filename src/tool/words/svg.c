#include "tool/words/words.h"

#include <string.h>

spelled as_pixels(double length)
{
    return as_rounded(length, 1);
}

void svg_rect(text *out, const char *class, rect rect, const char *tip)
{
    text_print(out, "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"", class,
               as_pixels(rect.left).text, as_pixels(rect.top).text, as_pixels(rect.width).text,
               as_pixels(rect.height).text);
    if (tip) {
        text_put(out, "><title>");
        put_xml(out, tip);
    }
    text_put(out, tip ? "</title></rect>\n" : "/>\n");
}

void svg_line(text *out, const char *class, double x1, double y1, double x2, double y2)
{
    text_print(out, "<path class=\"%s\" d=\"M%s %sL%s %s\"/>\n", class, as_pixels(x1).text,
               as_pixels(y1).text, as_pixels(x2).text, as_pixels(y2).text);
}

static bool is_printable_ascii(char c)
{
    return c >= ' ' && c <= '~';
}

void svg_text(text *out, const char *class, rect rect, const char *words)
{
    double share = strstr(class, "start") ? 0 : strstr(class, "end") ? 1 : 0.5;
    double baseline = rect.top + rect.height / 2 + LABEL_SIZE * 0.35;
    text_print(out, "<text class=\"%s\" x=\"%s\" y=\"%s\"", class,
               as_pixels(rect.left + rect.width * share).text, as_pixels(baseline).text);
    const char *end = words;
    while (is_printable_ascii(*end))
        end++;
    /* Holds a label to the width that was planned for it, in whatever font the reader has. */
    if (!*end && !strstr(class, "title") && !strstr(words, "  "))
        text_print(out, " textLength=\"%s\"", as_pixels(label_width(words)).text);
    text_put(out, ">");
    put_xml(out, words);
    text_put(out, "</text>\n");
}

/* In thousandths of the size. ASCII has the widths of Helvetica and Arial; the rest are ample. */
static size_t thousandths_of(const char *character, size_t length)
{
    static const unsigned short ascii[] = {
        278,  278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
        556,  556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
        1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
        667,  778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
        333,  556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
        556,  556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584};
    if (is_printable_ascii(*character))
        return ascii[*character - ' '];
    char alone[8] = {0};
    size_t columns = display_width(memcpy(alone, character, length));
    return columns > 2 ? columns * 600 : length > 3 ? 1300 : length > 2 ? 1050 : 800;
}

/* The width of as much of the words as fits, whose end is left in `words`. */
static double measure(const char **words, double most)
{
    size_t thousandths = 0;
    while (**words) {
        uint32_t code;
        size_t length = ie_utf8_decode(*words, &code);
        length += length == 0;
        size_t more = thousandths + thousandths_of(*words, length);
        if ((double)(more * LABEL_SIZE) / 1000 > most)
            break;
        thousandths = more;
        *words += length;
    }
    return (double)(thousandths * LABEL_SIZE) / 1000;
}

double label_width(const char *words)
{
    return measure(&words, 1e9);
}

const char *label_within(text *room, const char *words, double width)
{
    if (label_width(words) <= width)
        return words;
    const char *end = words;
    measure(&end, width - label_width("…"));
    room->size = 0;
    text_add(room, words, (size_t)(end - words));
    text_put(room, "…");
    return text_string(room);
}

bool rect_is_free(const taken_rects *taken, rect wanted)
{
    const double gap = 4;
    EACH (const rect, other, *taken) {
        if (wanted.left < other->left + other->width + gap &&
            other->left < wanted.left + wanted.width + gap &&
            wanted.top < other->top + other->height && other->top < wanted.top + wanted.height)
            return false;
    }
    return true;
}

bool take_rect(taken_rects *taken, rect rect)
{
    bool is_free = rect_is_free(taken, rect);
    if (is_free)
        APPEND(*taken) = rect;
    return is_free;
}
