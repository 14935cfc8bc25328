#include "commands/sweep/sweep.h"

#include <math.h>

typedef struct range_search {
    evaluator *evaluator;
    size_t moved;
    criterion wanted;
    double values[MOST_PARAMETERS];
} range_search;

bool values_meet(evaluator *evaluator, const double *values, criterion wanted, range_end *end)
{
    measures measured;
    const uint64_t *misses = NULL;
    const char *invalid = wanted == DECIDES_AS_BASE
                              ? evaluate(evaluator, 0, values, &measured, NULL)
                              : count_misses(evaluator, 0, values, &misses);
    bool meets =
        !invalid && (wanted != DECIDES_AS_BASE ||
                     measured.of[MEASURE_FINGERPRINT] == evaluator->base.of[MEASURE_FINGERPRINT]);
    for (size_t i = 0; misses && i < evaluator->expectations.count; i++)
        meets &= misses[i] == 0;
    if (!meets)
        *end = invalid ? END_INVALID : END_FAILS;
    return meets;
}

static bool holds_at(range_search *search, double value, range_end *end)
{
    search->values[search->moved] = value;
    return values_meet(search->evaluator, search->values, search->wanted, end);
}

/* Strides towards the limit until it fails, and then halves the last stride. */
static double furthest(range_search *search, double good, double limit, range_end *end)
{
    const parameter *own = &search->evaluator->plan.parameters.items[search->moved];
    double stride = 1 / own->fineness, longest = fmax((own->high - own->low) / 50, stride);
    double next = good;
    *end = END_UNTRIED;
    while (good != limit && *end == END_UNTRIED) {
        next = parameter_snap(own, good < limit ? good + stride : good - stride);
        next = next == good ? limit : next;
        good = holds_at(search, next, end) ? next : good;
        stride = fmin(2 * stride, longest);
    }
    for (;;) {
        double middle = parameter_snap(own, (good + next) / 2);
        if (middle <= fmin(good, next) || middle >= fmax(good, next))
            return good;
        *(holds_at(search, middle, end) ? &good : &next) = middle;
    }
}

passing_range passing_range_around(evaluator *evaluator, const double *values, size_t moved,
                                   criterion wanted)
{
    const parameter *own = &evaluator->plan.parameters.items[moved];
    range_search search = {evaluator, moved, .wanted = wanted};
    memcpy(search.values, values, evaluator->plan.parameters.count * sizeof *values);
    passing_range found;
    found.low = furthest(&search, values[moved], own->low, &found.below);
    found.high = furthest(&search, values[moved], own->high, &found.above);
    return found;
}

void say_passing_range(text *out, const parameter *parameter, passing_range passing)
{
    bool could_go_on =
        !(setting_field(&parameter->setting)->flags & (IE_FIELD_UNIT | IE_FIELD_BYTE));
    say_value(out, parameter, passing.low);
    if (setting_field(&parameter->setting)->flags & IE_FIELD_FLAG && passing.low == passing.high)
        return;
    text_put(out, passing.above == END_UNTRIED && could_go_on ? " to at least " : " to ");
    say_value(out, parameter, passing.high);
}

void put_passing_range_json(json_writer *json, const parameter *parameter,
                            const passing_range *passing)
{
    static const char *const ends[] = {"change", "invalid", "untried"};
    if (!passing) {
        json_null(json, "room");
        return;
    }
    json_object(json, "room");
    put_value_json(json, "from", parameter, passing->low);
    put_value_json(json, "to", parameter, passing->high);
    json_string(json, "below", ends[passing->below]);
    json_string(json, "above", ends[passing->above]);
    json_close(json);
}
