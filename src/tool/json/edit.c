#include "lib/borrowed.h"
#include "tool/json/json.h"

#include <string.h>

bool json_editor_open(json_editor *editor, const char *path, text *problem)
{
    input_file input;
    *editor = (json_editor){.document = {.name = path, .problem = problem}};
    if (!input_open_listed(&input, path, problem))
        return false;
    reader reader = {.input = &input};
    bool read = reader_all(&reader, &editor->document.source, problem) &&
                (!reader.undecoded.size || complain(problem, "%s ends in half a character", path));
    editor->encoding = reader.encoding;
    editor->has_mark = reader.has_mark;
    reader_free(&reader);
    input_close(&input);
    return read;
}

static void put_utf16(text *out, uint32_t code, text_encoding encoding)
{
    if (code > 0xffff) {
        put_utf16(out, 0xd800 + ((code - 0x10000) >> 10), encoding);
        code = 0xdc00 + (code & 0x3ff);
    }
    unsigned char pair[2];
    pair[encoding == UTF16_LOW_FIRST] = (unsigned char)(code >> 8);
    pair[encoding != UTF16_LOW_FIRST] = (unsigned char)code;
    text_add(out, (const char *)pair, 2);
}

static bool put_encoded(text *out, const char *utf8, text_encoding encoding)
{
    if (encoding == UTF8) {
        text_put(out, utf8);
        return true;
    }
    uint32_t code;
    for (size_t length; *utf8 && (length = ie_utf8_decode(utf8, &code)); utf8 += length)
        put_utf16(out, code, encoding);
    return !*utf8;
}

bool json_editor_save(json_editor *editor)
{
    document *file = &editor->document;
    text bytes = {0};
    output out;
    put_encoded(&bytes, editor->has_mark ? "\xef\xbb\xbf" : "", editor->encoding);
    bool saved = (put_encoded(&bytes, text_string(&file->source), editor->encoding) ||
                  complain(file->problem, "%s has half a character in a comment", file->name)) &&
                 output_open_listed(&out, file->name, file->problem);
    if (saved) {
        text_add(&out.text, bytes.bytes, bytes.size);
        saved = output_commit(&out, file->problem);
    }
    text_free(&bytes);
    return saved;
}

/* Unlike member(), this finds a null, which must be replaced and not repeated. */
static const cJSON *child_at(const cJSON *object, json_key key)
{
    uint64_t index;
    if (cJSON_IsArray(object) && parse_unsigned(key.text, &index))
        return cJSON_GetArrayItem(object, (int)index);
    for (const cJSON *child = cJSON_IsObject(object) ? object->child : NULL; child;
         child = child->next) {
        if ((key.is_name ? same_text : same_word)(child->string, key.text))
            return child;
    }
    return NULL;
}

const cJSON *json_at(const cJSON *root, const json_key *path)
{
    for (; path->text; path++)
        root = child_at(root, *path);
    return root;
}

typedef struct byte_span {
    size_t start, end;
} byte_span;

static byte_span span_of(const document *document, const cJSON *node)
{
    size_t length;
    size_t start = (size_t)(source_of(document, node, &length) - document->source.bytes);
    return (byte_span){start, start + length};
}

static void splice(text *source, byte_span old, const char *new)
{
    text changed = {0};
    text_add(&changed, source->bytes, old.start);
    text_put(&changed, new);
    text_add(&changed, source->bytes + old.end, source->size - old.end);
    text_free(source);
    *source = changed;
}

/* What a file does between the parts of a member, and between lines. */
typedef struct file_style {
    const char *colon, *comma, *line_break;
} file_style;

static file_style style_of(document *document)
{
    const char *source = text_string(&document->source);
    const cJSON *first = document->root->child;
    bool is_tight = first && source[span_of(document, first).start - 1] == ':';
    return (file_style){is_tight ? ":" : ": ", is_tight ? "," : ", ",
                        strstr(source, "\r\n") ? "\r\n" : "\n"};
}

static void put_nested(text *out, const json_key *path, const char *value, file_style layout);

static void put_member(text *out, const json_key *path, const char *value, file_style layout)
{
    json_string(&(json_writer){.out = out}, NULL, path->text);
    text_put(out, layout.colon);
    put_nested(out, path + 1, value, layout);
}

/* The value, inside an object for each key of the path. */
static void put_nested(text *out, const json_key *path, const char *value, file_style layout)
{
    text_put(out, path->text ? "{" : value);
    if (path->text) {
        put_member(out, path, value, layout);
        text_put(out, "}");
    }
}

static size_t line_start(const char *source, size_t at)
{
    while (at > 0 && source[at - 1] != '\n')
        at--;
    return at;
}

static void put_indent_at(text *out, const char *source, size_t at)
{
    const char *line = source + line_start(source, at);
    text_add(out, line, strspn(line, " \t"));
}

/* Passes over what follows an object's last value: to its line's end, or else to the brace. */
static size_t end_of_line(const char *source, size_t at, bool *has_comma)
{
    size_t first_break = 0;
    for (*has_comma = false; source[at] != '}'; at++) {
        if (starts_with(source + at, "//"))
            at += strcspn(source + at, "\r\n");
        else if (starts_with(source + at, "/*"))
            at = (size_t)(strstr(source + at + 2, "*/") - source) + 1;
        if (source[at] == ',') {
            *has_comma = true;
            first_break = 0;
        } else if (!first_break && (source[at] == '\r' || source[at] == '\n')) {
            first_break = at;
        }
    }
    return first_break ? first_break : at;
}

/* It goes last: on a line of its own if the last one starts a line, and else beside that. */
static void add_member(document *document, const cJSON *object, const char *member,
                       file_style layout)
{
    const char *source = text_string(&document->source);
    byte_span whole = span_of(document, object);
    const cJSON *last = object->child ? object->child->prev : NULL;
    size_t after = last ? span_of(document, last).end : whole.start + 1;
    size_t before = last && last != object->child ? span_of(document, last->prev).end : whole.start;
    size_t next = before + strcspn(document->clean.bytes + before, "\"}");
    bool has_comma, has_lines = line_start(source, next) > before;
    size_t at = end_of_line(source, after, &has_comma);
    text added = {0};
    if (has_lines) {
        text_put(&added, layout.line_break);
        put_indent_at(&added, source, next);
        text_put(&added, last ? "" : strchr(source, '\t') ? "\t" : "  ");
    } else {
        at = after;
        text_put(&added, last ? layout.comma : "");
    }
    text_put(&added, member);
    text_put(&added, has_lines && has_comma ? "," : "");
    splice(&document->source, (byte_span){at, at}, text_string(&added));
    if (has_lines && last && !has_comma)
        splice(&document->source, (byte_span){after, after}, ",");
    text_free(&added);
}

bool json_set(document *document, const json_key *path, const char *value)
{
    file_style layout = style_of(document);
    const cJSON *node = document->root;
    for (const cJSON *child; path->text && (child = child_at(node, *path)); path++)
        node = child;
    text added = {0};
    if (path->text && cJSON_IsObject(node)) {
        put_member(&added, path, value, layout);
        add_member(document, node, text_string(&added), layout);
    } else {
        put_nested(&added, path, value, layout);
        splice(&document->source, span_of(document, node), text_string(&added));
    }
    text_free(&added);
    struct document changed = {
        .name = document->name, .source = document->source, .problem = document->problem};
    document->source = (text){0};
    document_free(document);
    *document = changed;
    return document_parse(document);
}
