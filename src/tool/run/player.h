/* Plays the host for a scenario: says who steps when, and what each of them perceives. */
#ifndef RUN_PLAYER_H
#define RUN_PLAYER_H

#include "tool/run/run.h"

typedef struct player player;

player *player_open(const scenario *scenario, cadence cadence, catalog *catalog);
void player_close(player *player);

/*
 * The next note, or else the next step, with its observer, time, context name and origin, and the
 * name of its profile. NULL at the end.
 */
record *player_next(player *player, const char **profile_name);

/* Steps that record, once the caller has given it a profile and the context's index. */
void player_step(player *player, stepper *stepper);

#endif
