/*
 * The profiles and contexts that an excerpt uses, as a scenario would have them: there, a name has
 * one meaning throughout, and every profile has all the contexts.
 */
#ifndef EXPORT_PROFILES_H
#define EXPORT_PROFILES_H

#include "commands/export/keyframes.h"
#include "commands/export/slice.h"

typedef struct listed_profile {
    const char *name, *recorded_name;
    ie_profile fields;
    size_t base;      /* the one that it extends, or NOT_FOUND */
    const char *path; /* of the file that it stands for, or NULL */
    draft file;
} listed_profile;

typedef struct listed_context {
    const char *name, *recorded_name;
    const ie_context *context;
    bool from_a_file;
} listed_context;

/* Tracks of places in the lists. */
typedef struct choices {
    samples profile, context;
} choices;

/* Start from {.tags}, with the run's. */
typedef struct repertoire {
    tag_table tags;
    ie_profile defaults; /* in the excerpt's units */
    ARRAY(listed_profile) profiles;
    ARRAY(listed_context) contexts;
    ARRAY(choices) stints;
    names profile_names, context_names;
    arena arena;
} repertoire;

/* Has the profiles that were tuned by this file refer to it. Call it before repertoire_gather(). */
bool repertoire_add_file(repertoire *list, const excerpt *excerpt, const char *path, text *problem);
void repertoire_gather(repertoire *list, const excerpt *excerpt);
void repertoire_free(repertoire *list);

#endif
