/*
 * The map's rules as a plain scan over an array: what the index must equal, and is timed against.
 * It checks no input. Agents are below PLAIN_AGENTS, and ids are at most the capacity.
 */
#ifndef TESTS_PLAIN_MAP_H
#define TESTS_PLAIN_MAP_H

#include <interest/map.h>

enum { PLAIN_AGENTS = 4 };

typedef struct plain_point {
    ie_vector position;
    double written, base;
    int64_t written_ms;
    uint64_t tags;
    uint32_t id, claimant;
} plain_point;

typedef struct plain_visit {
    int64_t time_ms;
    bool happened;
} plain_visit;

typedef struct plain_map {
    ie_map_options options;
    plain_point *points;
    size_t count;
    plain_visit (*visits)[PLAIN_AGENTS]; /* by id, then by agent */
} plain_map;

plain_map plain_create(size_t capacity, const ie_map_options *options);
void plain_free(plain_map *map);

plain_point *plain_find(const plain_map *map, uint64_t id);
double plain_strength(const plain_map *map, const plain_point *point, int64_t now_ms);
void plain_bump(const plain_map *map, plain_point *point, double amount, int64_t now_ms);
size_t plain_bump_near(plain_map *map, ie_vector centre, double radius, double amount,
                       int64_t now_ms);

double plain_distance(ie_vector a, ie_vector b);
bool plain_lets_through(const ie_query *query, const plain_point *point);

/* Of a point that is let through. Callbacks are not supported. */
double plain_score(const plain_map *map, const ie_query *query, const plain_point *point,
                   double strongest, int64_t now_ms);
ie_pick plain_best(const plain_map *map, const ie_query *query, int64_t now_ms);

#endif
