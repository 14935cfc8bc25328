/* Who was watched, by how many, and when, as a table with a strip of time for each target. */
#ifndef VIEW_WATCHERS_H
#define VIEW_WATCHERS_H

#include "analysis/tally.h"

void print_watchers(text *out, const tally *tally);

#endif
