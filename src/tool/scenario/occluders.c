/* Boxes and walls, and the lines that they block. */
#include "tool/scenario/private.h"

/* So that rounding opens no gap where two walls meet, and hides no point that is on a wall. */
static const double slack = 1e-9;

/* Two parts across the ground, and then the height. */
static ie_vector z_up(ie_vector vector, up_axis up)
{
    return up == UP_Y ? (ie_vector){vector.x, vector.z, vector.y} : vector;
}

static double box_entered_at(const occluder_note *box, ie_vector start, ie_vector line)
{
    ie_vector min = ie_subtract(box->min, start), max = ie_subtract(box->max, start);
    const double low[] = {min.x, min.y, min.z}, high[] = {max.x, max.y, max.z};
    const double along[] = {line.x, line.y, line.z};
    double enters = -INFINITY, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if ((low[axis] > 0 && low[axis] > along[axis]) ||
            (high[axis] < 0 && high[axis] < along[axis]))
            return 1;
        if (along[axis] == 0)
            continue;
        double first = (along[axis] > 0 ? low[axis] : high[axis]) / along[axis];
        double last = (along[axis] > 0 ? high[axis] : low[axis]) / along[axis];
        enters = first > enters ? first : enters;
        leaves = last < leaves ? last : leaves;
    }
    return enters <= leaves && leaves > 0 && enters < 1 ? enters : 1;
}

static double cross(ie_vector a, ie_vector b)
{
    return ie_mul(a.x, b.y) - ie_mul(a.y, b.x);
}

static double wall_crossed_at(const occluder_note *wall, up_axis up, ie_vector start,
                              ie_vector line)
{
    ie_vector foot = z_up(ie_subtract(wall->to, wall->from), up);
    ie_vector gap = z_up(ie_subtract(wall->from, start), up);
    line = z_up(line, up);
    if (cross(line, foot) == 0)
        return 1;
    double on_line = cross(gap, foot) / cross(line, foot);
    double on_wall = cross(gap, line) / cross(line, foot);
    double height = ie_mul(on_line, line.z) - gap.z - ie_mul(on_wall, foot.z);
    bool crosses = on_line > slack && on_line < 1 - slack && on_wall >= -slack &&
                   on_wall <= 1 + slack && height >= -slack && height <= wall->height + slack;
    return crosses ? on_line : 1;
}

double occluder_met_at(const occluder_note *occluder, up_axis up, ie_vector from, ie_vector to)
{
    ie_vector line = ie_subtract(to, from);
    return occluder->is_wall ? wall_crossed_at(occluder, up, from, line)
                             : box_entered_at(occluder, from, line);
}

bool occluder_bars_way(const occluder_note *occluder, up_axis up, ie_vector from, ie_vector to)
{
    double top = z_up(occluder->max, up).z;
    bool is_underfoot =
        z_up(occluder->min, up).z < top && fmin(z_up(from, up).z, z_up(to, up).z) >= top - slack;
    return !is_underfoot && occluder_met_at(occluder, up, from, to) < 1;
}

bool is_walled_off(const scenario *scenario, ie_vector from, ie_vector to)
{
    EACH (const occluder_note, occluder, scenario->occluder_notes) {
        if (occluder_bars_way(occluder, (up_axis)scenario->world.up.word, from, to))
            return true;
    }
    return false;
}

/* Gives it its bounding box. */
static void resolve_wall(scenario *scenario, box *wall, occluder_note *shape)
{
    static const double usual_height = 3; /* metres */
    up_axis up = (up_axis)scenario->world.up.word;
    ie_vector from = z_up(wall->from.vector, up), to = z_up(wall->to.vector, up);
    shape->is_wall = true;
    shape->from = wall->from.vector;
    shape->to = wall->to.vector;
    shape->height = number_or(wall->height, usual_height * units_per_meter(scenario));
    ie_vector low = {fmin(from.x, to.x), fmin(from.y, to.y), fmin(from.z, to.z)};
    ie_vector high = {fmax(from.x, to.x), fmax(from.y, to.y), fmax(from.z, to.z) + shape->height};
    wall->min.vector = z_up(low, up);
    wall->max = (value){wall->to.node, .vector = z_up(high, up)};
    if (from.x == to.x && from.y == to.y)
        mistake(&scenario->document, wall->to.node,
                "this wall has no length: it runs along the ground, and rises by its \"height\" "
                "in %s",
                up_word((int)up));
}

void resolve_occluders(scenario *scenario)
{
    EACH (box, spec, scenario->occluders) {
        occluder_note shape = {.name = spec->name.text};
        if (spec->from.node)
            resolve_wall(scenario, spec, &shape);
        check_box(scenario, spec);
        shape.min = spec->min.vector;
        shape.max = spec->max.vector;
        APPEND(scenario->occluder_notes) = shape;
    }
}
