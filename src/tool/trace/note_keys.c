/* Each kind of value that a note may have: how it is read, and how it is written. */
#include "tool/trace/private.h"

#include <stdlib.h>

static ie_writer *put_key(note_keys *keys, const char *key)
{
    ie_put_short(keys->writer, keys->is_first ? "\"" : ",\"");
    ie_put_short(keys->writer, key);
    ie_put_short(keys->writer, "\":");
    keys->is_first = false;
    return keys->writer;
}

bool key_given(note_keys *keys, const char *key, bool wanted)
{
    return keys->line ? optional(keys->line, key) != NULL : wanted;
}

void key_text(note_keys *keys, const char *key, const char **value, size_t most_bytes)
{
    if (keys->line)
        *value = field_text(keys->line, required(keys->line, key));
    else
        ie_put_string(put_key(keys, key), *value, most_bytes);
}

void key_name(note_keys *keys, const char *key, const char **value)
{
    key_text(keys, key, value, IE_MAX_NAME);
}

void key_number(note_keys *keys, const char *key, double *value)
{
    if (keys->line)
        *value = field_number(keys->line, required(keys->line, key));
    else
        ie_put_double(put_key(keys, key), *value);
}

void key_integer(note_keys *keys, const char *key, int64_t *value)
{
    if (keys->line)
        *value = field_integer(keys->line, required(keys->line, key));
    else
        ie_put_signed(put_key(keys, key), *value);
}

void key_id(note_keys *keys, const char *key, uint64_t *value)
{
    if (keys->line)
        *value = field_id(keys->line, required(keys->line, key));
    else
        ie_put_id(put_key(keys, key), *value);
}

void key_count(note_keys *keys, const char *key, uint64_t *value)
{
    if (keys->line)
        key_id(keys, key, value);
    else
        ie_put_signed(put_key(keys, key), (int64_t)*value);
}

void key_vector(note_keys *keys, const char *key, ie_vector *value)
{
    if (keys->line)
        *value = field_vector(keys->line, required(keys->line, key));
    else
        ie_put_vector(put_key(keys, key), *value);
}

void key_tags(note_keys *keys, const char *key, uint64_t *value)
{
    if (keys->line) {
        *value = field_tags(keys->line, required(keys->line, key), keys->room->tags);
        return;
    }
    ie_named_map map = {0};
    if (keys->tags)
        map.tags = (ie_names){.list = keys->tags->names, .count = keys->tags->count};
    ie_put_map_tags(put_key(keys, key), &map, *value);
}

int key_word(note_keys *keys, const char *key, int value, const char *(*words)(int))
{
    if (keys->line)
        return field_word(keys->line, required(keys->line, key), words);
    ie_put_string(put_key(keys, key), words(value), IE_MAX_NAME);
    return value;
}

void key_flag(note_keys *keys, const char *key, bool *value)
{
    if (keys->line)
        *value = field_bool(keys->line, optional(keys->line, key));
    else if (*value)
        ie_put_short(put_key(keys, key), "true");
}

/* Goes through a list that is being read or written. Start from {.key, .most}. */
typedef struct list_cursor {
    const char *key;
    size_t most;
    bool is_object; /* which is written even when empty */
    size_t taken;
    const field *list;
    field item;
} list_cursor;

static bool read_next(json_line *line, list_cursor *at, size_t *count)
{
    if (!at->taken)
        at->list = optional(line, at->key);
    bool more = field_next(line, at->list, &at->item);
    if (more && at->taken == at->most)
        field_fault(line, at->list, "a shorter list");
    more = more && at->taken < at->most;
    *count = at->taken + more;
    return more;
}

static bool write_next(note_keys *keys, const list_cursor *at, size_t count)
{
    if (!count && !at->is_object)
        return false;
    if (!at->taken)
        ie_put_short(put_key(keys, at->key), at->is_object ? "{" : "[");
    if (at->taken == count)
        ie_put_short(keys->writer, at->is_object ? "}" : "]");
    else if (at->taken)
        ie_put_short(keys->writer, ",");
    return at->taken < count;
}

static bool next_item(note_keys *keys, list_cursor *at, size_t *count)
{
    return keys->line ? read_next(keys->line, at, count) : write_next(keys, at, *count);
}

void key_names(note_keys *keys, const char *key, const char *const **names, size_t *count)
{
    ARRAY(const char *) read = {0};
    for (list_cursor at = {key, .most = SIZE_MAX}; next_item(keys, &at, count); at.taken++) {
        if (keys->line)
            APPEND(read) = field_text(keys->line, &at.item);
        else
            ie_put_string(keys->writer, (*names)[at.taken], IE_MAX_NAME);
    }
    if (read.count)
        *names = arena_copy(&keys->room->lists, read.items, read.count, sizeof *read.items);
    free(read.items);
}

void key_name_list(note_keys *keys, const char *key, name_list *list)
{
    if (keys->line)
        required(keys->line, key);
    else if (!list->count)
        ie_put_short(put_key(keys, key), "[]");
    key_names(keys, key, &list->items, &list->count);
}

void key_numbers(note_keys *keys, const char *key, double *numbers, size_t *count, size_t most)
{
    for (list_cursor at = {key, .most = most}; next_item(keys, &at, count); at.taken++) {
        if (keys->line)
            numbers[at.taken] = field_number(keys->line, &at.item);
        else
            ie_put_double(keys->writer, numbers[at.taken]);
    }
}

static void read_object(note_keys *keys, const field *written, const object_list *list, void *item)
{
    json_line *line = keys->line, object = {.pool = line->pool};
    if (!json_line_split(&object, written->value, written->length))
        field_fault(line, written, "an object");
    if (list->is_named)
        *(const char **)item = field_key_text(line, written);
    list->list_keys(&(note_keys){&object, .room = keys->room}, item);
    if (!line->fault[0])
        memcpy(line->fault, object.fault, sizeof line->fault);
    json_line_free(&object);
}

static void write_object(ie_writer *writer, const object_list *list, void *item)
{
    if (list->is_named)
        ie_put_string(writer, *(const char **)item, IE_MAX_NAME);
    ie_put_short(writer, list->is_named ? ":{" : "{");
    list->list_keys(&(note_keys){.writer = writer, .is_first = true}, item);
    ie_put_short(writer, "}");
}

void key_objects(note_keys *keys, const char *key, const object_list *list, void *items,
                 size_t *count)
{
    for (list_cursor at = {key, list->most, .is_object = list->is_named};
         next_item(keys, &at, count); at.taken++) {
        void *item = (char *)items + at.taken * list->item_size;
        if (keys->line)
            read_object(keys, &at.item, list, item);
        else
            write_object(keys->writer, list, item);
    }
}
