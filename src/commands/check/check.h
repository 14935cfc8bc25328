/* What other commands take from `check`. */
#ifndef CHECK_H
#define CHECK_H

#include "tool/options/options.h"

/* A golden file, and the run of its scenario that it holds. */
typedef struct golden_file {
    const char *path;
    overrides overrides;
    window window;
    ie_detail detail;
} golden_file;

bool golden_write(source *scenario, const golden_file *golden, text *problem);

#endif
