/* The scenarios that `check` is given, and which golden files belong to them. */
#ifndef CHECK_SUITE_H
#define CHECK_SUITE_H

#include "tool/run/run.h"

typedef struct suite_entry {
    const char *path;
    const char *stem;    /* of its golden files, below the golden folder */
    const char *operand; /* what to give `check` to reach it under that stem */
    const char *rival;   /* an earlier scenario with the same stem */
} suite_entry;

/* Start from {.golden_folder = ...}. */
typedef struct suite {
    const char *golden_folder;
    bool folder_was_given;
    ARRAY(suite_entry) entries;
    bool is_whole; /* every scenario that the golden folder serves is here */
    names stems;   /* in lower case, since many disks ignore it */
    ARRAY(size_t) stem_owners;
    arena arena;
} suite;

/* With no operands, the folder "scenarios". */
bool suite_find(suite *suite, word_list operands, text *problem);
void suite_free(suite *suite);

/* STEM.jsonl or STEM.PROFILE.jsonl. No name can lead out of the golden folder. */
const char *golden_path(const suite *suite, const suite_entry *entry, const char *profile,
                        arena *arena);
/* Another scenario that could claim that same file, or NULL. */
const char *golden_rival(const suite *suite, const suite_entry *entry, const char *profile,
                         arena *arena);

/*
 * Adds each trace in the golden folder that is not `claimed`. A claim that ends in a dot stands for
 * all the files of a scenario that did not load.
 */
bool find_orphans(suite *suite, const names *claimed, path_list *orphans, text *problem);

#endif
