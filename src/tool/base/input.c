#include "tool/base/platform.h"

#include <errno.h>
#include <string.h>

enum { BLOCK = 64 << 10 };

static bool cannot_read(const char *name, int error, text *problem)
{
    return complain(problem, "cannot read %s: %s", name, strerror(error));
}

bool input_open(input_file *input, const char *path, text *problem)
{
    *input = (input_file){.name = path};
    return use_file(path, USE_INPUT, problem) && input_open_listed(input, path, problem);
}

bool input_open_listed(input_file *input, const char *path, text *problem)
{
    *input = (input_file){stdin, "standard input", false};
    if (strcmp(path, "-") == 0)
        return true;
    path_kind kind = kind_of_path(path);
    *input = (input_file){kind == PATH_FOLDER ? NULL : fopen(path, "rb"), path, kind == PATH_FILE};
    return input->file || cannot_read(path, kind == PATH_FOLDER ? EISDIR : errno, problem);
}

void input_close(input_file *input)
{
    if (input->file && input->file != stdin)
        fclose(input->file);
    input->file = NULL;
}

static void drop_front(text *bytes, size_t size)
{
    if (size > 0)
        memmove(bytes->bytes, bytes->bytes + size, bytes->size - size);
    bytes->size -= size;
}

/* JSON starts with an ASCII character, so even with no BOM a zero byte gives UTF-16 away. */
static void detect_encoding(reader *reader)
{
    const char *bytes = text_string(&reader->undecoded);
    size_t size = reader->undecoded.size;
    size_t mark = 0;
    if (size < 3 && !reader->ended && !(size == 2 && bytes[1] == '\n'))
        return;
    reader->encoding = UTF8;
    if (strncmp(bytes, "\xef\xbb\xbf", 3) == 0)
        mark = 3;
    else if (strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0)
        mark = 2;
    if (mark == 2 || (size >= 2 && !bytes[0] != !bytes[1]))
        reader->encoding = bytes[0] == '\xfe' || !bytes[0] ? UTF16_HIGH_FIRST : UTF16_LOW_FIRST;
    reader->has_mark = mark > 0;
    drop_front(&reader->undecoded, mark);
}

static uint32_t unit_at(const reader *reader, size_t at)
{
    const unsigned char *pair = (const unsigned char *)reader->undecoded.bytes + at;
    bool low_first = reader->encoding == UTF16_LOW_FIRST;
    return (uint32_t)pair[low_first] << 8 | pair[!low_first];
}

/* Half a surrogate pair comes out as malformed UTF-8, for whoever parses the text to locate. */
static size_t decode_utf16(reader *reader)
{
    size_t size = reader->undecoded.size;
    size_t at = 0;
    for (; at + 2 <= size; at += 2) {
        uint32_t code = unit_at(reader, at);
        bool starts_pair = code >> 10 == 0xd800 >> 10;
        if (starts_pair && at + 4 > size && !reader->ended)
            break;
        if (starts_pair && at + 4 <= size && unit_at(reader, at + 2) >> 10 == 0xdc00 >> 10) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(reader, at) & 0x3ff));
        }
        text_add_utf8(&reader->decoded, code);
    }
    return at;
}

static bool read_more(reader *reader, text *problem)
{
    const input_file *input = reader->input;
    char block[BLOCK];
    long got = !input->seekable || seek_to(input->file, reader->offset)
                   ? read_available(input->file, block, sizeof block)
                   : -1;
    if (got < 0) {
        reader->failed = true;
        return cannot_read(input->name, errno, problem);
    }
    reader->offset += (uint64_t)got;
    reader->ended = got == 0;
    drop_front(&reader->decoded, reader->start);
    reader->start = 0;
    text_add(reader->encoding == UTF8 ? &reader->decoded : &reader->undecoded, block, (size_t)got);
    if (reader->encoding == ENCODING_UNKNOWN)
        detect_encoding(reader);
    if (reader->encoding == UTF8) {
        text_add(&reader->decoded, reader->undecoded.bytes, reader->undecoded.size);
        reader->undecoded.size = 0;
    } else if (reader->encoding != ENCODING_UNKNOWN) {
        drop_front(&reader->undecoded, decode_utf16(reader));
    }
    return true;
}

static size_t waiting(const reader *reader)
{
    return reader->decoded.size - reader->start;
}

static bool too_long(reader *reader, const char *what, size_t limit, text *problem)
{
    reader->failed = true;
    return complain(problem, "%s:%zu: %s is longer than the limit of %zu MB", reader->input->name,
                    reader->line + 1, what, limit >> 20);
}

const char *reader_peek(reader *reader, text *problem)
{
    enum { ENOUGH = 4096 };
    while (!reader->ended && waiting(reader) < ENOUGH) {
        if (!read_more(reader, problem))
            return NULL;
    }
    return text_string(&reader->decoded) + reader->start;
}

static char *next_line(reader *reader, size_t *length, text *problem)
{
    for (size_t searched = 0;;) {
        size_t size = waiting(reader);
        char *line = size ? reader->decoded.bytes + reader->start : NULL;
        char *end = size ? memchr(line + searched, '\n', size - searched) : NULL;
        if (end || (reader->ended && size)) {
            reader->line_was_cut = !end;
            *length = end ? (size_t)(end - line) : size;
            reader->start += *length + (end != NULL);
            reader->line++;
            return line;
        }
        searched = size;
        if (size > LONGEST_LINE)
            too_long(reader, "this line", LONGEST_LINE, problem);
        if (reader->failed || reader->ended || !read_more(reader, problem))
            return NULL;
    }
}

char *reader_line(reader *reader, size_t *length, text *problem)
{
    for (char *line; (line = next_line(reader, length, problem));) {
        while (*length > 0 &&
               (line[*length - 1] == '\r' || line[*length - 1] == ' ' || line[*length - 1] == '\t'))
            --*length;
        line[*length] = '\0';
        if (*length > 0)
            return line;
    }
    return NULL;
}

bool reader_all(reader *reader, text *contents, text *problem)
{
    while (!reader->ended) {
        if (waiting(reader) > LARGEST_DOCUMENT)
            return too_long(reader, "the file", LARGEST_DOCUMENT, problem);
        if (!read_more(reader, problem))
            return false;
    }
    drop_front(&reader->decoded, reader->start);
    *contents = reader->decoded;
    reader->decoded = (text){0};
    reader->start = 0;
    return true;
}

bool reader_keep_input(reader *reader, input_file *input, text *problem)
{
    if (input->seekable)
        return true;
    text copy = {.file = scratch_file()};
    copy.error = copy.file ? 0 : errno;
    do {
        text_add(&copy, reader->decoded.bytes, reader->decoded.size);
        reader->decoded.size = 0;
    } while (!copy.error && !reader->ended && read_more(reader, problem));
    text_flush(&copy);
    bool kept = !reader->failed && !copy.error;
    if (!reader->failed && copy.error)
        complain(problem, "cannot keep a copy of %s: %s", input->name, strerror(copy.error));
    input_close(input);
    *input = (input_file){copy.file, input->name, true};
    reader_free(reader);
    *reader = (struct reader){.input = input};
    text_free(&copy);
    return kept;
}

void reader_free(reader *reader)
{
    text_free(&reader->undecoded);
    text_free(&reader->decoded);
}
