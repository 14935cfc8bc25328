/* What a run shows before its first step, which a command needs to know before its own pass. */
#ifndef RUN_OPENING_H
#define RUN_OPENING_H

#include "tool/run/window.h"

typedef struct opening {
    bool only_a_map;  /* and nobody who watches, so a command can only be about the map */
    int64_t start_ms; /* of a cut trace that keeps its map's earlier history; else INT64_MIN */
} opening;

/* Reads a trace as far as its first step. Finds nothing in a pipe, which cannot be read twice. */
opening opening_of(source *source);

void window_skip_history(window *window, opening opening);

#endif
