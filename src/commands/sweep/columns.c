#include "commands/sweep/grid.h"

#include <math.h>

static double ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

static double changes(const uint64_t *of)
{
    return (double)(of[MEASURE_ACQUIRES] + of[MEASURE_SWITCHES] + of[MEASURE_CLEARS]);
}

static double mean_hold(const uint64_t *of)
{
    return round(ratio(of[MEASURE_HELD_MS], of[MEASURE_HOLDS]));
}

static double shortest_hold(const uint64_t *of)
{
    return of[MEASURE_WHOLE_HOLDS] ? (double)of[MEASURE_SHORTEST_MS] : NAN;
}

static double no_target(const uint64_t *of)
{
    return ratio(of[MEASURE_IDLE_MS], of[MEASURE_IDLE_MS] + of[MEASURE_HELD_MS]);
}

static double event_delay(const uint64_t *of)
{
    return round(ratio(of[MEASURE_DELAY_MS], of[MEASURE_REACTIONS]));
}

static double points_visited(const uint64_t *of)
{
    return ratio(of[MEASURE_POINTS_VISITED], of[MEASURE_POINTS]);
}

static double longest_unvisited(const uint64_t *of)
{
    return of[MEASURE_POINTS] ? (double)of[MEASURE_UNVISITED_MS] : NAN;
}

static double distance_walked(const uint64_t *of)
{
    return (double)of[MEASURE_WALKED] / 1000;
}

static double noise_delay(const uint64_t *of)
{
    return round(ratio(of[MEASURE_NOISE_DELAY_MS], of[MEASURE_NOISES_REACHED]));
}

static double noises_missed(const uint64_t *of)
{
    return (double)(of[MEASURE_NOISES] - of[MEASURE_NOISES_REACHED]);
}

const measure_column columns[COLUMN_COUNT] = {
    {"changes", "", "changes", "Changes", UNIT_COUNT, .value = changes},
    {"acquires", "", "acq", "Acquires", UNIT_COUNT, .counts = MEASURE_ACQUIRES},
    {"switches", "", "sw", "Switches", UNIT_COUNT, .counts = MEASURE_SWITCHES},
    {"clears", "", "clr", "Clears", UNIT_COUNT, .counts = MEASURE_CLEARS},
    {"flickers", "", "flicker", "Flickers", UNIT_COUNT, .counts = MEASURE_FLICKERS},
    {"mean_hold_ms", "mean", "hold", "Mean hold", UNIT_MS, .value = mean_hold},
    {"shortest_hold_ms", "least", "hold", "Shortest hold", UNIT_MS, .value = shortest_hold},
    {"no_target", "no", "target", "Time with no target", UNIT_SHARE, .value = no_target},
    {"event_delay_ms", "event", "delay", "Delay in reacting to events", UNIT_MS,
     .value = event_delay},
    {"events_missed", "events", "missed", "Events missed", UNIT_COUNT,
     .counts = MEASURE_EVENTS_MISSED},
    {"differing", "steps", "differ", "Steps that differ from the base", UNIT_COUNT,
     .counts = MEASURE_DIFFERING},
    {"expect_failed", "expect", "failed", "Failed expectations", UNIT_COUNT,
     .counts = MEASURE_EXPECT_FAILED},
    {"picks", "", "picks", "Picks", UNIT_COUNT, .counts = MEASURE_PICKS, .needs = MEASURE_MAPS},
    {"points_visited", "points", "visited", "Points visited", UNIT_SHARE, .value = points_visited,
     .needs = MEASURE_MAPS},
    {"longest_unvisited_ms", "longest", "unvisited", "Longest that a point went unvisited", UNIT_MS,
     .value = longest_unvisited, .needs = MEASURE_MAPS},
    {"distance_walked", "", "walked", "Distance walked", UNIT_LENGTH, .value = distance_walked,
     .needs = MEASURE_MAPS},
    {"noise_delay_ms", "noise", "delay", "Time from a noise to the first arrival near it", UNIT_MS,
     .value = noise_delay, .needs = MEASURE_MAPS},
    {"noises_missed", "noises", "missed", "Noises that nobody came to", UNIT_COUNT,
     .value = noises_missed, .needs = MEASURE_MAPS},
    {"differing_picks", "picks", "differ", "Picks that differ from the base", UNIT_COUNT,
     .counts = MEASURE_PICKS_DIFFERING, .needs = MEASURE_MAPS},
    {"unanswered", "no", "answer", "Steps that needed an answer that the game never gave",
     UNIT_COUNT, .counts = MEASURE_UNANSWERED, .needs = MEASURE_FRAMES},
};

bool has_column(const measure_column *column, const measures *measured)
{
    return column->needs == MEASURE_STEPS || measured->of[column->needs];
}

const char *column_word(int index)
{
    return index < COLUMN_COUNT ? columns[index].key : NULL;
}

double column_value(const measure_column *column, const measures *measured)
{
    return column->value ? column->value(measured->of) : (double)measured->of[column->counts];
}

uint64_t changes_in(const measures *measured)
{
    return (uint64_t)changes(measured->of);
}

/* A whole number of hundredths or the like. A sweep prints millions, and printf is slow. */
static spelled as_fixed(double units, int decimals, const char *suffix)
{
    char digits[24];
    spelled result;
    char *at = result.text;
    int count = 0;
    for (uint64_t left = (uint64_t)fmin(round(units), 1e19); left || count <= decimals; left /= 10)
        digits[count++] = (char)('0' + left % 10);
    while (count-- > 0) {
        *at++ = digits[count];
        if (decimals && count == decimals)
            *at++ = '.';
    }
    memcpy(at, suffix, strlen(suffix) + 1);
    return result;
}

spelled column_exact(const measure_column *column, double value)
{
    if (isnan(value))
        return (spelled){""};
    if (column->unit == UNIT_LENGTH)
        return as_fixed(value * 1000, 3, "");
    return column->unit == UNIT_SHARE ? as_fixed(value * 10000, 4, "") : as_fixed(value, 0, "");
}

spelled column_brief(const measure_column *column, double value)
{
    if (isnan(value))
        return (spelled){"-"};
    if (column->unit != UNIT_MS)
        return column->unit == UNIT_SHARE ? as_fixed(value * 100, 0, "%") : as_fixed(value, 0, "");
    return value < 995     ? as_fixed(value / 10, 2, "s")
           : value < 99950 ? as_fixed(value / 100, 1, "s")
                           : as_fixed(value / 1000, 0, "s");
}

void put_measures_json(json_writer *json, const measures *measured)
{
    for (const measure_column *own = columns; own < columns + COLUMN_COUNT; own++) {
        double value = column_value(own, measured);
        if (has_column(own, measured))
            json_raw(json, own->key, isnan(value) ? "null" : column_exact(own, value).text);
    }
}
