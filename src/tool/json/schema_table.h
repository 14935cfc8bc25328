/* Tables that say what JSON may hold. One reader and the JSON Schema both work from them. */
#ifndef JSON_SCHEMA_TABLE_H
#define JSON_SCHEMA_TABLE_H

#include "tool/base/memory.h"
#include "tool/json/document.h"

#include <interest/base.h>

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
    FORM_FIELDS = 32,   /* an object whose keys are the profile's fields, read into an array */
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
    size_t size;                 /* of the struct that an object is read into */
    const char *type;            /* the word that this object has under "type" */
    bool (*fits)(const cJSON *); /* chooses among options, and among keys of one name */
};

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

/* Start from {.document, .arena}. */
typedef struct loading {
    document *document;
    arena *arena;
    bool allow_invalid;
    ARRAY(key_list) known;
} loading;

/* Reads the node into `out`, which starts zeroed, and reports every mistake that it finds. */
bool read_form(loading *loading, const form *form, const cJSON *node, void *out);
bool read_scalar(loading *loading, const form *form, const cJSON *node, value *out);
bool is_a_name(const char *text);
void loading_free(loading *loading);

/* All of an object's keys, with those that it takes in. */
key_list keys_of(loading *loading, const form *object);
/* Of the keys with its name, the first that it fits; or else the last, which will say why not. */
const key *key_for(key_list keys, const cJSON *child);
/* Such as "description", which any object may have. */
bool is_ignored_key(const form *object, const char *name);

/* The forms of a track's parts, which depend on what it is a track of. */
typedef struct track_forms {
    key keyframe_keys[4], loop_keys[3];
    form keyframe, keyframes, loop;
} track_forms;
void make_track_forms(const form *track, track_forms *forms);

static inline double number_or(value value, double otherwise)
{
    return value.node ? value.number : otherwise;
}

static inline int64_t ms_or(value value, int64_t otherwise)
{
    return value.node ? value.ms : otherwise;
}

#endif
