/* Runs a scenario again in each way that must not matter. */
#ifndef CHECK_DETERMINISM_H
#define CHECK_DETERMINISM_H

#include "commands/diff/field_difference.h"
#include "tool/run/run.h"

enum { WAY_COUNT = WAY_CROWD + 1 };

/* Such as "with the candidates shuffled". */
const char *way_words(way way);

/*
 * Compares each way with the traced run, which comes first in each mismatch. WAY_USUAL is that
 * same run a second time. False if a run failed.
 */
bool check_determinism(source *scenario, const tuning *tuning, names *pool,
                       mismatch found[WAY_COUNT], text *problem);

#endif
