/* The settings in which two profiles differ. */
#ifndef OUTCOMES_PROFILE_DIFFERENCES_H
#define OUTCOMES_PROFILE_DIFFERENCES_H

#include "lib/common/fields.h"
#include "tool/base/numbers.h"
#include "tool/trace/profile.h"

typedef enum difference_kind {
    IN_FIELD,
    IN_AFFINITY,
    IN_FALLBACK,
    IN_REQUIRED,
    IN_EXCLUDED
} difference_kind;

typedef struct difference {
    difference_kind kind;
    const ie_field *field;
    unsigned tag;
} difference;

/* One context of each. Two runs number their tags differently, so B's are renumbered as A's. */
typedef struct differences {
    ie_profile profiles[2];
    ie_context contexts[2];
    const char *context_name;
    tag_table tags;
    difference items[IE_FIELD_COUNT + IE_MAX_TAGS + 3]; /* the fields first, in their order */
    size_t count;
} differences;

typedef struct profile_in_context {
    const profile *profile;
    size_t context;
    const tag_table *tags;
} profile_in_context;

void find_differences(differences *found, profile_in_context a, profile_in_context b);

/* Gives a profile and its one context B's value. */
void take_difference(const differences *all, const difference *taken, ie_profile *profile,
                     ie_context *context);

/* As --set names it. */
void put_difference_name(text *out, const differences *all, const difference *which);
void put_difference_value(text *out, const differences *all, const difference *which, int side);

/* As people write it: a duration in seconds. */
spelled as_field_value(const ie_field *field, double value);

#endif
