/* What a cone of sight and the scenario's occluders hide. */
#include "tool/run/player.h"

eyes eyes_for(const scenario *scenario, arena *arena)
{
    const char **behind = arena_allocate(arena, scenario->occluder_notes.count, sizeof *behind);
    for (size_t i = 0; i < scenario->occluder_notes.count; i++) {
        char words[2 * IE_MAX_NAME];
        int length =
            snprintf(words, sizeof words, "behind %s", scenario->occluder_notes.items[i].name);
        behind[i] = arena_text(arena, words, (size_t)length);
    }
    return (eyes){scenario, .behind = behind};
}

void place_eyes(eyes *eyes, const observer *observer, const ie_observer *stance)
{
    /* Forward is rounded to float, and that must not push the edge of the cone outside it. */
    static const double slack_degrees = 1e-5;
    double half_angle = number_or(observer->sight.half_angle, 180) + slack_degrees;
    eyes->position = stance->position;
    eyes->forward = ie_normalize(ie_widen(stance->forward));
    eyes->height = number_or(observer->eye_height, 0);
    eyes->least_cosine = half_angle < 180 ? turn_of(half_angle).cos : -2;
    eyes->range = number_or(observer->sight.range, INFINITY);
}

static ie_vector raised(ie_vector place, up_axis up, double height)
{
    *(up == UP_Y ? &place.y : &place.z) += height;
    return place;
}

/* Most boxes are nowhere near the line, and this tells so with no arithmetic. */
static bool is_clear_of(const occluder_note *box, ie_vector a, ie_vector b)
{
    return !box->is_wall &&
           ((a.x < box->min.x && b.x < box->min.x) || (a.x > box->max.x && b.x > box->max.x) ||
            (a.y < box->min.y && b.y < box->min.y) || (a.y > box->max.y && b.y > box->max.y) ||
            (a.z < box->min.z && b.z < box->min.z) || (a.z > box->max.z && b.z > box->max.z));
}

const char *why_hidden(const eyes *eyes, ie_vector point, double height)
{
    ie_vector offset = ie_subtract(point, eyes->position);
    double distance = ie_length(offset);
    if (distance == 0 || !ie_is_finite(distance))
        return NULL;
    if (distance > eyes->range)
        return "beyond the range of sight";
    if (ie_dot(offset, eyes->forward) / distance < eyes->least_cosine)
        return "outside the cone of sight";
    const scenario *scenario = eyes->scenario;
    up_axis up = (up_axis)scenario->world.up.word;
    ie_vector from = raised(eyes->position, up, eyes->height), to = raised(point, up, height);
    const char *why = NULL;
    double nearest = 1;
    for (size_t i = 0; i < scenario->occluder_notes.count; i++) {
        const occluder_note *occluder = &scenario->occluder_notes.items[i];
        double at = is_clear_of(occluder, from, to) ? 1 : occluder_met_at(occluder, up, from, to);
        if (at < nearest) {
            nearest = at;
            why = eyes->behind[i];
        }
    }
    return why;
}
