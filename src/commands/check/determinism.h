/* Runs a scenario again in each way that must not matter. */
#ifndef CHECK_DETERMINISM_H
#define CHECK_DETERMINISM_H

#include "commands/diff/diff.h"

enum { WAY_COUNT = WAY_CROWD + 1 };

/* Such as "with the candidates shuffled". */
const char *way_words(way way);

/*
 * Compares each way with the traced run, which comes first in each mismatch. WAY_USUAL is that
 * same run a second time. False if a run failed.
 */
bool check_determinism(source *scenario, const overrides *overrides, names *pool,
                       field_difference found[WAY_COUNT], text *problem);

#endif
