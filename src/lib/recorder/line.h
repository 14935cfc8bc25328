/* Writing flat JSON lines into a small buffer that drains to a sink. */
#ifndef IE_RECORDER_LINE_H
#define IE_RECORDER_LINE_H

#include "lib/common/decimal.h"

#include <interest/recorder.h>

#include <string.h>

enum { IE_LINE_BUFFER = 4096 };

typedef struct ie_writer {
    ie_sink *sink; /* with none, writing past the buffer fails */
    void *user;
    const char *const *tag_names;
    size_t tag_count;
    size_t used;
    bool failed;
    char buffer[IE_LINE_BUFFER];
} ie_writer;

void ie_writer_flush(ie_writer *writer);

/* Where the next `size` bytes go, which must be few. Say how many were used with ie_wrote(). */
static inline char *ie_room(ie_writer *writer, size_t size)
{
    if (writer->used + size > IE_LINE_BUFFER)
        ie_writer_flush(writer);
    return writer->buffer + writer->used;
}

static inline void ie_wrote(ie_writer *writer, const char *end)
{
    writer->used = (size_t)(end - writer->buffer);
}

static inline void ie_put_short(ie_writer *writer, const char *text)
{
    size_t size = strlen(text);
    memcpy(ie_room(writer, size), text, size); // NOLINT(bugprone-not-null-terminated-result)
    writer->used += size;
}

static inline void ie_put_key(ie_writer *writer, const char *key)
{
    ie_put_short(writer, ",\"");
    ie_put_short(writer, key);
    ie_put_short(writer, "\":");
}

/* Bare values. NULL text is null, and a number that is not finite is a string. */
void ie_put_bytes(ie_writer *writer, const char *bytes, size_t size);
void ie_put_string(ie_writer *writer, const char *text, size_t most_bytes);
void ie_put_signed(ie_writer *writer, int64_t value);
void ie_put_id(ie_writer *writer, uint64_t id);
void ie_put_double(ie_writer *writer, double value);
void ie_put_float(ie_writer *writer, float value);
void ie_put_vector(ie_writer *writer, ie_vector vector);
void ie_put_direction(ie_writer *writer, ie_direction direction);
void ie_put_name(ie_writer *writer, const char *name, uint64_t number_if_null);
void ie_put_tags(ie_writer *writer, uint64_t tags);
void ie_put_affinities(ie_writer *writer, const ie_context *context);

/* A key and its value, as in IE_PUT(writer, "score", float, 0.5f). */
#define IE_PUT(writer, key, type, ...) (ie_put_key(writer, key), ie_put_##type(writer, __VA_ARGS__))

void ie_line_begin(ie_writer *writer, const char *type);
void ie_line_end(ie_writer *writer);

/* The name, or if that is NULL the number, spelled in `room`. */
const char *ie_name_or_number(const char *name, uint64_t number, char room[IE_NUMBER_ROOM]);

/* Fills `order` with the indices below `count`, in byte order of their names or numbers. */
void ie_sort_names(uint32_t *order, size_t count, const char *const *names);

#endif
