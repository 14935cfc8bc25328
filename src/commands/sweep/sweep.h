/* What other commands take from `sweep`. */
#ifndef SWEEP_H
#define SWEEP_H

#include "tool/options/options.h"
#include "tool/outcomes/outcomes.h"

/* ---- Measures ---- */

/* A run's behaviour in a few whole numbers, which add up over observers and over runs. */

/* A look that comes later than this is no reaction to the event. */
enum { REACTION_MS = 5000 };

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
    MEASURE_FINGERPRINT, /* of every decision and target, but not of the reasons */
    MEASURE_COUNT
} measure;

typedef struct measures {
    uint64_t of[MEASURE_COUNT];
} measures;

/* Start from {0}. It holds the changes and not the steps. */
typedef struct meter {
    ARRAY(struct gaze) gazes; /* one an observer */
    names sources;            /* of events */
} meter;

/*
 * `count` steps of one observer, of which this is the last. More than one must follow an earlier
 * step, and change nothing. It reads what flicker_step() does, and the observer.
 */
void meter_steps(meter *meter, const step *step, uint64_t count);

/* For the meter that others are compared with: one step, with its candidates' events. */
void meter_base_step(meter *base, const step *step);

/* Adds all but MEASURE_EXPECT_FAILED to `sum`. */
void meter_read(const meter *meter, const struct meter *base, measures *sum);

/* Readies any meter but a base for another run. */
void meter_restart(meter *meter);
void meter_free(meter *meter);

/* ---- Parameter ---- */

/* The settings that --vary names, and the values that it gives them. */

enum { MOST_KNOBS = 32 };

/* Values are as setting_parse_value() gives them, so a duration's are milliseconds. */
typedef struct knob {
    const char *name; /* as --set takes it */
    setting setting;
    /* In a grid: `count` values, from the list or else (first + k * stride) / divisor. */
    const double *list;
    double first, stride, divisor;
    uint64_t count, period; /* it moves on every `period` rows */
    /* In a search: the multiples of 1 / fineness from low to high. */
    double low, high, fineness;
    bool has_range;
    double current; /* NaN if the profiles that it reaches disagree */
} knob;

typedef struct knobs {
    knob *items;
    size_t count;
    uint64_t rows; /* of the grid */
} knobs;

/* Each is FIELD=FROM:TO:STEP or FIELD=A,B,C. */
bool parse_grid(word_list written, arena *arena, knobs *parsed, text *problem);
/* Each is FIELD or FIELD=FROM:TO. */
bool parse_ranges(word_list written, arena *arena, knobs *parsed, text *problem);

double knob_value(const knob *knob, uint64_t place);
/* Which of the knob's values a row of the grid has. */
uint64_t knob_place(const knob *knob, uint64_t row);

bool knob_changes_scores(const knob *knob);
bool knob_is_duration(const knob *knob);
/* As files and options write it: a duration in seconds. */
spelled knob_spell(const knob *knob, double value);
spelled knob_spell_row(const knob *knob, uint64_t row);

bool knob_reaches(const knob *knob, const profile *profile);
/* The knob's value in a profile that it reaches. A tag with no affinity has the fallback. */
double knob_read(const knob *knob, const profile *profile, const tag_table *tags);

/* Once `current` is known: completes the range to search, given a profile that it reaches. */
void knob_settle_range(knob *knob, const profile *profile);
double knob_span(const knob *knob);
/* The nearest value that a search may use. */
double knob_snap(const knob *knob, double value);

/* ---- Input cache ---- */

/* A run's inputs, kept so that many profiles can be tried without playing the host again. */

typedef struct entrant {
    ie_candidate candidate;
    const char *name;
} entrant;

/* One step of one observer. */
typedef struct shot {
    int64_t now_ms;
    ie_observer observer;
    size_t first_entry, count;
} shot;

/*
 * Shots in a row of one observer. They have one profile and the same expectations, and time runs
 * forwards through them. Only the first can bring its own memory.
 */
typedef struct stint {
    size_t observer, profile, first_shot, count;
    ie_origin origin;
    const remembered *before; /* unless the origin is IE_MEMORY_CONTINUED */
    bool overflowed;          /* the host had no room, which no profile would change */
    bool shows_scores;        /* to an expectation */
} stint;

typedef struct strand {
    ARRAY(shot) shots;
    ARRAY(struct tested_span) watched; /* the spans that expectations test */
    size_t open_stint;                 /* from 1; 0 if the next shot must begin one */
} strand;

