#include "commands/export/slice.h"
#include "lib/borrowed.h"

#include <math.h>

enum { AXES = 3 };

bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool same_value(const sample *a, const sample *b)
{
    return a->whole == b->whole && same_number(a->value.x, b->value.x) &&
           same_number(a->value.y, b->value.y) && same_number(a->value.z, b->value.z);
}

static double along(const sample *sample, int axis)
{
    return axis == 0 ? sample->value.x : axis == 1 ? sample->value.y : sample->value.z;
}

static double allowed_error(const sample *sample, key_type type, tolerance tolerance)
{
    if (type < KEY_UNIT || !ie_vector_is_finite(sample->value))
        return 0;
    if (type == KEY_PLACE)
        return tolerance.fraction * tolerance.length;
    /* Nought and one are more than numbers: not perceived at all, say. */
    if (type == KEY_UNIT)
        return sample->value.x > 0 && sample->value.x < 1
                   ? fmin(tolerance.fraction, sample->value.x / 2)
                   : 0;
    return tolerance.fraction *
           fmax(fabs(sample->value.x), fmax(fabs(sample->value.y), fabs(sample->value.z)));
}

static double shortened(double number, double allowed)
{
    double scale = 1;
    while (scale < 1e15 && scale * allowed < 5)
        scale *= 10;
    return scale < 1e15 && fabs(number) * scale < 1e15 ? round(number * scale) / scale : number;
}

static sample key_at(const sample *at, key_type type, tolerance tolerance)
{
    sample key = *at;
    double allowed = allowed_error(at, type, tolerance);
    if (allowed > 0)
        key.value = (ie_vector){shortened(at->value.x, allowed), shortened(at->value.y, allowed),
                                shortened(at->value.z, allowed)};
    return key;
}

static bool stands_for(const sample *key, const sample *other, double allowed)
{
    bool near = allowed > 0;
    for (int axis = 0; near && axis < AXES; axis++)
        near = fabs(along(key, axis) - along(other, axis)) <= allowed;
    return near || same_value(key, other);
}

/* A blend from the one to the other could pass through zero, or through no number. */
static bool cannot_blend(const sample *a, const sample *b, key_type type)
{
    return !ie_vector_is_finite(a->value) || !ie_vector_is_finite(b->value) ||
           (type == KEY_DIRECTION && ie_dot(a->value, b->value) <= 0);
}

/* The last sample that a straight line from the key can end on, and pass near all before it. */
static size_t end_of_line(const samples *track, size_t from, const sample *key, key_type type,
                          tolerance tolerance)
{
    double least[AXES] = {-INFINITY, -INFINITY, -INFINITY};
    double most[AXES] = {INFINITY, INFINITY, INFINITY};
    size_t end = from;
    for (; tolerance.fraction > 0 && type >= KEY_UNIT && end + 1 < track->count; end++) {
        const sample *next = &track->items[end + 1];
        sample next_key = key_at(next, type, tolerance);
        double ms = (double)next->ms - (double)key->ms;
        double allowed = allowed_error(next, type, tolerance);
        if (cannot_blend(key, next, type))
            return end;
        for (int axis = 0; axis < AXES; axis++) {
            double slope = (along(&next_key, axis) - along(key, axis)) / ms;
            double rise = along(next, axis) - along(key, axis);
            if (!(slope >= least[axis] && slope <= most[axis]))
                return end;
            least[axis] = fmax(least[axis], (rise - allowed) / ms);
            most[axis] = fmin(most[axis], (rise + allowed) / ms);
        }
    }
    return end;
}

void fit_keys(samples *track, key_type type, tolerance tolerance)
{
    const sample *all = track->items;
    size_t kept = 0;
    for (size_t at = 0; at < track->count;) {
        sample key = key_at(&all[at], type, tolerance);
        size_t moved = at + 1;
        while (moved < track->count &&
               stands_for(&key, &all[moved], allowed_error(&all[moved], type, tolerance)))
            moved++;
        size_t end = moved < track->count ? end_of_line(track, at, &key, type, tolerance) : at;
        key.hold = type != KEY_WHOLE && end < moved && moved < track->count &&
                   (moved > at + 1 || cannot_blend(&key, &all[moved], type));
        track->items[kept++] = key;
        at = end > moved ? end : moved;
    }
    track->count = kept;
}
