/* The one table of profile fields. Defaults, validation, files, options and tools all read it. */
#ifndef IE_COMMON_FIELDS_H
#define IE_COMMON_FIELDS_H

#include <interest/kernel.h>

enum {
    IE_FIELD_DURATION = 1,  /* an int64 of milliseconds; every other field is a float */
    IE_FIELD_DISTANCE = 2,  /* in the host's length unit */
    IE_FIELD_POSITIVE = 4,  /* above 0; every other field may also be 0 */
    IE_FIELD_UNIT = 8,      /* at most 1 */
    IE_FIELD_POLICY = 16,   /* changes no score */
    IE_FIELD_OPTIONAL = 32, /* traces leave it out at its default */
};

typedef struct ie_field {
    const char *name; /* in scenarios and options */
    const char *key;  /* the member of ie_profile, and the key in traces */
    size_t offset;
    unsigned flags;
    double initial;
    const char *problem; /* what a value out of range is told */
    const char *help;
} ie_field;

enum { IE_FIELD_COUNT = 17 };
extern const ie_field ie_fields[IE_FIELD_COUNT];

/* Durations are in milliseconds. Setting one needs a whole value that fits an int64. */
double ie_field_get(const ie_field *field, const ie_profile *profile);
void ie_field_set(const ie_field *field, ie_profile *profile, double value);

bool ie_field_allows(const ie_field *field, double value);

#endif
