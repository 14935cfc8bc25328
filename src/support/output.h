/* Standard output, or a file that is replaced only when it is whole. */
#ifndef SUPPORT_OUTPUT_H
#define SUPPORT_OUTPUT_H

#include "support/text.h"

typedef struct output {
    text text; /* write here */
    char *path, *partial;
} output;

/* NULL or "-" is standard output. After success, call output_commit() or output_abandon(). */
bool output_open(output *out, const char *path, text *problem);
bool output_commit(output *out, text *problem);
/* Leaves a file as it was. */
void output_abandon(output *out);

bool write_file(const char *path, const char *bytes, size_t size, text *problem);

/* For a process that is about to die. Safe in a signal handler. */
void remove_partial_files(void);

#endif
