/* The stage and the map, as the JSON objects that a report draws them from. */
#ifndef VIEW_SCENERY_H
#define VIEW_SCENERY_H

#include "experiment/gallery.h"

/* Adds to a list, which has no brackets, whatever the note changes in the scene. */
void put_scenery(text *list, const glimpse *seen);

#endif
