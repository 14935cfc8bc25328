/* Names the cause of each step at which two sides select differently. */
#ifndef DIFF_ATTRIBUTE_H
#define DIFF_ATTRIBUTE_H

#include "commands/diff/first_difference.h"

/* Start from {0}, with the first three set. */
typedef struct blame {
    comparison *found;
    const tag_table *tags[SIDES];
    desync *desync; /* NULL for two tunings of one run */
    ARRAY(struct history) observers;
    ARRAY(struct blamed_settings) causes; /* numbered as cause_names */
    names cause_names;
    text words;
} blame;

/*
 * Give it every pair in order, with NULL for the step of a side that has only its changes. It
 * reads the targets, and sets the cause. Only pairs that are `shown` add to the list of settings.
 */
void blame_step(blame *blame, size_t observer, const step *const pair[SIDES], bool shown,
                compared_step *compared);
void blame_free(blame *blame);

#endif
