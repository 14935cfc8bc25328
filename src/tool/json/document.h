/* A JSON document that people wrote, and messages that point into it. */
#ifndef JSON_DOCUMENT_H
#define JSON_DOCUMENT_H

#include "tool/base/suggest.h"

#include <cJSON.h>

typedef struct document {
    const char *name;
    size_t first_line; /* less one; for a document that is one line of a stream */
    text source, clean;
    cJSON *root;
    text *problem;
    size_t mistakes;
} document;

/* Has cJSON use the command's allocator. Call it before any thread starts. */
void json_start(void);

/* Start from {.name, .source, .problem}. Free it whatever this returns. */
bool document_parse(document *document);
bool document_load(document *document, const char *path, text *problem);
void document_free(document *document);

/* Reports `file:line:column: path: message`, with the line and a caret. Returns false. */
PRINTF_LIKE(3) bool mistake(document *document, const cJSON *node, const char *format, ...);
/* The same for a name that nothing goes by. `what` is "key", or such as "candidate". */
bool unknown(document *document, const cJSON *node, const char *what, const guess *guess);
/* Reports `found <the node's text>, expected <...>`. */
PRINTF_LIKE(3) bool unexpected(document *document, const cJSON *node, const char *format, ...);
/* Adds the same to `out` as a warning, which counts as no mistake. */
void warn_at(document *document, const cJSON *node, const char *message, text *out);

/* Once this is true, further mistakes are not reported, so stop looking. */
bool has_too_many_mistakes(const document *document);

size_t line_of(const document *document, const cJSON *node);
/* The node as it was written; not terminated. */
const char *source_of(const document *document, const cJSON *node, size_t *length);

/* {} or []. Lua has one kind of table, so its encoders write either for both. */
bool is_empty_table(const cJSON *node);

/* A member that is not null, under any spelling of its key. */
const cJSON *member(const cJSON *object, const char *key);

#endif
