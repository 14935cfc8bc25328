/* An excerpt as a scenario would have it: a clock, tracks and events, shared wherever they can be.
 */
#ifndef EXPORT_SCENARIO_MODEL_H
#define EXPORT_SCENARIO_MODEL_H

#include "commands/export/keyframes.h"
#include "commands/export/slice.h"

typedef enum trait {
    TRAIT_TAGS,
    TRAIT_PRESENT,
    TRAIT_POSITION,
    TRAIT_BEARING,
    TRAIT_ATTRACTION,
    TRAIT_SALIENCE,
    TRAIT_MAX_DISTANCE,
    TRAIT_PRIORITY,
    TRAIT_ENABLED,
    TRAIT_PERCEPTION,
    TRAIT_COUNT
} trait;

/* A candidate. A track that would only say the default has no keys. */
typedef struct part {
    const thing *thing;
    const stint *only; /* NULL if every observer is given it */
    samples tracks[TRAIT_COUNT];
} part;

typedef struct own_perception {
    const thing *thing;
    samples track;
} own_perception;

/* An observer. */
typedef struct role {
    const stint *stint;
    bool on_the_clock;
    const thing *self;
    samples position, forward;
    ARRAY(own_perception) perceptions;
} role;

/* An event; with no thing, a reset. */
typedef struct cue {
    int64_t at_ms, happened_ms;
    float strength, directionality;
    const thing *thing;
    const stint *only;
    size_t order;
} cue;

typedef struct screenplay {
    const excerpt *excerpt;
    leeway leeway;
    double hz; /* 0 if nobody steps evenly */
    ARRAY(role) roles;
    ARRAY(part) parts;
    ARRAY(cue) cues; /* by time */
} screenplay;

/* `leeway` is as in keyframes.h, where the length is a tenth of the least max_range. */
screenplay screenplay_of(const excerpt *excerpt, double leeway);
void screenplay_free(screenplay *play);

/* For screenplay_of(). */
void add_cues(screenplay *play);

#endif
