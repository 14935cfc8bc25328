/* Steps on request, a line at a time. Memory grows with the observers, and not with the lines. */
#ifndef STREAM_H
#define STREAM_H

#include "tool/run/run.h"

/* ---- A line, as it was written ---- */

typedef enum request_type {
    REQUEST_STEP,
    REQUEST_RESET,
    REQUEST_MARK,
    REQUEST_LEAVE,
    REQUEST_PART
} request_type;

typedef struct request {
    const cJSON *node;
    value t_ms, at, observer, profile, context, position, forward, seed, candidates, text, name;
    request_type type;
} request;

typedef struct given_candidate {
    const cJSON *node;
    value name, id, tags, position, bearing, attraction, salience, perception, max_distance,
        priority, enabled, hidden, event_t_ms, event_at, event_strength, event_directionality,
        event_repeats, max_watchers, watchers;
} given_candidate;

const char *request_word(request_type type);

/* Reports every mistake of form. */
bool read_request(loading *loading, request *out);

/* A time that may be given in milliseconds or as in a scenario, but not both. */
bool read_either_time(document *document, value in_ms, value as_time, int64_t *ms);

/* ---- Taking it ---- */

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

/* ---- Answering it, with one line of JSON ---- */

void write_reply(text *out, const reply *reply);
/* `problem` holds the line's mistakes. */
void write_error_reply(text *out, size_t line, text *problem);

#endif
