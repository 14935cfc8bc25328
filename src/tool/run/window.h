/* The part of a run that --observer, --from and --to show. */
#ifndef RUN_WINDOW_H
#define RUN_WINDOW_H

#include "tool/run/source.h"
#include "tool/trace/record.h"

typedef struct window {
    const char *observer; /* a name or a glob; NULL for everyone */
    int64_t from_ms, to_ms;
} window;

#define WHOLE_RUN ((struct window){NULL, INT64_MIN, INT64_MAX})

bool window_is_whole(const window *window);
bool window_shows_observer(const window *window, const char *name);
bool window_shows(const window *window, const char *observer, int64_t time_ms);
bool window_shows_note(const window *window, fields *note);

/* False, with a suggestion, if the window's observer is none of these. */
bool window_check_observer(const window *window, const names *observers, text *problem);

/* Whether finding this moment takes a pass of its own over a trace. NULL does not. */
bool moment_needs_a_pass(const char *written);

/* A time as in a scenario; +TIME, from the run's start; or mark:TEXT, the first such mark. */
bool find_moment(source *source, const char *written, int64_t *time_ms, text *problem);

#endif
