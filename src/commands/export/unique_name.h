/* Names for a scenario, where unlike in a recording no two may be the same. */
#ifndef EXPORT_UNIQUE_NAME_H
#define EXPORT_UNIQUE_NAME_H

#include "tool/base/base.h"

/* Adds a name that a scenario accepts and the set lacks: the wanted one, or else "wanted (2)". */
const char *add_unique_name(names *taken, const char *wanted);
/* The same, but one that is taken, empty or NULL becomes "name #id". */
const char *add_name_or_id(names *taken, const char *name, uint64_t id);

#endif
