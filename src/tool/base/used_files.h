/*
 * Every file that the running command reads or writes, so that no output replaces an input or
 * another output, under whatever name. input_open() and output_open() keep the list. Thread-safe.
 */
#ifndef BASE_USED_FILES_H
#define BASE_USED_FILES_H

#include "tool/base/paths.h"

typedef enum file_use {
    USE_INPUT,
    USE_OUTPUT,
    USE_GOLDEN,          /* read, and perhaps written again */
    USE_STANDARD_OUTPUT, /* which an output may name, as /dev/stdout */
    USE_COUNT
} file_use;

/* Outside these two, nothing is listed and nothing refused. */
void used_files_start(void);
void used_files_end(void);

/*
 * Lists a use, or refuses one that clashes with an earlier one. The file need not exist, and "-" is
 * a standard stream. Once one use is refused, all are.
 */
bool use_file(const char *path, file_use use, text *problem);
/* Why a use was refused, or NULL. */
const char *file_clash(void);
/* Lets an output be read as well, for a command that can tell whether that loses anything. */
void release_output(const char *path);

/* Adds each input and golden file in order of first use, even if it was missing. */
void list_files_read(arena *arena, path_list *paths);

/* "-" is standard input. Pipes and devices are never the same, since nothing replaces them. */
bool same_file(const char *a, const char *b);

#endif
