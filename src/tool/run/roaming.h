/* A scenario's roamer as its host sees it: it walks in straight lines, and needs no clock. */
#ifndef RUN_ROAMING_H
#define RUN_ROAMING_H

#include "tool/run/recorded_map.h"

#define NEVER INT64_MAX

typedef struct roaming {
    const roamer *spec;
    const roam_spec *roam;
    ie_roamer roamer;
    int64_t due_ms; /* when it next has something to do, or NEVER */
    bool about_to_begin;
    uint32_t next_state;
    /* Its walk, or where it stands. */
    ie_vector from, to, heading;
    int64_t from_ms, to_ms;
} roaming;

roaming roaming_of(const scenario *scenario, size_t index);
ie_vector roaming_position(const roaming *walker, int64_t now_ms);

/* Does all that is due now. It may be called early, as when a point has moved. */
void roaming_act(roaming *walker, recorded_map *map, int64_t now_ms);
/* Stops what it is doing. The state begins when it next acts, which is due now. */
void roaming_summon(roaming *walker, recorded_map *map, uint32_t state, int64_t now_ms);

#endif
