/* Measuring runs with other values for a few settings, for `sweep` and `tune`. */
#ifndef SWEEP_H
#define SWEEP_H

#include "tool/options/options.h"
#include "tool/outcomes/outcomes.h"

/* ---- Measures: behaviour in whole numbers, which add up over observers and over runs ---- */

/* Shards hold these in this order. */
typedef enum measure {
    MEASURE_STEPS,
    MEASURE_ACQUIRES,
    MEASURE_SWITCHES,
    MEASURE_CLEARS,
    MEASURE_FLICKERS,
    MEASURE_HOLDS,
    MEASURE_HELD_MS,
    MEASURE_IDLE_MS,
    MEASURE_WHOLE_HOLDS, /* those that a decision began and a decision ended */
    MEASURE_SHORTEST_MS, /* of them */
    MEASURE_REACTIONS,
    MEASURE_DELAY_MS, /* of all the reactions together */
    MEASURE_EVENTS_MISSED,
    MEASURE_DIFFERING,
    MEASURE_EXPECT_FAILED,
    MEASURE_FINGERPRINT, /* of every decision, target and pick, but not of the reasons */
    MEASURE_FRAMES,      /* recordings of that detail, which alone can lack answers */
    MEASURE_UNANSWERED,
    MEASURE_MAPS,
    MEASURE_PICKS,
    MEASURE_PICKS_DIFFERING,
    MEASURE_POINTS,
    MEASURE_POINTS_VISITED,
    MEASURE_WALKED, /* in thousandths of the length unit */
    MEASURE_NOISES,
    MEASURE_NOISES_REACHED,
    MEASURE_NOISE_DELAY_MS, /* of all those together */
    MEASURE_UNVISITED_MS,   /* the longest, and not a sum */
    MEASURE_COUNT
} measure;

typedef struct measures {
    uint64_t of[MEASURE_COUNT];
} measures;

/* Adds the manual's measures to the object that is open. */
void put_measures_json(json_writer *json, const measures *measured);

/* ---- Parameters: the settings that --vary names, and the values that it gives them ---- */

enum { MOST_PARAMETERS = 32 };

/* Values are as setting_parse_value() gives them, so a duration's are milliseconds. */
typedef struct parameter {
    const char *name; /* as --set takes it */
    setting setting;
    /* In a grid: `count` values, from the list or else (first + k * stride) / divisor. */
    const double *list;
    double first, stride, divisor;
    uint64_t count, period; /* it moves on every `period` rows */
    /* In a search: the multiples of 1 / fineness from low to high. */
    double low, high, fineness;
    bool has_range;
    double current; /* NaN if the profiles, states or agents that it names disagree */
} parameter;

typedef struct parameters {
    parameter *items;
    size_t count;
    uint64_t rows; /* of the grid */
} parameters;

/* Each is FIELD or FIELD=FROM:TO. */
bool parse_ranges(word_list written, arena *arena, parameters *parsed, text *problem);

bool varies_the_search(parameters parameters);
/* What one set of their values makes: "profile", or "tuning" with a setting of the search. */
const char *what_is_varied(parameters parameters);

bool parameter_is_duration(const parameter *parameter);
/* Whether it is a setting of that profile. An affinity is not if the run lacks the tag. */
bool parameter_applies(const parameter *parameter, const profile *profile, const tag_table *tags);
double parameter_span(const parameter *parameter);
/* The nearest value that a search may use. */
double parameter_snap(const parameter *parameter, double value);
/* As files and options write it: a duration in seconds. */
spelled parameter_spell(const parameter *parameter, double value);
void put_value_json(json_writer *json, const char *key, const parameter *parameter, double value);
/* Such as: 0.35, or 0.6 s */
void say_value(text *out, const parameter *parameter, double value);

/* ---- The evaluator: runs that are ready to be stepped again and again ---- */

typedef struct evaluator_plan {
    source *const *sources;
    size_t source_count;
    overrides overrides;        /* gives the base profiles */
    const char *expect_profile; /* judges the expectations that name it; with NULL, no profile */
    parameters parameters;      /* opening the evaluator fills in `current` and the ranges */
    size_t jobs;
    const window *windows; /* one a source, or NULL for the whole of each */
    bool in_full;          /* replays each run for each set of values, and caches nothing */
} evaluator_plan;

typedef struct evaluator {
    evaluator_plan plan;
    ARRAY(const scenario *) expectations; /* the scenario of each, through all the runs in turn */
    measures base;
    struct baseline *baselines; /* one a source */
    struct worker **workers;    /* one a job */
    size_t claim;               /* how much work a job takes at a time */
    arena arena;
} evaluator;

#define EXPECT_OPTION                                                           \
    {                                                                           \
        "expect", "PROFILE", "judge the expectations that name this profile", 0 \
    }

/* Replays each run once. NULL if one fails, or if none has what a parameter names. */
evaluator *evaluator_open(const evaluator_plan *plan, text *problem);
/* The same for a command's operands, with its -p, --set, --hz, --part, -j and --expect. */
evaluator *evaluator_from_options(invocation *call, parameters parameters);
void evaluator_close(evaluator *evaluator);

/*
 * Measures all the runs with a value for each parameter. Returns NULL, or why the values are
 * invalid. `verdicts` is NULL, or gets one for each expectation. Each thread needs its own job.
 */
const char *evaluate(evaluator *evaluator, size_t job, const double *values, measures *measured,
                     verdict *verdicts);
/*
 * The same, but quicker, for only how often each expectation is missed. It stops a run after its
 * last expectation, and remembers its answers, which last as long as the evaluator.
 */
const char *count_misses(evaluator *evaluator, size_t job, const double *values,
                         const uint64_t **misses);

/* The base's overrides, and then the values as --set would take them. */
overrides overrides_with(const evaluator *evaluator, const double *values, arena *arena);

/*
 * Calls work() for 0, 1, 2 and so on, spread over the jobs. It stops early after a moment, or on
 * an interrupt, and returns how many are done.
 */
size_t evaluator_share_out(evaluator *evaluator, size_t count,
                           void (*work)(void *context, size_t job, size_t index), void *context);

/* ---- How far one value can move before something stops holding: the manual's "room" ---- */

/* What lies just beyond an end. Shards hold these numbers. */
typedef enum range_end { END_FAILS, END_INVALID, END_UNTRIED } range_end;

typedef struct passing_range {
    double low, high; /* both still hold */
    range_end below, above;
} passing_range;

typedef enum criterion { DECIDES_AS_BASE, MEETS_EXPECTATIONS } criterion;

/* Where the values do not meet it, says why in `end`. */
bool values_meet(evaluator *evaluator, const double *values, criterion wanted, range_end *end);

/*
 * Moves one of the values, which must meet the criterion as they are. It looks at every fiftieth of
 * the parameter's range at least, so a narrower gap may go unseen.
 */
passing_range passing_range_around(evaluator *evaluator, const double *values, size_t moved,
                                   criterion wanted);

/* Such as: 0.346 to 0.351, or 0.6 s to at least 10 s */
void say_passing_range(text *out, const parameter *parameter, passing_range passing);
/* As the member "room", which is null for NULL. */
void put_passing_range_json(json_writer *json, const parameter *parameter,
                            const passing_range *passing);

#endif
