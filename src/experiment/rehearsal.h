/* Replays an exported scenario, to see whether it decides as its excerpt did. */
#ifndef EXPERIMENT_REHEARSAL_H
#define EXPERIMENT_REHEARSAL_H

#include "analysis/excerpt.h"

/* `path` is where the text will be saved. False, saying where they part, unless all are the same.
 */
bool rehearse(const excerpt *excerpt, const text *scenario, const char *path, text *problem);

#endif
