/* A stretch of a run as a scenario file. */
#ifndef EXPORT_SCENARIO_TEXT_H
#define EXPORT_SCENARIO_TEXT_H

#include "commands/export/profiles.h"
#include "commands/export/scenario_model.h"
#include "tool/json/json.h"

/* Paths of profile files are written as they stand in the repertoire. */
void write_scenario(text *out, const char *name, const screenplay *play, const repertoire *list);

/* For its parts. */
void write_repertoire(json_layout *layout, const repertoire *list);
bool repertoire_names_contexts(const repertoire *list);
void put_tag_names(text *out, uint64_t mask, const tag_table *tags);

#endif
