/* Who was watched, by how many, and when, as a table with a strip of time for each target. */
#ifndef REPLAY_WATCHERS_H
#define REPLAY_WATCHERS_H

#include "tool/outcomes/outcomes.h"

void print_watchers(text *out, const summary *summary);

#endif
