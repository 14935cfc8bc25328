/* One number of a profile, by the name that options give it. */
#ifndef SCENARIO_SETTING_H
#define SCENARIO_SETTING_H

#include "lib/common/fields.h"
#include "tool/trace/profile.h"

/* [PROFILE.] then FIELD, contexts.NAME.fallback_affinity or contexts.NAME.affinity.TAG */
typedef struct setting {
    const char *profile;   /* NULL for every profile */
    const ie_field *field; /* NULL for a context's setting */
    const char *context;
    const char *tag; /* NULL for the fallback */
} setting;

bool setting_parse(const char *name, arena *arena, setting *parsed, text *problem);

/* Values are doubles, and a duration's is whole milliseconds. Refuses one out of range. */
bool setting_parse_value(const setting *setting, const char *written, double *value, text *problem);

/* False if the draft has no such context, or there is no room for the tag. */
bool setting_apply(const setting *setting, double value, draft *draft, tag_table *tags);

#endif
