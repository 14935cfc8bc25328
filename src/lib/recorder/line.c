#include "lib/recorder/line.h"

#include "lib/common/exact.h"
#include "lib/common/sort.h"
#include "lib/common/utf8.h"

void ie_writer_flush(ie_writer *writer)
{
    if (!writer->failed && writer->used > 0)
        writer->failed = !writer->sink || !writer->sink(writer->user, writer->buffer, writer->used);
    writer->used = 0;
}

void ie_put_bytes(ie_writer *writer, const char *bytes, size_t size)
{
    while (size > 0) {
        size_t part = size < IE_LINE_BUFFER / 4 ? size : IE_LINE_BUFFER / 4;
        memcpy(ie_room(writer, part), bytes, part);
        writer->used += part;
        bytes += part;
        size -= part;
    }
}

static void put_character(ie_writer *writer, const char *bytes, size_t length, uint32_t code)
{
    static const char hex[] = "0123456789abcdef";
    if (length == 0) {
        ie_put_short(writer, "\xef\xbf\xbd"); /* U+FFFD, so that the trace stays JSON */
    } else if (code < 0x20 || (code >= 0x7f && code < 0xa0)) {
        char escape[] = {'\\', 'u', '0', '0', hex[code >> 4], hex[code & 15], 0};
        ie_put_short(writer, escape);
    } else {
        if (code == '"' || code == '\\')
            ie_put_short(writer, "\\");
        ie_put_bytes(writer, bytes, length);
    }
}

static bool needs_no_escape(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

void ie_put_string(ie_writer *writer, const char *text, size_t most_bytes)
{
    enum { RUN = 64 };
    if (!text) {
        ie_put_short(writer, "null");
        return;
    }
    ie_put_short(writer, "\"");
    for (size_t at = 0; text[at] && at < most_bytes;) {
        char *out = ie_room(writer, RUN);
        size_t stop = most_bytes - at < RUN ? most_bytes : at + RUN;
        while (at < stop && needs_no_escape(text[at]))
            *out++ = text[at++];
        ie_wrote(writer, out);
        if (at == stop || !text[at])
            continue;
        uint32_t code;
        size_t length = ie_utf8_decode(text + at, &code);
        if (at + length > most_bytes)
            break;
        put_character(writer, text + at, length, code);
        at += length ? length : 1;
    }
    ie_put_short(writer, "\"");
}

void ie_put_signed(ie_writer *writer, int64_t value)
{
    ie_wrote(writer, ie_format_signed(ie_room(writer, IE_NUMBER_ROOM), value));
}

void ie_put_id(ie_writer *writer, uint64_t id)
{
    ie_put_name(writer, NULL, id);
}

static void quote_unless_finite(ie_writer *writer, double value)
{
    if (!ie_is_finite(value))
        ie_put_short(writer, "\"");
}

void ie_put_double(ie_writer *writer, double value)
{
    quote_unless_finite(writer, value);
    ie_wrote(writer, ie_format_double(ie_room(writer, IE_NUMBER_ROOM), value));
    quote_unless_finite(writer, value);
}

void ie_put_float(ie_writer *writer, float value)
{
    quote_unless_finite(writer, value);
    ie_wrote(writer, ie_format_float(ie_room(writer, IE_NUMBER_ROOM), value));
    quote_unless_finite(writer, value);
}

void ie_put_vector(ie_writer *writer, ie_vector vector)
{
    const double parts[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++) {
        ie_put_short(writer, i ? "," : "[");
        ie_put_double(writer, parts[i]);
    }
    ie_put_short(writer, "]");
}

void ie_put_direction(ie_writer *writer, ie_direction direction)
{
    const float parts[] = {direction.x, direction.y, direction.z};
    for (int i = 0; i < 3; i++) {
        ie_put_short(writer, i ? "," : "[");
        ie_put_float(writer, parts[i]);
    }
    ie_put_short(writer, "]");
}

const char *ie_name_or_number(const char *name, uint64_t number, char room[IE_NUMBER_ROOM])
{
    if (name)
        return name;
    *ie_format_unsigned(room, number) = '\0';
    return room;
}

void ie_put_name(ie_writer *writer, const char *name, uint64_t number_if_null)
{
    char room[IE_NUMBER_ROOM];
    ie_put_string(writer, ie_name_or_number(name, number_if_null, room), IE_MAX_NAME);
}

static bool named_before(const char *a, uint64_t a_number, const char *b, uint64_t b_number)
{
    char a_room[IE_NUMBER_ROOM], b_room[IE_NUMBER_ROOM];
    return strcmp(ie_name_or_number(a, a_number, a_room), ie_name_or_number(b, b_number, b_room)) <
           0;
}

static bool name_precedes(const void *context, uint32_t a, uint32_t b)
{
    const char *const *names = context;
    return named_before(names ? names[a] : NULL, a, names ? names[b] : NULL, b);
}

void ie_sort_names(uint32_t *order, size_t count, const char *const *names)
{
    ie_sort_indices(order, count, name_precedes, names);
}

static const char *tag_name(const ie_writer *writer, unsigned tag)
{
    return tag < writer->tag_count ? writer->tag_names[tag] : NULL;
}

/* The tags in byte order of name, each followed by its affinity if there is a context. */
static void put_tag_list(ie_writer *writer, uint64_t tags, const ie_context *context)
{
    unsigned order[IE_MAX_TAGS];
    size_t count = 0;
    for (unsigned tag = 0; tags; tag++, tags >>= 1) {
        if (!(tags & 1))
            continue;
        size_t at = count++;
        for (; at > 0 && named_before(tag_name(writer, tag), tag, tag_name(writer, order[at - 1]),
                                      order[at - 1]);
             at--)
            order[at] = order[at - 1];
        order[at] = tag;
    }
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            ie_put_short(writer, ",");
        ie_put_name(writer, tag_name(writer, order[i]), order[i]);
        if (context) {
            ie_put_short(writer, ":");
            ie_put_float(writer, context->affinity[order[i]]);
        }
    }
}

void ie_put_tags(ie_writer *writer, uint64_t tags)
{
    ie_put_short(writer, "[");
    put_tag_list(writer, tags, NULL);
    ie_put_short(writer, "]");
}

void ie_put_affinities(ie_writer *writer, const ie_context *context)
{
    ie_put_short(writer, "{");
    put_tag_list(writer, context->affinity_tags, context);
    ie_put_short(writer, "}");
}

void ie_line_begin(ie_writer *writer, const char *type)
{
    ie_put_short(writer, "{\"type\":\"");
    ie_put_short(writer, type);
    ie_put_short(writer, "\"");
}

void ie_line_end(ie_writer *writer)
{
    ie_put_short(writer, "}\n");
}
