/* Runs with a map and nobody who watches, where a command can only be about the map. */
#ifndef REPLAY_MAP_ONLY_H
#define REPLAY_MAP_ONLY_H

#include "replay/source.h"

/* Reads a trace as far as its first step. False for one in a pipe, which cannot be read twice. */
bool has_only_a_map(source *source);

#endif
