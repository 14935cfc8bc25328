/* Changes values in a JSON file that people wrote, and leaves every other byte as it is. */
#ifndef JSON_EDIT_H
#define JSON_EDIT_H

#include "tool/base/input.h"
#include "tool/json/document.h"

/* One step down into an object. A path ends with {0}. */
typedef struct json_key {
    const char *text;
    bool is_name; /* chosen by the user, so it has one spelling, unlike a key of the format */
} json_key;

typedef struct json_editor {
    document document; /* with the changes so far */
    text_encoding encoding;
    bool has_mark;
} json_editor;

/*
 * Reads the file but does not parse it, since it may be empty. It may be one of the command's
 * inputs, as an edit loses nothing. Free the document whatever this returns.
 */
bool json_editor_open(json_editor *editor, const char *path, text *problem);
/* Replaces the file, in the encoding that it had. */
bool json_editor_save(json_editor *editor);

/* The value at the end of a path, or NULL. */
const cJSON *json_at(const cJSON *root, const json_key *path);
/*
 * Sets the value at a path of a parsed document to some JSON text. What is missing on the way is
 * added, laid out as its neighbours are. The document's earlier nodes are freed.
 */
bool json_set(document *document, const json_key *path, const char *value);

#endif
