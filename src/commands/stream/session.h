/* Steps on request, a line at a time. Memory grows with the observers, and not with the lines. */
#ifndef STREAM_SESSION_H
#define STREAM_SESSION_H

#include "commands/stream/request.h"
#include "tool/run/run.h"

/* Set the first four, and zero the rest. */
typedef struct stream {
    profile_set *profiles;
    const scenario *scenario; /* may be NULL; says which profile and context its observers have */
    trace_writer *recording;  /* may be NULL */
    bool allow_invalid;

    stepper stepper;
    ARRAY(struct streamed_observer) observers;
    /* For the line in hand. */
    document line;
    arena arena;
    step step;
} stream;

typedef struct reply {
    request_type type;
    const step *step; /* until the next line */
} reply;

/* False, with every memory as it was, if the line is bad. `name` and `number` say where it is. */
bool stream_take(stream *stream, const char *name, size_t number, const char *line, size_t length,
                 reply *reply, text *problem);
void stream_free(stream *stream);

#endif
