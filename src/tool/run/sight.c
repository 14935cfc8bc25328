/* What a cone of sight and the scenario's occluders hide. */
#include "tool/run/player.h"

obstacles obstacles_of(const scenario *scenario, arena *arena)
{
    obstacle *made = arena_allocate(arena, scenario->occluders.count, sizeof *made);
    obstacles all = {made, scenario->occluders.count};
    EACH (const box, box, scenario->occluders) {
        ie_vector low = box->min.vector, high = box->max.vector;
        char words[2 * IE_MAX_NAME];
        int length = snprintf(words, sizeof words, "behind %s", box->name.text);
        *made++ = (obstacle){{low.x, low.y, low.z},
                             {high.x, high.y, high.z},
                             arena_text(arena, words, (size_t)length)};
    }
    return all;
}

eyes eyes_of(const sight *sight, const ie_observer *observer)
{
    /* Forward is rounded to float, and that must not push the edge of the cone outside it. */
    static const double slack_degrees = 1e-5;
    double half_angle = number_or(sight->half_angle, 180) + slack_degrees;
    return (eyes){observer->position, ie_normalize(ie_widen(observer->forward)),
                  half_angle < 180 ? turn_of(half_angle).cos : -2,
                  number_or(sight->range, INFINITY)};
}

static inline double meets_at(const obstacle *box, const double from[3], const double along[3])
{
    double enters = -INFINITY, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double low = box->low[axis] - from[axis], high = box->high[axis] - from[axis];
        if ((low > 0 && low > along[axis]) || (high < 0 && high < along[axis]))
            return 1;
        if (along[axis] == 0)
            continue;
        double first = (along[axis] > 0 ? low : high) / along[axis];
        double last = (along[axis] > 0 ? high : low) / along[axis];
        enters = first > enters ? first : enters;
        leaves = last < leaves ? last : leaves;
    }
    return enters <= leaves && leaves > 0 && enters < 1 ? enters : 1;
}

double box_met_at(ie_vector min, ie_vector max, ie_vector from, ie_vector to)
{
    ie_vector along = ie_subtract(to, from);
    return meets_at(&(obstacle){{min.x, min.y, min.z}, {max.x, max.y, max.z}, NULL},
                    (double[]){from.x, from.y, from.z}, (double[]){along.x, along.y, along.z});
}

const char *why_hidden(const eyes *eyes, obstacles obstacles, ie_vector point)
{
    ie_vector offset = ie_subtract(point, eyes->position);
    double distance = ie_length(offset);
    if (distance == 0 || !ie_is_finite(distance))
        return NULL;
    if (distance > eyes->range)
        return "beyond the range of sight";
    if (ie_dot(offset, eyes->forward) / distance < eyes->least_cosine)
        return "outside the cone of sight";
    const double from[] = {eyes->position.x, eyes->position.y, eyes->position.z};
    const double along[] = {offset.x, offset.y, offset.z};
    const char *why = NULL;
    double nearest = 1;
    EACH (const obstacle, box, obstacles) {
        double at = meets_at(box, from, along);
        if (at < nearest) {
            nearest = at;
            why = box->hides;
        }
    }
    return why;
}
