/* "Why that locker?": one pick on the map, in words or as JSON. */
#ifndef VIEW_PICK_EXPLANATION_H
#define VIEW_PICK_EXPLANATION_H

#include "analysis/pick_story.h"

/* Whole lines. */
void explain_pick(text *out, const pick_story *story);
/* One object, and its line break. */
void put_pick_json(text *out, const pick_story *story);

#endif
