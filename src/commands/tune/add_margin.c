#include "commands/tune/tune.h"

#include <math.h>

enum { MOST_ROUNDS = 6 };

/* A value is well inside once it is this share of its range from any failure. */
static const double ample = 0.05;
/* Having no margin at all is as bad as moving this share of the range. */
static const double cost_of_no_margin = 0.25;

/* The value with the fewest digits between the two, and then the nearest to the first. */
static double roundest(const parameter *parameter, double from, double to)
{
    double start = ie_mul(from, parameter->fineness), end = ie_mul(to, parameter->fineness);
    for (int64_t unit = INT64_C(1000000000000000); unit >= 1; unit /= 10) {
        double units = start / (double)unit;
        double found = (from < to ? ceil(units) : floor(units)) * (double)unit;
        if (found >= fmin(start, end) && found <= fmax(start, end))
            return parameter_snap(parameter, found / parameter->fineness);
    }
    return parameter_snap(parameter, from);
}

static bool is_a_flag(const parameter *parameter)
{
    return setting_field(&parameter->setting)->flags & IE_FIELD_FLAG;
}

/* As near the current value as it can be while clear of failure. The other ends do no harm. */
static double best_in(const parameter *parameter, passing_range passing)
{
    if (is_a_flag(parameter))
        return fmax(passing.low, fmin(parameter->current, passing.high));
    double margin =
        fmin((passing.high - passing.low) / 3, ie_mul(ample, parameter_span(parameter)));
    double low = passing.below == END_FAILS ? passing.low + margin : passing.low;
    double high = passing.above == END_FAILS ? passing.high - margin : passing.high;
    if (parameter->current < low)
        return roundest(parameter, low, fmin(high, low + margin));
    if (parameter->current > high)
        return roundest(parameter, high, fmax(low, high - margin));
    return parameter->current;
}

static bool move_to(evaluator *evaluator, double *values, size_t parameter, double wanted)
{
    double before = values[parameter];
    values[parameter] = wanted;
    if (wanted != before && values_meet(evaluator, values, MEETS_EXPECTATIONS, &(range_end){0}))
        return true;
    values[parameter] = before;
    return false;
}

static double lack_of_margin(const parameter *parameter, passing_range passing, double value)
{
    double enough = ie_mul(ample, parameter_span(parameter)), least = enough;
    if (passing.below == END_FAILS)
        least = fmin(least, value - passing.low);
    if (passing.above == END_FAILS)
        least = fmin(least, passing.high - value);
    return is_a_flag(parameter) ? 0 : 1 - least / enough;
}

chosen_values add_margin(evaluator *evaluator, const double *values)
{
    parameters parameters = evaluator->plan.parameters;
    chosen_values result = {0};
    memcpy(result.values, values, parameters.count * sizeof *values);
    /* Each move changes the room of the others, so the last round is one that moves nothing. */
    bool moved = true;
    for (int round = 0; moved; round++) {
        moved = false;
        for (size_t k = 0; k < parameters.count; k++) {
            result.ranges[k] =
                passing_range_around(evaluator, result.values, k, MEETS_EXPECTATIONS);
            if (round < MOST_ROUNDS)
                moved |= move_to(evaluator, result.values, k,
                                 best_in(&parameters.items[k], result.ranges[k]));
        }
    }
    result.cost = distance_from_current(parameters, result.values);
    for (size_t k = 0; k < parameters.count; k++)
        result.cost +=
            ie_mul(cost_of_no_margin,
                   lack_of_margin(&parameters.items[k], result.ranges[k], result.values[k]));
    return result;
}
