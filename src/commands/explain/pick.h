/* Finds an agent's last pick by a time, and keeps what the map then held about its points. */
#ifndef EXPLAIN_PICK_H
#define EXPLAIN_PICK_H

#include "tool/reference/reference.h"

typedef struct told_point {
    map_point point; /* its name is NULL if there is none */
    ie_factors factors;
    bool is_a_bound; /* the game's own consideration was not recorded for it, and counts as 1 */
} told_point;

enum { STORY_LEADERS = 8 };

/* Start from {.until_ms, .agent, .asked}. It must not outlive the run. */
typedef struct pick_story {
    int64_t until_ms;  /* with INT64_MAX, a pick of the point asked about goes before later ones */
    const char *agent; /* a name or a glob; NULL for anyone */
    const char *asked; /* a point to tell of wherever it ranks; may be NULL */

    const map_note *pick; /* a `best`; NULL if none was found */
    const char *state, *strongest;
    int64_t visited_ms;
    told_point chosen, featured, leaders[STORY_LEADERS];
    size_t leader_count;
    names pickers; /* every agent that picked by then */
    map_state map;

    kept_best kept;
    pick_reading reading;
    bool takes_factors;
} pick_story;

/* Give it every record. False once the map's records are past the time. */
bool pick_story_add(pick_story *story, const record *record);
void pick_story_free(pick_story *story);

#endif
