#include "commands/explain/what_if.h"

#include <math.h>
#include <stdlib.h>

typedef struct round_values {
    ARRAY(double) rising;
    double farthest; /* that is worth suggesting */
} round_values;

/* Every number of two digits from well below a usual size to well above it. */
static void add_around(round_values *values, double usual, int least_exponent)
{
    int top = 2;
    for (double size = usual; size >= 10 && top < 15; size /= 10)
        top++;
    for (int exponent = top - 6 > least_exponent ? top - 6 : least_exponent; exponent < top;
         exponent++) {
        double power = 1;
        for (int i = abs(exponent); i > 0; i--)
            power *= 10;
        for (int digits = 10; digits < 100; digits++)
            APPEND(values->rising) = exponent < 0 ? digits / power : digits * power;
    }
    values->farthest = 10 * usual;
}

static round_values round_values_of(const variable *variable, double was, double usual_distance)
{
    round_values values = {.farthest = UINT8_MAX};
    was = isfinite(was) ? was : 0;
    /* At distance 0 there is no angle, and a limit of 0 is none. */
    if (variable->kind < VARY_DISTANCE)
        APPEND(values.rising) = 0;
    if (variable->flags & (IE_FIELD_BYTE | IE_FIELD_FLAG)) {
        for (int whole = 1; whole <= (variable->flags & IE_FIELD_FLAG ? 1 : UINT8_MAX); whole++)
            APPEND(values.rising) = whole;
    } else if (variable->flags & IE_FIELD_UNIT) {
        for (int thousandths = 1; thousandths <= 1000; thousandths += thousandths < 10 ? 1 : 10)
            APPEND(values.rising) = thousandths / 1000.0;
    } else if (variable->flags & IE_FIELD_DURATION) {
        add_around(&values, fmax(was, 10000), 0);
    } else {
        add_around(&values, fmax(was, variable->flags & IE_FIELD_DISTANCE ? usual_distance : 1),
                   -3);
    }
    return values;
}

/* Goes outward from the value in force, to the first that works and on for as long as they do. */
static void try_one_way(what_if_search *search, what_if found, const round_values *values,
                        reach way)
{
    size_t count = values->rising.count, to_skip = 0;
    for (size_t i = 0; i < count && found.reach != REACH_BETWEEN; i++) {
        double value = values->rising.items[way == REACH_HIGHER ? i : count - 1 - i];
        const char *selects;
        if ((way == REACH_HIGHER ? value <= found.was : value >= found.was) ||
            (!found.reach && way == REACH_HIGHER && value > values->farthest))
            continue;
        if (to_skip > 0) {
            to_skip--;
            continue;
        }
        to_skip = search->found.values_skipped;
        attempt result = search->try_value(search->context, &found.variable, value, &selects);
        if (result == ATTEMPT_TURNED && !found.reach)
            found = (what_if){found.variable, way, found.was, value, value, selects};
        else if (result == ATTEMPT_TURNED)
            found.last = value;
        else if (result == ATTEMPT_UNCHANGED && found.reach)
            found.reach = REACH_BETWEEN;
    }
    if (found.reach)
        APPEND(search->found.list) = found;
}

bool try_round_values(what_if_search *search, variable variable, double was)
{
    size_t before = search->found.list.count;
    round_values values = round_values_of(&variable, was, search->usual_distance);
    try_one_way(search, (what_if){variable, .was = was}, &values, REACH_LOWER);
    try_one_way(search, (what_if){variable, .was = was}, &values, REACH_HIGHER);
    free(values.rising.items);
    return search->found.list.count > before;
}

void what_ifs_free(what_ifs *found)
{
    free(found->list.items);
    names_free(&found->names);
}
