/* What `diff` found on the map, for people and for scripts. */
#ifndef DIFF_PICK_DIFFERENCES_H
#define DIFF_PICK_DIFFERENCES_H

#include "commands/diff/pick_comparison.h"

/* Whole lines; nothing if neither side has a pick. */
void show_pick_differences(text *out, const pick_comparison *found, bool all);

/* More members of a JSON object, each after a comma; none if no pick was compared. */
void put_pick_differences_json(text *out, const pick_comparison *found);

#endif
