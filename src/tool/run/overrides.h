/* What -p, --set and --hz ask for, and the profiles that come of it. */
#ifndef RUN_OVERRIDES_H
#define RUN_OVERRIDES_H

#include "tool/scenario/scenario.h"
#include "tool/trace/reader.h"

typedef struct word_list {
    const char *const *items;
    size_t count;
} word_list;

/* All zeroes is the run as written. */
typedef struct tuning {
    word_list profiles; /* NAME, FILE or OLD=NEW */
    word_list settings; /* [PROFILE.]SETTING=VALUE */
    double hz;
} tuning;

static inline bool tuning_changes_profiles(const tuning *tuning)
{
    return tuning->profiles.count || tuning->settings.count;
}

typedef struct tuner tuner;

/* `scenario` is NULL for a trace. NULL if a setting is wrong. */
tuner *tuner_open(const tuning *tuning, const scenario *scenario, catalog *catalog, text *problem);
void tuner_close(tuner *tuner);

/* A profile of the run, or a new version of one. It is `used` if an observer may have it. */
void tuner_declare(tuner *tuner, const profile *written, bool used);
/* For a trace, which tells its units in a note. They scale a profile file's default distances. */
void tuner_set_units(tuner *tuner, double units_per_meter);

/* Works out the profile in force for each that was declared. False if one is wrong. */
bool tuner_settle(tuner *tuner);
/* After that, each profile in force that is new or changed, in order of name. Then NULL. */
const profile *tuner_next_news(tuner *tuner);

const profile *tuner_in_force(const tuner *tuner, const char *declared_name);

/* Once every profile is known: false if an option named something that the run does not have. */
bool tuner_check_names(const tuner *tuner);

#endif