/* Start from {0}, with the first three set if there are expectations to be judged. */
typedef struct tape {
    const scenario *scenario;
    cadence cadence;
    const char *expect_profile;

    ARRAY(strand) strands; /* one an observer */
    ARRAY(stint) stints;   /* in the order that they began */
    ARRAY(const entrant *) entries;
    const entrant **recent; /* so that a candidate that has not changed is kept once */
    size_t shot_count, widest, bytes;
    arena arena;
} tape;

/* The step needs its candidates. `profile` is the caller's number for the one that it used. */
void tape_add(tape *tape, const step *step, size_t profile);
void tape_free(tape *tape);

static inline const shot *shots_of(const tape *tape, const stint *stint)
{
    return tape->strands.items[stint->observer].shots.items + stint->first_shot;
}

/* ---- Score cache ---- */

/* Every score of a tape, worked out once for all the profiles that differ only in policy. */

/* As if nobody were resting. */
typedef struct mark {
    float raw, score;
    uint8_t eligibility;
} mark;

/* Bounds on the eligible candidates over some shots. A score of -1 is nobody's. */
typedef struct envelope {
    uint64_t leader; /* the one with the top score in every shot, or 0 */
    float leader_least, leader_most, others_most;
    uint8_t leader_priority, others_priority; /* the least and the most */
    bool fails;                               /* some step does, whatever the policy */
} envelope;

/* Start from {0}. */
typedef struct scores {
    ARRAY(mark) marks; /* numbered as the tape's entries */
    /*
     * A tree for each stint in turn. A tree over n shots has 2n - 1 envelopes: that of them all,
     * then the tree of the first n / 2, then the tree of the rest.
     */
    ARRAY(envelope) envelopes;
} scores;

static inline size_t tree_size(size_t shots)
{
    return 2 * shots - 1;
}

static inline size_t bytes_with_scores(const tape *tape)
{
    return tape->bytes + tape->entries.count * sizeof(mark) +
           2 * tape->shot_count * sizeof(envelope);
}

/* `profiles` goes by the numbers that the tape was given. */
void score_tape(const tape *tape, const ie_prepared *profiles, scores *scores);
void scores_free(scores *scores);

/* ---- Baseline ---- */

/* One run as its base profiles play it, and what is kept of that. */

typedef struct take {
    source *source;
    run *run; /* owns the names and the profiles */
    ARRAY(const profile *) profiles;
    tag_table tags;
    meter base;
    size_t expectation_count, failed_count;
    uint64_t fingerprint; /* of the inputs, the profiles and the expectations */
    /* Without a tape, every profile needs a replay of its own. */
    bool has_tape;
    tape tape;
    scores scores;
} take;

/* Free it whatever this returns. What the tuning points to must outlive it. */
bool take_record(take *take, source *source, const overrides *overrides, const char *expect_profile,
                 bool wants_tape, text *problem);
void take_free(take *take);

/* Whether the knob is a setting of that profile. An affinity is not if the run lacks the tag. */
bool take_feels(const take *take, const knob *knob, const profile *profile);

/* ---- Evaluator ---- */

/* Some runs, ready to be stepped again and again with other values for a few settings. */

typedef struct lab_plan {
    source *const *sources;
    size_t source_count;
    overrides overrides;        /* gives the base profiles */
    const char *expect_profile; /* judges the expectations that name it; with NULL, no profile */
    knobs knobs;                /* opening the lab fills in `current` and the ranges */
    size_t jobs;
    bool in_full; /* replays each run for each profile; with a trace, for one job only */
} lab_plan;

/* What one thread needs to try profiles. */
typedef struct rig rig;

typedef struct lab {
    lab_plan plan;
    take *takes; /* one a source */
    size_t expectation_count;
    measures base;
    rig **rigs;   /* one a job */
    size_t claim; /* how much work a job takes at a time */
} lab;

/* Replays each run once. NULL if one fails, or lacks what a knob names. */
lab *lab_open(const lab_plan *plan, text *problem);
void lab_close(lab *lab);

/*
 * Calls work() for 0, 1, 2 and so on, spread over the jobs. It stops early after a moment, or on
 * an interrupt, and returns how many are done.
 */
size_t lab_work(lab *lab, size_t count, void (*work)(void *context, rig *rig, size_t index),
                void *context);

/* ---- Worker ---- */

/* Tries one set of values on all of a lab's runs. Each thread needs a rig of its own. */

rig *rig_open(const lab *lab);
void rig_close(rig *rig);

/* `values` has one for each knob. Returns NULL, or why they make a profile invalid. */
const char *rig_try(rig *rig, const double *values, measures *measured);

