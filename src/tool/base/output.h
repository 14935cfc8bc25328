/* Standard output, or a file that is replaced only when it is whole. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "tool/base/text.h"

typedef struct output {
    text text; /* write here */
    char *path, *partial;
} output;

/*
 * NULL or "-" is standard output. Refuses a file that has another use; see used_files.h. After
 * success, call output_commit() or output_abandon().
 */
bool output_open(output *out, const char *path, text *problem);
/* The same in two halves, so that a file that is written last can be refused before any work. */
bool list_output(const char *path, text *problem);
bool output_open_listed(output *out, const char *path, text *problem);
bool output_commit(output *out, text *problem);
/* Leaves a file as it was. */
void output_abandon(output *out);

bool write_file(const char *path, const char *bytes, size_t size, text *problem);

/* For a process that is about to die. Safe in a signal handler. */
void remove_partial_files(void);

#endif
