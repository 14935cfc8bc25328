/* Users' text, made to stay text in each format that the command writes. */
#ifndef BASE_ESCAPE_H
#define BASE_ESCAPE_H

#include "tool/base/text.h"

/* A JSON string with its quotes; null for NULL. */
void put_json(text *out, const char *string);
/* A JSON number, or a string if it is not finite. */
void put_json_number(text *out, double number);
/* For XML, SVG and HTML: the contents of an element, or of a quoted attribute. */
void put_xml(text *out, const char *string);
/* One CSV cell. Text that a spreadsheet would run as a formula gets a ' in front. */
void put_csv(text *out, const char *string);
/* Inline Markdown, fit for a table cell. */
void put_markdown(text *out, const char *string);
/* One word of a POSIX shell command. */
void put_shell(text *out, const char *string);

#endif
