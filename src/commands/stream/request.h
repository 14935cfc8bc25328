/* One line of `interest stream`, as it was written. */
#ifndef STREAM_REQUEST_H
#define STREAM_REQUEST_H

#include "tool/json/json.h"

typedef enum request_type { REQUEST_STEP, REQUEST_RESET, REQUEST_MARK } request_type;

typedef struct request {
    const cJSON *node;
    value t_ms, at, observer, profile, context, position, forward, candidates, text;
    request_type type;
} request;

typedef struct offered {
    const cJSON *node;
    value name, id, tags, position, bearing, attraction, salience, perception, max_distance,
        priority, enabled, hidden, event_t_ms, event_at, event_strength, event_directionality;
} offered;

/* Reports every mistake of form. */
bool read_request(loading *loading, request *out);

/* A time that may be given in milliseconds or as in a scenario, but not both. */
bool read_either_time(document *document, value in_ms, value as_time, int64_t *ms);

#endif
