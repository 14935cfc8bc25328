/* A run as it was given: a scenario or a trace, told apart by content. */
#ifndef RUN_SOURCE_H
#define RUN_SOURCE_H

#include "tool/base/input.h"
#include "tool/scenario/scenario.h"

typedef struct source {
    const char *name;   /* for messages */
    scenario *scenario; /* NULL for a trace */
    input_file file;
    reader first_pass; /* has read ahead to tell which it is */
    bool begun, warned;
} source;

/*
 * "-" is standard input. Any number of runs may read a source, even side by side, but a trace in a
 * pipe only if it is opened to be read `again`. Threads may share a scenario, but not a trace.
 */
source *source_open(const char *path, bool again, text *problem);

/* The same, except that a profile file is no mistake: it gives NULL and sets the flag. */
source *source_open_unless_profile(const char *path, bool again, bool *is_profile_file,
                                   text *problem);

void source_close(source *source);

#endif
