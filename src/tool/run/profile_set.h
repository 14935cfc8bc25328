/* Profiles without a run: a scenario's or those of files, as -p and --set leave them. */
#ifndef RUN_PROFILE_SET_H
#define RUN_PROFILE_SET_H

#include "tool/run/overrides.h"

/* Start from {0}, and do not move it. */
typedef struct profile_set {
    catalog catalog;
    names names; /* that they may be asked for by */
    ARRAY(const profile *) in_force;
    tuning tuning;
    tuner *tuner;
} profile_set;

/*
 * With no scenario, each of the tuning's profiles is a file, and with none of those there is one
 * called "default". Free the set whatever this returns.
 */
bool profile_set_open(profile_set *set, const scenario *scenario, tuning tuning, text *problem);
/* NULL if there is none of that name. */
const profile *profile_set_find(const profile_set *set, const char *name);
void profile_set_free(profile_set *set);

#endif
