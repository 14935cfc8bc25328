/* What the files of this folder share. */
#ifndef TUNING_PRIVATE_H
#define TUNING_PRIVATE_H

#include "tool/tuning/tuning.h"

/* ---- As written ---- */

typedef struct context_spec {
    const cJSON *node;
    value affinity, fallback_affinity, require, exclude;
} context_spec;

typedef struct profile_spec {
    value path; /* has the node, and the text too if a file stands in for the object */
    value version, extends, contexts, fields[IE_FIELD_COUNT];
} profile_spec;

typedef struct clue_spec {
    const cJSON *node;
    value fields[CLUE_FIELD_COUNT];
} clue_spec;

typedef struct observer_spec {
    const cJSON *node;
    struct on_lost_spec {
        const cJSON *node;
        value fields[ON_LOST_FIELD_COUNT];
    } on_lost;
} observer_spec;

/* ---- Files ---- */

/* The profiles or files that are being extended, innermost first. */
typedef struct chain {
    const struct chain *outer;
    const void *profile;
    const char *file;
} chain;

/* Refuses a cycle, and a chain that is too long. */
bool may_extend(document *document, const cJSON *node, const chain *link);

/* The path of a file that a document names, which `link` then stands for. NULL after a mistake. */
const char *follow_path(document *from, value name, const char *noun, chain *link, arena *arena);

/* Reads a profile file or a tuning file into `out`. Free the document whatever this returns. */
bool read_file_as(document *file, const char *path, file_kind kind, void *out, arena *arena,
                  text *problem);

/* Adds a tuning file, after those that it extends. `link` may be NULL. */
bool load_layers(tuning_layers *layers, const char *path, const chain *link, arena *arena,
                 text *problem);

/* Frees the draft. Adds the context "default" if it has none. */
profile *finish_profile(const profile_home *home, draft *draft, const char *name);
/* The layers' options, clues, states, roamers and observers. */
void apply_search(tuning *tuning, const tuning_layers *layers);

/* ---- Fields ---- */

/* Sets each to its default, with distances in the run's units. */
void reset_fields(const ie_field *fields, size_t count, double units_per_meter, void *owner);
/* A span's longest, as a field of its own. Any other field is returned as it is. */
ie_field max_end_of(const ie_field *field);

/* ---- Settings of the search ---- */

/* The keys of one kind of setting, in turn, and then NULL. */
const ie_field *field_of_kind(setting_kind kind, bool of_a_consideration, size_t index);
/* The clues, states, roamers or observers. The map's options have one owner, and no names. */
const names *owners_of(const tuning *tuning, setting_kind kind);
/* The next owner from *number on that the setting names, and that has its key. */
bool next_owner(const setting *setting, const tuning *tuning, size_t *number);
const roam_tuning *roam_numbered(const tuning *tuning, setting_kind kind, size_t number);
/* As the tuning holds it, so 0 for a speed that is not given. */
double value_of(const setting *setting, const tuning *tuning, size_t number);

bool reaches_profile(const setting *setting, const profile *profile);
double value_in_profile(const setting *setting, const profile *profile, const tag_table *tags);

/* ---- Writing ---- */

void put_field(json_writer *json, const char *key, const ie_field *field, const void *owner);
void put_considerations(json_writer *json, const char *key, const ie_query *query);

/* ---- Overrides ---- */

/* Notes whether one run has what an override names. `complaint` is empty if it does. */
void tally_note(override_tally *tally, const char *word, const char *complaint);

/* What a trace has shown so far, beyond what its tuning holds. */
typedef struct learner {
    ARRAY(struct learnt_agent) agents; /* numbered as roamer_names */
    ARRAY(struct roam_counts) states;
    const char *predictor; /* whose bump comes next */
} learner;

/* True if the tuning may have changed. */
bool learn(learner *learner, tuning *tuning, const note *note);
/* See tuner_keys_for(). The tuning is the learner's, or a copy of it. */
const roam_tuning *keys_for(const learner *learner, const tuning *tuning, const note *note);
void learner_free(learner *learner);

typedef struct override {
    const char *word;
    setting setting;
    double value;
    bool applied;
    text complaint; /* why it cannot be */
} override;

typedef struct declared {
    const profile *written;
    const profile *in_force; /* NULL until it is settled */
    bool used;
} declared;

typedef struct choice {
    const char *old, *new; /* with no `old`, for everyone */
} choice;

struct tuner {
    const overrides *overrides;
    text *problem;
    ARRAY(override) settings;
    ARRAY(const char *) choices; /* each -p that is not a tuning file */
    ARRAY(tuning_layers) files;  /* each that is */
    tuning from_files;           /* their profiles */
    bool changes_profiles, changes_search, uses_files;

    const tuning *written; /* a scenario's, or else `recorded` */
    tuning recorded, in_force;
    learner learner;
    names names;
    ARRAY(declared) declared; /* numbered as names */
    ARRAY(const profile *) news;
    bool unsettled, all_unsettled, search_unsettled;
};

choice choice_of(const tuner *tuner, const char *written);
bool settle_profiles(tuner *tuner);

#endif
