/* A tuning as a header that compiles as C or C++, so that a game ships what was tuned. */
#ifndef EXPORT_C_HEADER_H
#define EXPORT_C_HEADER_H

#include "commands/export/export.h"

/* Names that the game knows by number. */
typedef struct numbering {
    const char **names, **constants; /* NULL where a number is free */
    size_t limit;
} numbering;

typedef struct header_writer {
    text *out;
    const char *prefix; /* of every identifier */
    const tuning *tuning;
    numbering tags;
    names taken;
    arena arena;
} header_writer;

/* The words' letters and digits, with a number after them if need be to make a new identifier. */
const char *identifier(header_writer *header, bool capitals, const char *start, const char *middle,
                       const char *end);
bool is_an_identifier(const char *text);
void put_c_string(text *out, const char *string);
spelled as_c_float(float value);
spelled as_c_double(double value);
/* Declares an array called `names`. */
void write_names(text *out, const char *indent, const char *const *names, size_t count);
/* An assignment to each member of a table, after `start`. */
void write_fields(text *out, const char *start, const ie_field *fields, size_t count,
                  const void *owner);

numbering numbering_below(header_writer *header, size_t limit);
/*
 * Gives each name that has no number yet the one that it spells, or else the first that is free
 * from `least` on. False if they do not fit.
 */
bool give_numbers(numbering *all, size_t least, const char *const *wanted, size_t count);
/* An enum of constants, and a function that gives the names. Each has its comment. */
void write_numbering(header_writer *header, numbering *all, const char *what, const char *of_enum,
                     const char *of_names);
/* Once they are written. */
const char *constant_of(const numbering *all, const char *name);

void write_c_profile(header_writer *header, const profile *profile);
void write_c_map(header_writer *header);

#endif
