/* A form as a JSON Schema (draft 7), in the clean spelling that editors should offer. */
#ifndef JSON_JSON_SCHEMA_H
#define JSON_JSON_SCHEMA_H

#include "tool/json/schema_table.h"

void write_schema(text *out, const form *form, const char *title);

#endif
