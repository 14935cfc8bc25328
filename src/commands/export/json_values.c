#include "commands/export/export.h"

json_writer json_file(text *out)
{
    return (json_writer){.out = out, .spaced = true, .indent = 2, .width = 100};
}

void write_unbroken(json_writer *json, const char *key, json_writer *item)
{
    json_close(item);
    json_raw(json, key, text_string(item->out));
    text_free(item->out);
}

void write_time(json_writer *json, const char *key, int64_t ms)
{
    json_raw(json, key, as_seconds(ms).text);
}

void write_id(json_writer *json, const char *key, uint64_t id)
{
    (id >> 53 ? json_id : json_count)(json, key, id);
}

void write_vector(json_writer *json, const char *key, ie_vector vector, bool as_floats)
{
    const double parts[] = {vector.x, vector.y, vector.z};
    json_writer list = {.out = &(text){0}, .spaced = true};
    json_list(&list, NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (as_floats)
            json_float(&list, NULL, (float)parts[i]);
        else
            json_double(&list, NULL, parts[i]);
    }
    write_unbroken(json, key, &list);
}

void write_tag_names(json_writer *json, const char *key, uint64_t mask, const tag_table *tags)
{
    json_writer list = {.out = &(text){0}, .spaced = true};
    json_list(&list, NULL);
    for (unsigned bit = 0; bit < tags->count; bit++) {
        if (mask >> bit & 1)
            json_string(&list, NULL, tags->names[bit]);
    }
    write_unbroken(json, key, &list);
}
