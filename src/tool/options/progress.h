/* One line on a terminal that says how far a long job has got, and how long is left. */
#ifndef OPTIONS_PROGRESS_H
#define OPTIONS_PROGRESS_H

#include "tool/base/text.h"

typedef struct progress_line {
    const char *things; /* what is counted, in the plural */
    double start, last_shown;
    bool wanted;
    size_t width; /* of what is showing */
} progress_line;

/* It shows nothing unless standard error is a terminal, and nothing for a short job. */
progress_line progress_start(const char *things);
void progress_show(progress_line *line, uint64_t done, uint64_t total);
/* Before anything else is written to the terminal, and at the end. */
void progress_hide(progress_line *line);

/* Such as: 2500 of 10000 profiles (25%), 1 min 30 s left */
void say_progress(text *out, const char *things, uint64_t done, uint64_t total, double seconds);

#endif
