/* The stage and the map, as the JSON objects that a report draws them from. */
#ifndef REPORT_SCENE_JSON_H
#define REPORT_SCENE_JSON_H

#include "commands/plot/plot.h"

/* Adds to a list, which has no brackets, whatever the note changes in the scene. */
void put_scenery(text *list, const glimpse *seen);

#endif
