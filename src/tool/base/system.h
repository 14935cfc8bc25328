/* All that differs between POSIX, Windows and WebAssembly. Failures leave errno set. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Makes the standard streams binary, and has an interrupt run `clean_up` before it kills. */
void system_start(void (*clean_up)(void));
/* From now on an interrupt is only noted, so that work can be saved. A second Ctrl-C kills. */
void defer_interrupts(void);
bool was_interrupted(void);
/* Dies of the interrupt that was noted, if there was one. */
void obey_interrupt(void);

bool is_terminal(FILE *stream);
double wall_seconds(void);
long process_id(void);

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_SPECIAL } path_kind;
path_kind kind_of_path(const char *path);
bool is_link(const char *path);
/* Absolute, with links followed and forward slashes; NULL if it does not exist. Free it. */
char *real_path(const char *path);

/* What every name of a file or a folder shares, hard links included. */
typedef struct file_id {
    uint64_t device, number;
} file_id;
bool id_of_path(const char *path, file_id *id);
/* False unless the stream is open on an ordinary file. */
bool id_of_stream(FILE *stream, file_id *id);

bool make_folder(const char *path);
/* Puts one file in another's place in one step, keeping that one's permissions. */
bool replace_file(const char *from, const char *to);
bool seek_to(FILE *file, uint64_t offset);
FILE *scratch_file(void);
/* Like fread, but returns as soon as a pipe has anything. -1 on failure. */
long read_available(FILE *file, char *bytes, size_t size);

/* Calls work(context, i) for each i below count, in order of starting, on up to `jobs` threads. */
void in_parallel(size_t count, size_t jobs, void (*work)(void *context, size_t index),
                 void *context);
size_t processor_count(void);

#endif
