/* A scenario's map, and where to record what is done with it. */
#ifndef RUN_RECORDED_MAP_H
#define RUN_RECORDED_MAP_H

#include "tool/scenario/scenario.h"

typedef struct recorded_map {
    const scenario *scenario;
    ie_map *map;
    ie_named_map named;
    ie_recorder *notes;
    ie_ranking *ranking; /* NULL if nobody wants the factors */
    void *bytes;
    ie_map_counts capacity;
} recorded_map;

/* Lays the first points, and records them. */
void recorded_map_open(recorded_map *map, const scenario *scenario, ie_recorder *notes,
                       int64_t now_ms);
void recorded_map_change(recorded_map *map, ie_map_change change);
/* Call it before anything that may visit. It may move the map. */
void recorded_map_make_room(recorded_map *map);

#endif
