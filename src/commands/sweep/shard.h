/* One share of a sweep as a file of JSON lines, and joining such files. See interest-sweep(1). */
#ifndef SWEEP_SHARD_H
#define SWEEP_SHARD_H

#include "commands/sweep/sweep.h"

enum { SHARD_VERSION = 1 };

typedef struct shard_label {
    uint64_t place, count;        /* from 0 */
    const char *format, *measure; /* what the merged output is to be */
} shard_label;

/* The first row of a shard; with `place` at `count`, the end of the last. */
uint64_t shard_start(uint64_t rows, uint64_t place, uint64_t count);

uint64_t shard_checksum(uint64_t so_far, const char *line);

/* `checksum` starts at 0. A shard without its end was cut short, and cannot be merged. */
void shard_begin(text *out, shard_label label, const sweep_facts *facts, uint64_t *checksum);
void shard_spell(row *row);
void shard_add(text *out, row *row, uint64_t *checksum);
void shard_end(text *out, uint64_t checksum);

/* Start from {.problem = ...}. */
typedef struct merger {
    text *problem;
    shard_label label;
    sweep_facts facts;

    ARRAY(struct shard_file) files;
    const char *sweep_line;
    names pool;
    arena arena;
} merger;

/* Reads every file through, and refuses them unless they are just the shards of one sweep. */
bool merger_open(merger *merger, word_list paths);
/* Gives every row in order. False if a file has changed since. */
bool merger_play(merger *merger, void (*take_row)(void *context, row *row), void *context);
void merger_free(merger *merger);

#endif
