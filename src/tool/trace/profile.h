/* Profiles, contexts and tags, with the names that people know them by. */
#ifndef TRACE_PROFILE_H
#define TRACE_PROFILE_H

#include "tool/base/string_table.h"

#include <interest/recorder.h>

/* A tag's bit is its place here. The names must outlive the table. */
typedef struct tag_table {
    const char *names[IE_MAX_TAGS];
    unsigned count;
} tag_table;

/* Adds the tag if it is new. False if it would be the 65th. */
bool tag_bit(tag_table *tags, const char *name, unsigned *bit);

typedef struct profile {
    const char *name;
    ie_prepared prepared; /* the fields and contexts are in prepared.profile */
    const char *const *context_names;
} profile;

size_t profile_find_context(const profile *profile, const char *name);
/* The only context, or the one called "default", or NOT_FOUND. */
size_t profile_default_context(const profile *profile);
/* Whether they have the same fields and contexts, whatever they are called. */
bool profiles_agree(const profile *a, const profile *b);

/* A profile being put together. */
typedef struct draft {
    ie_profile fields;
    ARRAY(ie_context) contexts;
    ARRAY(const char *) context_names;
} draft;

draft draft_from(const profile *profile);
/* The context of that name, added with the defaults if there is none. */
ie_context *draft_context(draft *draft, const char *name);
/* Prepares it, valid or not, and frees the draft. The names must live as long as the arena. */
profile *draft_finish(draft *draft, const char *name, arena *arena);
void draft_free(draft *draft);

/* Why a profile is not valid, with the values at fault. */
void explain_invalid_profile(const profile *profile, text *out);

#endif
