/* The world of a scenario at one time: where everyone is, and what has happened so far. */
#ifndef RUN_SCENE_H
#define RUN_SCENE_H

#include "tool/run/roaming.h"

typedef struct observer_state {
    walker walker;
    bool reset_is_due;
    /* Its latest event from each candidate that sent one to it alone, by candidate. */
    ARRAY(const event *const *) own_events;
} observer_state;

typedef struct scene {
    const scenario *scenario;
    int64_t now_ms;
    /* The candidates that are present, as every observer gets them, and where each comes from. */
    ie_candidate *candidates;
    const candidate **sources;
    size_t count;
    size_t *places; /* where each of the scenario's is in those lists, or NOT_FOUND */
    observer_state *observers;
    const event *const **latest_events; /* by name; places in the timeline, so that they compare */
    size_t events_done;
    const roaming *roamers; /* in the scenario's order, and played up to now */
} scene;

void scene_open(scene *scene, const scenario *scenario);
/* Time never goes back. */
void scene_advance(scene *scene, int64_t now_ms);
void scene_free(scene *scene);

/* The observer's position and forward. */
ie_observer scene_observer(scene *scene, size_t index);
/* Gives the candidate the observer's own event, if that is later than everyone's. */
void scene_apply_own_event(const scene *scene, size_t observer, size_t place,
                           ie_candidate *candidate);

#endif
