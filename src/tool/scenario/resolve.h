/* The loader's second pass, from what was written to what it means. Each part reports mistakes. */
#ifndef SCENARIO_RESOLVE_H
#define SCENARIO_RESOLVE_H

#include "tool/scenario/scenario.h"

profile_home home_of(scenario *scenario);

void resolve_profiles(scenario *scenario);
void resolve_actors(scenario *scenario);
void resolve_cast(scenario *scenario);
void resolve_observer(scenario *scenario, observer *observer);
void resolve_events(scenario *scenario);
void resolve_map(scenario *scenario);
void resolve_checks(scenario *scenario);

/* The parts of the map. */
bool classify_map_event(event *event); /* false for another kind of event */
void resolve_map_options(scenario *scenario);
void resolve_points(scenario *scenario);
void resolve_roamers(scenario *scenario);
void resolve_query(scenario *scenario, query_spec *spec);
void resolve_summons(scenario *scenario, summons *summons, const cJSON *node);
void resolve_map_expectation(scenario *scenario, const expectation *expected);
uint64_t map_tags_in(scenario *scenario, const value *list);
uint64_t point_id(scenario *scenario, value name); /* 0 if not given; an unknown one is reported */
void map_spec_free(map_spec *map);

/* Turns a route, if there is one, into the position track. */
void resolve_route(scenario *scenario, const route *route, value *position);
void check_direction(scenario *scenario, const value *track);
bool check_box(scenario *scenario, const box *box);

/* The number of a name that is given and not null, else NOT_FOUND. An unknown one is reported. */
size_t look_up(scenario *scenario, const names *known, const char *what, value name);
/* Reports a name or a glob that stands for none of them. */
void check_pattern(scenario *scenario, const names *known, const char *what, value pattern);
/* Everyone, if no pattern is given. */
group observers_matching(scenario *scenario, value pattern);

#endif
