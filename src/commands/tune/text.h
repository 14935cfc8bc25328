/* What tuning found. */
#ifndef TUNE_TEXT_H
#define TUNE_TEXT_H

#include "commands/tune/solve.h"

void write_tuning_text(text *out, const tuned *result);
void write_tuning_json(text *out, const tuned *result);

/*
 * One profile file that stands for every profile that the knobs reach, as the lab's first rig last
 * had them. False if they differ, so that no one file could.
 */
bool write_tuned_profile(text *out, const lab *lab, text *problem);
/* A context as a profile file has it. */
void put_context(text *out, const ie_context *context, const tag_table *tags);

/* Changes only the tuned values of a profile file, and adds those that it lacks. */
bool edit_tuned_profile(document *file, const lab *lab);
/* Once that is saved: where its other fields are not those that the search had, as after --set. */
void warn_of_untuned_fields(const char *path, const lab *lab, text *problem);

#endif
