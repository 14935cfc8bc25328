#include "commands/sweep/sweep.h"

#include <math.h>

typedef struct range_search {
    evaluator *evaluator;
    size_t moved;
    measure kept;
    uint64_t wanted;
    double values[MOST_PARAMETERS];
} range_search;

/* Where it does not hold, says why in `end`. */
static bool holds_at(range_search *search, double value, range_end *end)
{
    measures measured;
    search->values[search->moved] = value;
    bool invalid = evaluate(search->evaluator, 0, search->values, &measured, NULL) != NULL;
    if (!invalid && measured.of[search->kept] == search->wanted)
        return true;
    *end = invalid ? END_INVALID : END_FAILS;
    return false;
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
                                   measure kept, uint64_t wanted)
{
    const parameter *own = &evaluator->plan.parameters.items[moved];
    range_search search = {evaluator, moved, kept, .wanted = wanted};
    memcpy(search.values, values, evaluator->plan.parameters.count * sizeof *values);
    passing_range found;
    found.low = furthest(&search, values[moved], own->low, &found.below);
    found.high = furthest(&search, values[moved], own->high, &found.above);
    return found;
}

void say_passing_range(text *out, const parameter *parameter, passing_range passing)
{
    const ie_field *field = parameter->setting.field;
    bool could_go_on = field && !(field->flags & IE_FIELD_UNIT);
    say_value(out, parameter, passing.low);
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
    json_raw(json, "from", parameter_spell(parameter, passing->low).text);
    json_raw(json, "to", parameter_spell(parameter, passing->high).text);
    json_string(json, "below", ends[passing->below]);
    json_string(json, "above", ends[passing->above]);
    json_close(json);
}
