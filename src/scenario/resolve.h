/* The loader's second pass, from what was written to what it means. Each part reports mistakes. */
#ifndef SCENARIO_RESOLVE_H
#define SCENARIO_RESOLVE_H

#include "scenario/profiles.h"
#include "scenario/scenario.h"

profile_home home_of(scenario *scenario);

void resolve_profiles(scenario *scenario);
void resolve_actors(scenario *scenario);
void resolve_cast(scenario *scenario);
void resolve_observer(scenario *scenario, observer *observer);
void resolve_events(scenario *scenario);
void resolve_checks(scenario *scenario);

/* Turns a route, if there is one, into the position track. */
void resolve_route(scenario *scenario, const route *route, value *position);
void check_direction(scenario *scenario, const value *track);
bool check_box(scenario *scenario, const box *box);

/* The number of a name that is given and not null, else NOT_FOUND. An unknown one is reported. */
size_t look_up(scenario *scenario, const names *known, const char *what, value name);
/* Everyone, if no pattern is given. */
group observers_matching(scenario *scenario, value pattern);

#endif
