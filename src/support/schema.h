/* A form as a JSON Schema (draft 7). It describes the clean spelling, which editors should offer.
 */
#ifndef SUPPORT_SCHEMA_H
#define SUPPORT_SCHEMA_H

#include "support/form.h"

void write_schema(text *out, const form *form, const char *title);

#endif
