/* Reading text however it was saved: UTF-8 or UTF-16, with or without a BOM, LF or CRLF. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "tool/base/text.h"

enum { LONGEST_LINE = 32 << 20, LARGEST_DOCUMENT = 256 << 20 };

/* A file, a pipe or standard input. */
typedef struct input_file {
    FILE *file;
    const char *name; /* for messages */
    bool seekable;
} input_file;

/* "-" is standard input. Refuses a file that is also an output; see used_files.h. */
bool input_open(input_file *input, const char *path, text *problem);
/* For a file whose use the caller has listed. */
bool input_open_listed(input_file *input, const char *path, text *problem);
void input_close(input_file *input);

typedef enum text_encoding {
    ENCODING_UNKNOWN,
    UTF8,
    UTF16_LOW_FIRST,
    UTF16_HIGH_FIRST
} text_encoding;

/* One pass over a file, as UTF-8. Start from {.input = ...}. Several may share a seekable file. */
typedef struct reader {
    const input_file *input;
    size_t line;       /* the number of the last line returned */
    bool line_was_cut; /* it had no line break */
    bool failed;
    uint64_t offset;
    text_encoding encoding;
    bool has_mark; /* a BOM */
    bool ended;
    text undecoded, decoded;
    size_t start; /* of what is still to be returned */
} reader;

/* The first few kilobytes, or all that there is, without using them up. NULL on failure. */
const char *reader_peek(reader *reader, text *problem);
/* The next line that is not blank, which may be changed. NULL at the end, or once `failed`. */
char *reader_line(reader *reader, size_t *length, text *problem);
/* All that is left. */
bool reader_all(reader *reader, text *contents, text *problem);
/* Before any line is read: makes a pipe seekable, by copying it to a scratch file. */
bool reader_keep_input(reader *reader, input_file *input, text *problem);
void reader_free(reader *reader);

#endif
