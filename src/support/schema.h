/* A form as a JSON Schema (draft 7), in the clean spelling that editors should offer. */
#ifndef SUPPORT_SCHEMA_H
#define SUPPORT_SCHEMA_H

#include "support/form.h"

void write_schema(text *out, const form *form, const char *title);

#endif
