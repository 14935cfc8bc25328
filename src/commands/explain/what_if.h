/* Single changes that would have turned the outcome of a step or a pick. Each one is tried. */
#ifndef EXPLAIN_WHAT_IF_H
#define EXPLAIN_WHAT_IF_H

#include "tool/words/words.h"

typedef enum variable_kind {
    VARY_FIELD,
    VARY_AFFINITY,
    VARY_FALLBACK,
    VARY_ATTRACTION,
    VARY_SALIENCE,
    VARY_PERCEPTION,
    VARY_EVENT_STRENGTH,
    VARY_NEW_EVENT,
    VARY_EVENT_REPEATS,
    VARY_PRIORITY,
    VARY_DISTANCE,
    VARY_MAX_DISTANCE,
    VARY_MAX_WATCHERS,
    /* These have no value. */
    VARY_ENABLED,
    VARY_ADMITTED, /* the context neither requires a tag that it lacks nor excludes one it has */
    VARY_FACING,
    VARIABLE_KINDS
} variable_kind;

/* A setting or an input that is tried at other values. */
typedef struct variable {
    variable_kind kind;
    const char *name;  /* a setting's is the one that --set takes */
    const char *words; /* for an input; NULL for a setting */
    unsigned flags;    /* IE_FIELD_UNIT and so on */
    unsigned tag;
    const ie_field *field;
    const ie_field *companion; /* goes along with the field, to keep the profile valid */
} variable;

typedef enum reach { REACH_NONE, REACH_LOWER, REACH_HIGHER, REACH_BETWEEN } reach;

/* Values are round numbers; a duration's is in milliseconds. */
typedef struct what_if {
    variable variable;
    reach reach;
    double was;
    double value;        /* the nearest that works */
    double last;         /* the farthest that was tried, with every round number in between */
    const char *selects; /* at `value`; NULL for nobody */
} what_if;

typedef struct what_ifs {
    ARRAY(what_if) list;
    bool is_of_a_pick;
    bool was_selected;       /* so that they are the changes that would have cost it that */
    const char *why_untried; /* a sentence, if none could be tried */
    size_t values_skipped;   /* after each round value that was tried */
    names names;
} what_ifs;

/* The step needs its values. `place` is NOT_FOUND for a target of before that is now absent. */
what_ifs find_what_ifs(const step *step, size_t place, const tag_table *tags);
void what_ifs_free(what_ifs *found);

/* A map's records, kept so that a pick can be asked again. It must not outlive the run. */
typedef struct map_history {
    ARRAY(note) notes;
    ARRAY(kept_record) lists; /* hold what some of the notes point to */
    size_t first;             /* the latest `map` record */
    bool is_too_long;
    /* As of the pick. */
    size_t pick_first, pick_end;
    tuning tuning;
} map_history;

void map_history_add(map_history *history, const record *record);
/* The pick that is to be asked again comes next. */
void map_history_mark_pick(map_history *history, const tuning *in_force);
void map_history_free(map_history *history);

/* For the point that was asked about, or else for the one that was picked. */
what_ifs find_pick_what_ifs(map_history *history, const weighed_pick *pick);

/* Whole lines. `candidate` is the point, for a pick. */
void show_what_ifs(text *out, const char *candidate, const what_ifs *found);
void put_what_ifs_json(json_writer *json, const what_ifs *found);

/* ---- Trying round values ---- */

typedef enum attempt { ATTEMPT_REFUSED, ATTEMPT_UNCHANGED, ATTEMPT_TURNED } attempt;

typedef struct what_if_search {
    attempt (*try_value)(void *context, const variable *variable, double value,
                         const char **selects);
    void *context;
    double usual_distance;
    what_ifs found;
} what_if_search;

/* Adds the nearest values below and above `was` that turn the outcome. False if none does. */
bool try_round_values(what_if_search *search, variable variable, double was);

#endif
