/* What a track holds at a time, and where a wanderer is. */
#include "tool/scenario/private.h"

/* Two keys, and how far it has got from the one to the other. */
typedef struct blend {
    const value *from, *to;
    double u;
} blend;

static int64_t time_in_lap(const value *track, int64_t now_ms)
{
    int64_t lap = track->loop_ms;
    return lap ? (now_ms % lap + lap) % lap : now_ms;
}

/* The last key at or before the time, or else the first. */
static const keyframe *key_in_force(const value *track, int64_t time_ms)
{
    const keyframe *key = track->items;
    for (size_t count = track->count; count > 1; count -= count / 2) {
        if (key[count / 2].at.ms <= time_ms)
            key += count / 2;
    }
    return key;
}

static blend blend_at(const value *track, int64_t now_ms)
{
    int64_t time_ms = time_in_lap(track, now_ms);
    const keyframe *key = key_in_force(track, time_ms);
    if (key + 1 == (const keyframe *)track->items + track->count || time_ms <= key->at.ms ||
        key->ease.word == EASE_HOLD)
        return (blend){&key->value, &key->value, 0};
    double u = (double)(time_ms - key->at.ms) / (double)(key[1].at.ms - key->at.ms);
    return (blend){&key->value, &key[1].value,
                   key->ease.word == EASE_SMOOTH ? ie_smoothstep(u) : u};
}

static double between(double from, double to, double u)
{
    return u == 0 || from == to ? from : from + ie_mul(to - from, u);
}

ie_vector vector_between(ie_vector from, ie_vector to, double u)
{
    return (ie_vector){between(from.x, to.x, u), between(from.y, to.y, u),
                       between(from.z, to.z, u)};
}

const value *track_held(const value *track, int64_t now_ms)
{
    return track->count ? &key_in_force(track, time_in_lap(track, now_ms))->value : NULL;
}

bool track_flag(const value *track, int64_t now_ms, bool otherwise)
{
    return track->count ? track_held(track, now_ms)->flag : otherwise;
}

double track_number(const value *track, int64_t now_ms, double otherwise)
{
    if (!track->count)
        return otherwise;
    blend now = blend_at(track, now_ms);
    return between(now.from->number, now.to->number, now.u);
}

ie_vector track_vector(const value *track, int64_t now_ms, ie_vector otherwise)
{
    if (!track->count)
        return otherwise;
    blend now = blend_at(track, now_ms);
    return vector_between(now.from->vector, now.to->vector, now.u);
}

ie_vector track_travel(const value *track, int64_t now_ms, ie_vector otherwise)
{
    const keyframe *keys = track->items;
    if (!track->count)
        return otherwise;
    if (track->loop_ms && now_ms >= track->loop_ms && time_in_lap(track, now_ms) < keys[0].at.ms)
        return keys[track->count - 1].value.vector;
    return track_held(track, now_ms)->vector;
}

value travel_track(const value *position, arena *arena)
{
    const keyframe *keys = position->items;
    keyframe *moves = arena_allocate(arena, position->count, sizeof *moves);
    value track = {position->node, .items = moves, .loop_ms = position->loop_ms};
    for (size_t i = 0; i + 1 < position->count; i++) {
        ie_vector move = ie_subtract(keys[i + 1].value.vector, keys[i].value.vector);
        if (keys[i].ease.word != EASE_HOLD && keys[i].at.ms < keys[i + 1].at.ms &&
            ie_direction_is_valid(to_direction(move)))
            moves[track.count++] = (keyframe){.at = keys[i].at, .value.vector = move};
    }
    return track;
}

value constant_track(value constant, arena *arena)
{
    keyframe only = {.value = constant};
    return (value){constant.node, .items = arena_copy(arena, &only, 1, sizeof only), .count = 1};
}

float to_float(double number)
{
    return fabs(number) > FLT_MAX ? (number > 0 ? INFINITY : -INFINITY) : (float)number;
}

ie_direction to_direction(ie_vector vector)
{
    return (ie_direction){to_float(vector.x), to_float(vector.y), to_float(vector.z)};
}

ie_vector random_place(const box *within, uint64_t *seed)
{
    ie_vector low = within->min.vector, high = within->max.vector, place;
    place.x = ie_random_between(seed, low.x, high.x);
    place.y = ie_random_between(seed, low.y, high.y);
    place.z = ie_random_between(seed, low.z, high.z);
    return place;
}

ie_vector walker_advance(walker *walker, const wander *wander, int64_t start_ms, int64_t now_ms)
{
    if (!walker->started) {
        *walker = (struct walker){.seed = wander->seed, .to_ms = start_ms, .started = true};
        walker->to = random_place(wander->within, &walker->seed);
    }
    while (walker->to_ms <= now_ms) {
        walker->from = walker->to;
        walker->from_ms = walker->to_ms;
        walker->to = random_place(wander->within, &walker->seed);
        double ms = ie_length(ie_subtract(walker->to, walker->from)) / wander->speed * 1000;
        walker->to_ms += (int64_t)ie_clamp(round(ms), 1, LONGEST_TIME_MS);
    }
    return vector_between(walker->from, walker->to,
                          (double)(now_ms - walker->from_ms) /
                              (double)(walker->to_ms - walker->from_ms));
}
