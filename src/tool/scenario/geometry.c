/* Routes, directions and boxes. */
#include "tool/scenario/private.h"

void resolve_route(scenario *scenario, const route *route, value *position)
{
    const value *places = route->route.items;
    size_t count = route->route.count;
    if (!route->node)
        return;
    if (count < 2) {
        unexpected(&scenario->document, route->route.node, "at least two places");
        return;
    }
    bool closed = ie_length(ie_subtract(places[0].vector, places[count - 1].vector)) == 0;
    size_t legs = count - 1 + (route->loop.flag && !closed);
    keyframe *keys = arena_allocate(&scenario->arena, 2 * legs + 1, sizeof *keys);
    keys[0].value = places[0];
    double ms = 0;
    for (size_t leg = 1; leg <= legs; leg++) {
        value place = places[leg % count];
        ms += ie_length(ie_subtract(place.vector, places[leg - 1].vector)) / route->speed.number *
              1000;
        if (!(ms <= LONGEST_TIME_MS)) {
            mistake(&scenario->document, route->speed.node, "at this speed the route never ends");
            return;
        }
        keys[2 * leg - 1] = (keyframe){.at.ms = (int64_t)round(ms), .value = place};
        ms += (double)route->pause.ms;
        keys[2 * leg] = (keyframe){.at.ms = (int64_t)round(ms), .value = place};
    }
    *position = (value){route->node, .items = keys, .count = 2 * legs + 1,
                        .loop_ms = route->loop.flag ? keys[2 * legs].at.ms : 0};
}

static bool are_opposite(ie_vector a, ie_vector b)
{
    a = ie_normalize(a);
    b = ie_normalize(b);
    return ie_length((ie_vector){a.x + b.x, a.y + b.y, a.z + b.z}) < 1e-9;
}

void check_direction(scenario *scenario, const value *track)
{
    const keyframe *keys = track->items;
    for (size_t i = 0; i < track->count && !scenario->allow_invalid.flag; i++) {
        const value *direction = &keys[i].value;
        if (!ie_direction_is_valid(to_direction(direction->vector)))
            unexpected(&scenario->document, direction->node, "a direction, which may not be zero");
        else if (i > 0 && keys[i - 1].ease.word != EASE_HOLD && keys[i - 1].at.ms < keys[i].at.ms &&
                 are_opposite(keys[i - 1].value.vector, direction->vector))
            mistake(&scenario->document, direction->node,
                    "the direction passes through zero on its way here; add a key to say which way "
                    "it turns");
    }
}

bool check_box(scenario *scenario, const box *box)
{
    ie_vector size = ie_subtract(box->max.vector, box->min.vector);
    const char *axis = size.x < 0 ? "x" : size.y < 0 ? "y" : size.z < 0 ? "z" : NULL;
    if (axis)
        return mistake(&scenario->document, box->max.node,
                       "the box is inside out: its max is below its min in %s", axis);
    return ie_is_finite(ie_length(size)) ||
           mistake(&scenario->document, box->max.node, "the box is too large");
}
