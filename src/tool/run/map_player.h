/* Plays the host for a scenario's map: its events and its roamers, each at its own time. */
#ifndef RUN_MAP_PLAYER_H
#define RUN_MAP_PLAYER_H

#include "tool/run/roaming.h"

/* All zeroes is a scenario with no map. */
typedef struct map_player {
    recorded_map map;
    ARRAY(roaming) roamers;
    /* A tree of due times: node i has the sooner of 2i and 2i + 1, and the roamers are leaves. */
    int64_t *soonest_ms;
    size_t first_leaf;
    size_t events_done;
    ie_ranking ranking;
    ie_factors leaders[5];
} map_player;

void map_player_open(map_player *player, const scenario *scenario, ie_recorder *notes,
                     bool with_factors);
void map_player_free(map_player *player);

/* Plays the next moment at which anything happens. False if there is none by that time. */
bool map_player_advance(map_player *player, int64_t until_ms);

/* Give it each step once it is made, for the observer that lets a lost target go. */
void map_player_after_step(map_player *player, const observer *observer, const step *step);

#endif
