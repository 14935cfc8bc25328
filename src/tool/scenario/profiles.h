/* Profiles and contexts, in a scenario or in files of their own. */
#ifndef SCENARIO_PROFILES_H
#define SCENARIO_PROFILES_H

#include "tool/json/schema_table.h"
#include "tool/trace/profile.h"

extern const form a_version, contexts_by_name, profiles_by_name, a_profile_file;

/* Where a profile's names and tags go, and the unit of its default distances. */
typedef struct profile_home {
    arena *arena;
    tag_table *tags;
    double units_per_meter;
} profile_home;

draft default_draft(const profile_home *home);

/* Sets what the file and those that it extends give; its contexts replace those of their names. */
bool apply_profile_file(const profile_home *home, const char *path, draft *draft, text *problem);

/* Adds the context "default" if there is none. */
profile *finish_profile(const profile_home *home, draft *draft, const char *name);

/* Loads a profile file that stands alone, and reports it if it is not valid. */
const profile *load_profile_file(const profile_home *home, const char *path, text *problem);

/* The mask for a list of names. */
uint64_t tags_in(const profile_home *home, document *document, const value *list);

/* True if it has a key that tunes something, or else no key that is unknown. */
bool could_be_a_profile_file(const cJSON *root);

/* Refuses a later version by name, before its new keys are taken for mistakes. */
bool check_version(document *document);

#endif
