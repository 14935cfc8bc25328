/* What tuning found. */
#ifndef VIEW_TUNE_H
#define VIEW_TUNE_H

#include "experiment/tune.h"

void write_tuning_text(text *out, const tuned *result);
void write_tuning_json(text *out, const tuned *result);

/*
 * One profile file that stands for every profile that the knobs reach, as the lab's first rig last
 * had them. False if they differ, so that no one file could.
 */
bool write_tuned_profile(text *out, const lab *lab, text *problem);

#endif
