/* JSON as people write it: documents, the tables that say what they may hold, and writing. */
#ifndef JSON_H
#define JSON_H

#include "tool/base/base.h"

#include <cJSON.h>

/* ---- A document that people wrote, and messages that point into it ---- */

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

/* Parses `source`, and reports to `problem` under `name`. Free it whatever these return. */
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

/* ---- Changing values in a document, and no other byte ---- */

/* One step down into an object, or into a list by an index such as "2". A path ends with {0}. */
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

/* ---- Forms: tables of what JSON may hold, for both the loader and the JSON Schema ---- */

/* What is read for anything but an object, whose struct also begins with its node. */
typedef struct value {
    const cJSON *node; /* NULL if it was not given */
    union {
        const char *text; /* lives as long as the document */
        double number;
        int64_t ms;
        uint64_t id;
        bool flag;
        int word;
        ie_vector vector;
        struct {
            /* A track's are keyframes. In a dictionary, node->string is each one's name. */
            void *items;
            size_t count;
            int64_t loop_ms;
        };
    };
} value;

typedef enum ease { EASE_LINEAR, EASE_SMOOTH, EASE_HOLD } ease;

typedef struct keyframe {
    const cJSON *node;
    value at, value, ease;
} keyframe;

typedef enum form_kind {
    FORM_TEXT,
    FORM_NAME, /* text of 1 to 255 bytes */
    FORM_BOOL,
    FORM_NUMBER,
    FORM_ID,
    FORM_TIME,
    FORM_VECTOR,
    FORM_WORD,
    FORM_LIST,
    FORM_DICTIONARY,
    FORM_TRACK,
    FORM_OBJECT,
    FORM_EITHER /* the first option that fits, or whose `type` the object names */
} form_kind;

enum {
    FORM_ABOVE_LOW = 1, /* the low end is not allowed */
    FORM_FLOAT = 2,     /* must still be in range as a float; of vectors, a direction */
    FORM_WHOLE = 4,
    FORM_LENIENT = 8,   /* allow_invalid lifts the range */
    FORM_NULLABLE = 16, /* null is a value, not a way of leaving it out */
};

typedef struct form form;

typedef struct key {
    const char *name; /* with none, the keys of `form` are taken in as this object's own */
    const form *form; /* with none, the list of keys has ended */
    size_t offset;
    const char *help;
    bool required;
} key;

struct form {
    form_kind kind;
    unsigned flags;
    double low, high;           /* of a number, or of a time in milliseconds */
    const char *(*words)(int);  /* gives NULL after the last */
    const form *item;           /* of a list, a dictionary or a track */
    const form *const *options; /* ends in NULL */
    const key *keys;
    const struct ie_field *fields; /* keys before those, read into an array of values */
    size_t field_count;
    size_t size;                 /* of the struct that an object is read into */
    const char *type;            /* the word that this object has under "type" */
    bool (*fits)(const cJSON *); /* chooses among options, and among keys of one name */
};

static inline bool is_a_list(const cJSON *node)
{
    return cJSON_IsArray(node);
}

// clang-format off
/* A key is read into the member of its own name, or with _AS into another. */
#define KEY(owner, name, form, help) KEY_AS(#name, owner, name, form, help)
#define NEEDED(owner, name, form, help) NEEDED_AS(#name, owner, name, form, help)
#define KEY_AS(name, owner, member, form, help) \
    {name, &(form), offsetof(owner, member), help, false}
#define NEEDED_AS(name, owner, member, form, help) \
    {name, &(form), offsetof(owner, member), help, true}
/* All the keys of another object, whose struct is this member. */
#define KEYS_OF(object, owner, member) {.form = &(object), .offset = offsetof(owner, member)}

#define OBJECT(type, its_keys) {FORM_OBJECT, .keys = (its_keys), .size = sizeof(type)}
#define LIST_OF(form) {FORM_LIST, .item = &(form)}
#define TRACK_OF(form) {FORM_TRACK, .item = &(form)}
// clang-format on

extern const form a_text, a_name, a_name_or_null, a_name_list, a_bool, a_number, an_amount,
    a_positive_number, a_unit, a_count, a_byte, an_id, a_time, a_duration, a_positive_duration,
    a_vector;

typedef struct key_list {
    const form *of;
    key *items;
    size_t count, capacity;
} key_list;

/* One reading of a document, into an arena. */
typedef struct loading {
    document *document;
    arena *arena;
    bool allow_invalid;
    ARRAY(key_list) known;
} loading;

/* Reads the node into `out`, which starts zeroed, and reports every mistake that it finds. */
bool read_form(loading *loading, const form *form, const cJSON *node, void *out);
void loading_free(loading *loading);

/* All of an object's keys, with those that it takes in. */
key_list keys_of(loading *loading, const form *object);
/* Of the keys with its name, the first that it fits; or else the last, which will say why not. */
const key *key_for(key_list keys, const cJSON *child);
/* Such as "description", which any object may have. */
bool is_ignored_key(const form *object, const char *name);

static inline double number_or(value value, double otherwise)
{
    return value.node ? value.number : otherwise;
}

static inline int64_t ms_or(value value, int64_t otherwise)
{
    return value.node ? value.ms : otherwise;
}

/* A form as a JSON Schema (draft 7), in the clean spelling that editors should offer. */
void write_schema(text *out, const form *form, const char *title);

/* ---- Writing ---- */

/*
 * Writes JSON and sees to its commas, brackets and escapes. {.out = out} writes {"a":[1,2]}.
 * Every value takes a key, which is NULL in a list and for the outermost value.
 */
typedef struct json_writer {
    text *out;
    bool spaced;         /* {"a": [1, 2]} */
    int indent, outdent; /* a new line has `indent` spaces for each open bracket, less `outdent` */
    size_t width;        /* if not 0, an item that would pass this column begins a line */

    /* The writer's own. */
    int depth;
    uint64_t lists; /* a bit for each open bracket */
    size_t column;
    bool has_sibling, wants_line;
} json_writer;

void json_object(json_writer *json, const char *key);
void json_list(json_writer *json, const char *key);
void json_close(json_writer *json);
void json_close_below(json_writer *json); /* with the bracket on a new line */
/* Closes all that is open and ends the line. Another document may follow. */
void json_end(json_writer *json);
/* Has the next item, if one comes, begin a line: json_list(json_newline(json), "spans"). */
json_writer *json_newline(json_writer *json);

void json_string(json_writer *json, const char *key, const char *value); /* null for NULL */
void json_strings(json_writer *json, const char *key, const char *const *items, size_t count);
void json_words(json_writer *json, const char *key, text *words); /* frees the words */
void json_null(json_writer *json, const char *key);
void json_bool(json_writer *json, const char *key, bool value);
void json_int(json_writer *json, const char *key, int64_t value);
void json_int_or_null(json_writer *json, const char *key, bool known, int64_t value);
void json_count(json_writer *json, const char *key, uint64_t value);
void json_id(json_writer *json, const char *key, uint64_t value); /* in quotes, to keep 64 bits */
/* A number that is not finite is written as a string. */
void json_double(json_writer *json, const char *key, double value);
void json_float(json_writer *json, const char *key, float value);
/* A value that is JSON already, such as as_seconds(ms).text or what another writer wrote. */
void json_raw(json_writer *json, const char *key, const char *value);

/* ---- For readers of JSON lines ---- */

enum { DEEPEST_JSON = 64 };

/* Passes spaces and whole comments. */
const char *json_skip_comments(const char *text);

/* The length of a \u escape or a pair of them; 0 unless it is a character other than NUL. */
size_t json_unicode_escape(const char *at, uint32_t *code);

#endif
