/* Profiles as a header that compiles as C or C++, so that a game ships what was tuned. */
#ifndef EXPORT_C_SOURCE_H
#define EXPORT_C_SOURCE_H

#include "tool/trace/trace.h"

typedef struct c_source {
    const char *prefix; /* of every name; an identifier */
    const profile *const *profiles;
    size_t count;
    const tag_table *tags;
    const char *bits[IE_MAX_TAGS]; /* the tags that must have a certain bit */
} c_source;

bool is_an_identifier(const char *text);

/* False if the tags do not fit in the bits. */
bool write_c_source(text *out, const c_source *source, text *problem);

#endif
