#include "commands/tune/add_margin.h"
#include "commands/tune/search.h"

#include <math.h>

enum { MOST_ROUNDS = 6 };

/* A value is well inside once it is this share of its range from any failure. */
static const double ample = 0.05;
/* Having no room at all is as bad as moving this share of the range. */
static const double cost_of_no_room = 0.25;

static bool passes(const lab *lab, const measures *measured)
{
    (void)lab;
    return measured->of[MEASURE_EXPECT_FAILED] == 0;
}

/* The value with the fewest digits between the two, and then the nearest to the first. */
static double roundest(const knob *knob, double from, double to)
{
    double start = ie_mul(from, knob->fineness), end = ie_mul(to, knob->fineness);
    for (int64_t unit = INT64_C(1000000000000000); unit >= 1; unit /= 10) {
        double units = start / (double)unit;
        double found = (from < to ? ceil(units) : floor(units)) * (double)unit;
        if (found >= fmin(start, end) && found <= fmax(start, end))
            return knob_snap(knob, found / knob->fineness);
    }
    return knob_snap(knob, from);
}

/* As near the current value as it can be while clear of failure. Other walls do no harm. */
static double best_in(const knob *knob, room room)
{
    double margin = fmin((room.high - room.low) / 3, ie_mul(ample, knob_span(knob)));
    double low = room.below == WALL_BREAKS ? room.low + margin : room.low;
    double high = room.above == WALL_BREAKS ? room.high - margin : room.high;
    if (knob->current < low)
        return roundest(knob, low, fmin(high, low + margin));
    if (knob->current > high)
        return roundest(knob, high, fmax(low, high - margin));
    return knob->current;
}

static bool move_to(lab *lab, double *values, size_t knob, double wanted)
{
    double before = values[knob];
    measures measured;
    values[knob] = wanted;
    if (wanted != before && !rig_try(lab->rigs[0], values, &measured) && passes(lab, &measured))
        return true;
    values[knob] = before;
    return false;
}

static double lack_of_room(const knob *knob, room room, double value)
{
    double enough = ie_mul(ample, knob_span(knob)), least = enough;
    if (room.below == WALL_BREAKS)
        least = fmin(least, value - room.low);
    if (room.above == WALL_BREAKS)
        least = fmin(least, room.high - value);
    return 1 - least / enough;
}

centred centre(lab *lab, const double *values)
{
    knobs knobs = lab->plan.knobs;
    centred result = {0};
    memcpy(result.values, values, knobs.count * sizeof *values);
    /* Each move changes the room of the others, so the last round is one that moves nothing. */
    bool moved = true;
    for (int round = 0; moved; round++) {
        moved = false;
        for (size_t k = 0; k < knobs.count; k++) {
            result.rooms[k] = room_around(lab, result.values, k, passes);
            if (round < MOST_ROUNDS)
                moved |= move_to(lab, result.values, k, best_in(&knobs.items[k], result.rooms[k]));
        }
    }
    result.cost = distance_from_current(knobs, result.values);
    for (size_t k = 0; k < knobs.count; k++)
        result.cost += ie_mul(cost_of_no_room,
                              lack_of_room(&knobs.items[k], result.rooms[k], result.values[k]));
    return result;
}
