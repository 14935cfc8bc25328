/* What a track holds at a time. A track that was not given has no keys. */
#ifndef SCENARIO_TRACK_H
#define SCENARIO_TRACK_H

#include "tool/json/schema_table.h"

/* For what never blends: names, booleans, tags and priorities. NULL with no keys. */
const value *track_held(const value *track, int64_t now_ms);

bool track_flag(const value *track, int64_t now_ms, bool otherwise);
double track_number(const value *track, int64_t now_ms, double otherwise);
ie_vector track_vector(const value *track, int64_t now_ms, ie_vector otherwise);

/* For a track from travel_track(), whose last direction carries over into the next lap. */
ie_vector track_travel(const value *track, int64_t now_ms, ie_vector otherwise);

/* The direction of each move of a position track, from when it begins. */
value travel_track(const value *position, arena *arena);
value constant_track(value constant, arena *arena);

ie_vector vector_between(ie_vector from, ie_vector to, double u);
/* Rounds to float; too large a number becomes an infinity. */
float to_float(double number);
ie_direction to_direction(ie_vector vector);

#endif
