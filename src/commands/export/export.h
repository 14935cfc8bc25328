/* What the files of `export` share. */
#ifndef EXPORT_H
#define EXPORT_H

#include "tool/options/options.h"

/* The forms that it writes. Each returns an exit status. */
int export_scenario(invocation *call, source *source, const window *window);
int export_perfetto(invocation *call, source *source, const window *window);
/* With no source, the operand is a profile file. */
int export_c(invocation *call, source *source, const window *window);

/* ---- JSON for people to edit ---- */

json_writer json_file(text *out);
/* Closes and frees what a second writer wrote, and adds it as an item that no line break splits. */
void write_unbroken(json_writer *json, const char *key, json_writer *item);
void write_time(json_writer *json, const char *key, int64_t ms);
void write_vector(json_writer *json, const char *key, ie_vector vector, bool as_floats);
void write_tag_names(json_writer *json, const char *key, uint64_t mask, const tag_table *tags);

/* ---- Profiles as a header that compiles as C or C++ ---- */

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
