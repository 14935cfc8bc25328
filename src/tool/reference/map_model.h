/* What the parts of the map's model share. */
#ifndef REFERENCE_MAP_MODEL_H
#define REFERENCE_MAP_MODEL_H

#include "tool/reference/reference.h"

void bump_point(map_state *map, map_point *point, const note *note, double amount);

void change_link(map_state *map, const change_note *change);
void begin_suspicion(map_state *map, const note *note);
void see_points(map_state *map, const note *note);
void end_suspicion(map_state *map);

/* A visitor is given the points in order of distance, as suspicion is. */
typedef bool way_visitor(void *user, map_point *point, double distance);
void search_ways(const map_state *map, ie_vector from, const map_point *join, way_visitor *goes_on,
                 void *user);
void forget_ways(map_state *map);
void free_ways(map_state *map);

#endif
