/* Shapes and text in SVG, and a way to keep texts apart. Lengths are in pixels. */
#ifndef WORDS_SVG_H
#define WORDS_SVG_H

#include "tool/base/memory.h"
#include "tool/base/numbers.h"
#include "tool/base/text.h"

enum { LABEL_SIZE = 12, LABEL_HEIGHT = 14 };

typedef struct frame {
    double left, top, width, height;
} frame;

spelled as_pixels(double length);

/* `tip` is shown under the pointer, and may be NULL. */
void svg_rect(text *out, const char *class, frame frame, const char *tip);
void svg_line(text *out, const char *class, double x1, double y1, double x2, double y2);
/* Centred in the frame, unless the class says "start" or "end". */
void svg_text(text *out, const char *class, frame frame, const char *words);

/* At LABEL_SIZE. It is exact for ASCII, and errs on the wide side for the rest. */
double label_width(const char *words);
/* The words, cut short with an ellipsis if they are too wide. They last until `room` changes. */
const char *label_within(text *room, const char *words, double width);

/* The frames that texts have taken. Start from {0}, and free() its items. */
typedef struct claims {
    frame *items;
    size_t count, capacity;
} claims;

bool frame_is_free(const claims *taken, frame frame);
/* Takes the frame if it is free. */
bool claim_frame(claims *taken, frame frame);

#endif
