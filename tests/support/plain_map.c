#include "support/plain_map.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

plain_map plain_create(size_t capacity, const ie_map_options *options)
{
    plain_map map = {.options = *options};
    map.points = calloc(capacity + 1, sizeof *map.points);
    map.visits = calloc(capacity + 1, sizeof *map.visits);
    if (!map.points || !map.visits)
        abort();
    return map;
}

void plain_free(plain_map *map)
{
    free(map->points);
    free(map->visits);
}

plain_point *plain_find(const plain_map *map, uint64_t id)
{
    for (size_t i = 0; i < map->count; i++) {
        if (map->points[i].id == id)
            return &map->points[i];
    }
    return NULL;
}

static double milliseconds_since(int64_t then_ms, int64_t now_ms)
{
    return (double)((uint64_t)now_ms - (uint64_t)then_ms);
}

inline double plain_strength(const plain_map *map, const plain_point *point, int64_t now_ms)
{
    if (point->written == point->base)
        return point->base;
    double step = map->options.decay * (milliseconds_since(point->written_ms, now_ms) / 1000.0);
    if (point->written > point->base)
        return point->written - step > point->base ? point->written - step : point->base;
    return point->written + step < point->base ? point->written + step : point->base;
}

inline void plain_bump(const plain_map *map, plain_point *point, double amount, int64_t now_ms)
{
    double sum = plain_strength(map, point, now_ms) + amount;
    point->written = sum < 0 ? 0 : sum > DBL_MAX ? DBL_MAX : sum;
    point->written_ms = now_ms;
}

inline double plain_distance(ie_vector a, ie_vector b)
{
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

size_t plain_bump_near(plain_map *map, ie_vector centre, double radius, double amount,
                       int64_t now_ms)
{
    size_t bumped = 0;
    for (size_t i = 0; i < map->count && radius > 0; i++) {
        double distance = plain_distance(map->points[i].position, centre);
        if (distance <= radius) {
            plain_bump(map, &map->points[i], amount * (1 - distance / radius), now_ms);
            bumped++;
        }
    }
    return bumped;
}

inline bool plain_lets_through(const ie_query *query, const plain_point *point)
{
    bool excluded = point->id == query->leave_out;
    for (size_t i = 0; i < query->exclude_count; i++)
        excluded |= query->exclude[i] == point->id;
    return !excluded && (!query->tags || query->tags & point->tags);
}

static double input_for(const ie_consideration *c, ie_vector at, double distance, double strength,
                        double since_ms)
{
    const double inputs[] = {[IE_INPUT_DISTANCE] = distance,
                             [IE_INPUT_DISTANCE_FROM] = plain_distance(at, c->position),
                             [IE_INPUT_STRENGTH] = strength,
                             [IE_INPUT_SINCE_VISIT] = since_ms / 1000.0,
                             [IE_INPUT_HEIGHT] = at.x * c->up.x + at.y * c->up.y + at.z * c->up.z};
    return inputs[c->input];
}

static double score_in_range(const plain_map *map, const ie_query *query, const plain_point *point,
                             double distance, double strongest, int64_t now_ms)
{
    plain_visit visit = map->visits[point->id][query->agent];
    double since_ms = visit.happened ? milliseconds_since(visit.time_ms, now_ms) : HUGE_VAL;
    if (since_ms < (double)map->options.visited_ms ||
        (point->claimant && point->claimant != query->agent))
        return 0;
    double strength = plain_strength(map, point, now_ms);
    double score =
        (query->ignore_strength ? 1 : strength / strongest) * (1 - distance / query->range);
    for (size_t i = 0; i < query->consideration_count; i++) {
        const ie_consideration *c = &query->considerations[i];
        score *= ie_consider(c, input_for(c, point->position, distance, strength, since_ms));
    }
    return query->stray ? score * ie_stray_factor(query->stray_seed, point->id) : score;
}

inline double plain_score(const plain_map *map, const ie_query *query, const plain_point *point,
                          double strongest, int64_t now_ms)
{
    double distance = plain_distance(point->position, query->position);
    if (distance >= query->range || strongest <= 0)
        return 0;
    return score_in_range(map, query, point, distance, strongest, now_ms);
}

ie_pick plain_best(const plain_map *map, const ie_query *query, int64_t now_ms)
{
    ie_pick pick = {0};
    const plain_point *end = map->points + map->count;
    for (const plain_point *point = map->points; point < end; point++) {
        double strength = plain_strength(map, point, now_ms);
        if (strength > pick.strongest && plain_lets_through(query, point))
            pick.strongest = strength;
    }
    for (const plain_point *point = map->points; point < end; point++) {
        double score = plain_score(map, query, point, pick.strongest, now_ms);
        bool leads = score > pick.score || (score == pick.score && point->id < pick.id);
        if (leads && plain_lets_through(query, point)) {
            pick.id = point->id;
            pick.position = point->position;
            pick.score = score;
        }
    }
    return pick;
}
