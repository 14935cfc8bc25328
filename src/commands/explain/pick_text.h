/* "Why that locker?": one pick on the map, in words or as JSON. */
#ifndef EXPLAIN_PICK_TEXT_H
#define EXPLAIN_PICK_TEXT_H

#include "commands/explain/pick.h"

/* Whole lines. */
void explain_pick(text *out, const pick_story *story);
/* One object, and its line break. */
void put_pick_json(text *out, const pick_story *story);

#endif
