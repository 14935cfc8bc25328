/* One pick, worked out by a plain scan of what the map held. It never calls the library. */
#ifndef REFERENCE_MAP_PICK_H
#define REFERENCE_MAP_PICK_H

#include "tool/reference/map_model.h"

/* A copy of a `best` that outlasts its record. Start from {0}, and free `excluded`. */
typedef struct kept_best {
    map_note note;
    ARRAY(const char *) excluded;
} kept_best;

void keep_best(kept_best *kept, const map_note *note);

typedef double consider_function(const ie_consideration *consideration, double input);

typedef struct pick_reading {
    const map_state *map;
    const map_note *note; /* a `best` */
    consider_function *consider;
    const map_point *strongest_point; /* NULL if tags and exclude let none through */
    double strongest;
    bool asks_the_game; /* a consideration has a callback, so scores here are only upper bounds */
} pick_reading;

pick_reading read_pick(const map_state *map, const map_note *note, consider_function *consider);

typedef struct scored_point {
    const map_point *point;
    ie_factors factors; /* of its point, only the id and the strength */
} scored_point;

/* A callback's inputs come from `recorded`. If that is NULL, its factor is taken to be 1. */
scored_point score_point(const pick_reading *pick, const map_point *point,
                         const ie_factors *recorded);

/* Fills `leaders` as ie_map_best() ranks them, and returns how many there are. */
size_t rank_points(const pick_reading *pick, scored_point *leaders, size_t capacity);

#endif