/* These are for the last valid try, and last until the next. */
verdicts rig_verdicts(const rig *rig, size_t take);
profile rig_profile(const rig *rig, size_t take, size_t number);

/* ---- Passing range ---- */

/* How far one value can move before something stops holding. */

/* What lies just beyond an end of the room. Shards hold these numbers. */
typedef enum wall { WALL_BREAKS, WALL_INVALID, WALL_RANGE } wall;

typedef struct room {
    double low, high; /* both still hold */
    wall below, above;
} room;

typedef bool (*criterion)(const lab *lab, const measures *measured);

/*
 * Moves one of the values, which must meet the criterion as they are. It looks at every fiftieth of
 * the knob's range at least, so a narrower gap may go unseen.
 */
room room_around(lab *lab, const double *values, size_t knob, criterion holds);

/* ---- Grid ---- */

/* Measures a grid of profiles, a batch at a time, so that memory does not grow with the grid. */

/* All that is known before the first row. */
typedef struct sweep_facts {
    word_list runs;   /* their names */
    word_list varied; /* as written */
    knobs knobs;
    uint64_t expectation_count;
    measures base;
    bool has_room; /* only a single knob with one current value has */
    room room;
    uint64_t fingerprint; /* of the runs and the base profiles */
} sweep_facts;

sweep_facts facts_of(lab *lab, word_list varied, arena *arena);

typedef struct row {
    uint64_t number;
    const char *invalid; /* why it was skipped, or NULL */
    measures measures;
    text spelled;
} row;

typedef struct batch {
    row *items;
    size_t count;
} batch;

/* Start from {0}, and set the first five. */
typedef struct sweeper {
    lab *lab;
    uint64_t next, end;
    /* Fills in `spelled`. It runs on any thread, since a row takes as long to word as to try. */
    void (*spell)(const void *context, row *row);
    const void *context;
    row *rows;
} sweeper;

/* The next rows in order, which last until the next call. None at the end, or after an interrupt.
 */
batch sweeper_next(sweeper *sweeper);
void sweeper_free(sweeper *sweeper);

/* Neighbouring values of a single knob that give the very same decisions. */
typedef struct plateau {
    uint64_t first, last; /* rows */
    measures measures;
} plateau;

/* Start from {0}. */
typedef struct sweep_totals {
    uint64_t rows, valid, passing;
    names reasons;
    ARRAY(uint64_t) skipped; /* numbered as the reasons */
    ARRAY(plateau) plateaus;
} sweep_totals;

void totals_add(sweep_totals *totals, const sweep_facts *facts, const row *row);
void totals_free(sweep_totals *totals);

/* ---- Columns ---- */

/* The one table of what a sweep shows for each profile. */

typedef enum column_unit { UNIT_COUNT, UNIT_MS, UNIT_SHARE } column_unit;

typedef struct column {
    const char *key;           /* in CSV and JSON, and for --measure */
    const char *upper, *lower; /* its heading in a table */
    const char *title;
    column_unit unit;
    measure counts; /* unless `value` works it out */
    double (*value)(const uint64_t *measures);
} column;

enum { COLUMN_COUNT = 12 };
extern const column columns[COLUMN_COUNT];
const char *column_word(int index);

/* NaN where there is nothing to measure, such as the mean of no holds. */
double column_value(const column *column, const measures *measured);
/* For scripts; empty for NaN. */
spelled column_exact(const column *column, double value);
/* For people: seconds, percentages, and "-" for NaN. */
spelled column_brief(const column *column, double value);

uint64_t changes_in(const measures *measured);

/* Such as: Market, or Market and 2 other runs */
void say_runs(text *out, word_list names);
/* Such as: 0.35, or 0.6 s */
void say_value(text *out, const knob *knob, double value);
/* Such as: 0.346 to 0.351, or 0.6 s to at least 10 s */
void say_room(text *out, const knob *knob, room room);

/* These write members of an object, without its braces. An empty number is null. */
void put_json_member(text *out, const char *key, spelled number, const char *after);
void put_json_columns(text *out, const measures *measured);
void put_json_room(text *out, const knob *knob, room room);

/* ---- Evaluator options ---- */

/* What sweep and tune share on the command line. */

#define EXPECT_OPTION                                                           \
    {                                                                           \
        "expect", "PROFILE", "judge the expectations that name this profile", 0 \
    }

/* For the operands, with -p, --set, --hz, -j and --expect. NULL after complaining. */
lab *open_lab(invocation *call, knobs knobs);

#endif
