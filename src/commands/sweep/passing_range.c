#include "commands/sweep/sweep.h"

#include <math.h>

typedef struct prober {
    lab *lab;
    const knob *knob;
    double values[MOST_KNOBS], *value;
    criterion holds;
} prober;

/* Where it does not hold, sets the wall. */
static bool holds_at(prober *prober, double value, wall *wall)
{
    measures measured;
    *prober->value = value;
    bool invalid = rig_try(prober->lab->rigs[0], prober->values, &measured) != NULL;
    if (!invalid && prober->holds(prober->lab, &measured))
        return true;
    *wall = invalid ? WALL_INVALID : WALL_BREAKS;
    return false;
}

static double last_before(prober *prober, double good, double bad, wall *wall)
{
    for (;;) {
        double middle = knob_snap(prober->knob, (good + bad) / 2);
        if (middle <= fmin(good, bad) || middle >= fmax(good, bad))
            return good;
        *(holds_at(prober, middle, wall) ? &good : &bad) = middle;
    }
}

static double walk(prober *prober, double good, double limit, wall *wall)
{
    const knob *knob = prober->knob;
    double stride = 1 / knob->fineness, longest = fmax((knob->high - knob->low) / 50, stride);
    *wall = WALL_RANGE;
    while (good != limit) {
        double next = knob_snap(knob, good < limit ? good + stride : good - stride);
        next = next == good ? limit : next;
        if (!holds_at(prober, next, wall))
            return last_before(prober, good, next, wall);
        good = next;
        stride = fmin(2 * stride, longest);
    }
    return good;
}

room room_around(lab *lab, const double *values, size_t knob, criterion holds)
{
    prober prober = {lab, &lab->plan.knobs.items[knob], .holds = holds};
    memcpy(prober.values, values, lab->plan.knobs.count * sizeof *values);
    prober.value = &prober.values[knob];
    room found;
    found.low = walk(&prober, values[knob], prober.knob->low, &found.below);
    found.high = walk(&prober, values[knob], prober.knob->high, &found.above);
    return found;
}
