#include "tool/json/parsing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MISTAKES = 20, EXCERPT_REACH = 60, LONGEST_QUOTE = 40 };

static void *allocate_for_cjson(size_t size)
{
    return allocate(size, 1);
}

void json_start(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_cjson, free});
}

static bool continues_a_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static size_t line_at(const document *document, size_t offset, size_t *line_start)
{
    size_t line = document->first_line + 1;
    *line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (document->source.bytes[i] == '\n') {
            line++;
            *line_start = i + 1;
        }
    }
    return line;
}

static void print_source(text *out, const char *from, const char *to)
{
    for (const char *tab; (tab = memchr(from, '\t', (size_t)(to - from))); from = tab + 1)
        text_print(out, "%.*s ", (int)(tab - from), from);
    text_print(out, "%.*s", (int)(to - from), from);
}

static void print_excerpt(text *out, size_t line, const char *start, const char *at)
{
    const char *end = at + strcspn(at, "\r\n");
    const char *from = at - start > EXCERPT_REACH ? at - EXCERPT_REACH : start;
    const char *to = end - at > EXCERPT_REACH ? at + EXCERPT_REACH : end;
    while (from < at && continues_a_character(*from))
        from++;
    while (to < end && continues_a_character(*to))
        to++;
    text before = {0};
    text_put(&before, from > start ? "..." : "");
    print_source(&before, from, at);
    text_print(out, "%5zu | %s", line, text_string(&before));
    print_source(out, at, to);
    text_print(out, "%s\n      | %*s^\n", to < end ? "..." : "",
               (int)display_width(text_string(&before)), "");
    text_free(&before);
}

static void print_at(text *out, document *document, size_t offset, text *message)
{
    const char *source = text_string(&document->source);
    size_t start;
    size_t line = line_at(document, offset, &start);
    size_t column = 1;
    for (size_t i = start; i < offset; i++)
        column += !continues_a_character(source[i]);
    text_print(out, "%s:%zu:%zu: %s\n", document->name, line, column, text_string(message));
    print_excerpt(out, line, source + start, source + offset);
    text_free(message);
}

static void restore_non_finite(cJSON *node, const non_finite_list *list, size_t *number,
                               size_t *restored)
{
    for (; node && *restored < list->count; node = node->next) {
        if ((*number)++ == list->items[*restored].number)
            node->valuedouble = list->items[(*restored)++].value;
        restore_non_finite(node->child, list, number, restored);
    }
}

bool document_parse(document *document)
{
    text_add(&document->clean, document->source.bytes, document->source.size);
    text_string(&document->clean);
    size_t offset;
    non_finite_list list = {0};
    const char *fault = json_clean(document->clean.bytes, document->clean.size, &list, &offset);
    document->root = fault ? NULL : cJSON_Parse(document->clean.bytes);
    restore_non_finite(document->root, &list, &(size_t){0}, &(size_t){0});
    free(list.items);
    if (document->root)
        return true;
    text message = {0};
    text_put(&message, fault ? fault : "this is not JSON");
    document->mistakes++;
    print_at(document->problem, document, offset, &message);
    return false;
}

bool document_load(document *document, const char *path, text *problem)
{
    input_file input;
    *document = (struct document){.name = path, .problem = problem};
    if (!input_open(&input, path, problem))
        return false;
    reader reader = {.input = &input};
    bool read = reader_all(&reader, &document->source, problem);
    reader_free(&reader);
    input_close(&input);
    return read && document_parse(document);
}

void document_free(document *document)
{
    cJSON_Delete(document->root);
    document->root = NULL;
    text_free(&document->source);
    text_free(&document->clean);
}

/* cJSON keeps no positions, so count the values before the node, and note the way to it. */
static bool find_node(const cJSON *at, const cJSON *node, size_t *number, text *path)
{
    if (at == node)
        return true;
    ++*number;
    size_t index = 0;
    for (const cJSON *child = at->child; child; child = child->next, index++) {
        if (!find_node(child, node, number, path))
            continue;
        text longer = {0};
        if (child->string)
            text_print(&longer, ".%s", child->string);
        else
            text_print(&longer, "[%zu]", index);
        text_put(&longer, text_string(path));
        text_free(path);
        *path = longer;
        return true;
    }
    return false;
}

static json_place place_of(const document *document, const cJSON *node, text *message)
{
    size_t number = 0;
    text path = {0};
    if (!find_node(document->root, node, &number, &path))
        number = 0;
    if (message && path.size)
        text_print(message, "%s: ", text_string(&path) + (path.bytes[0] == '.'));
    text_free(&path);
    return json_find_value(document->clean.bytes, document->clean.size, number);
}

size_t line_of(const document *document, const cJSON *node)
{
    size_t start;
    return line_at(document, place_of(document, node, NULL).value, &start);
}

const char *source_of(const document *document, const cJSON *node, size_t *length)
{
    json_place place = place_of(document, node, NULL);
    *length = place.end - place.value;
    return document->source.bytes + place.value;
}

bool has_too_many_mistakes(const document *document)
{
    return document->mistakes > MOST_MISTAKES;
}

/* Frees the words. */
static bool add_mistake(document *document, const cJSON *node, bool at_key, text *words)
{
    if (document->mistakes++ == MOST_MISTAKES)
        complain(document->problem, "%s: there are more mistakes; mend these first",
                 document->name);
    if (!has_too_many_mistakes(document)) {
        text message = {0};
        json_place place = place_of(document, node, &message);
        text_put(&message, text_string(words));
        print_at(document->problem, document, at_key ? place.key : place.value, &message);
    }
    text_free(words);
    return false;
}

bool mistake(document *document, const cJSON *node, const char *format, ...)
{
    text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&words, format, arguments);
    va_end(arguments);
    return add_mistake(document, node, false, &words);
}

bool unknown(document *document, const cJSON *node, const char *what, const guess *guess)
{
    text words = {0};
    text_print(&words, "unknown %s \"%s\"", what, guess->typed);
    guess_tell(guess, &words);
    return add_mistake(document, node, node && guess->typed == node->string, &words);
}

bool unexpected(document *document, const cJSON *node, const char *format, ...)
{
    text words = {0};
    size_t length = 0;
    const char *found = has_too_many_mistakes(document) ? "" : source_of(document, node, &length);
    if (length <= LONGEST_QUOTE && !memchr(found, '\n', length))
        text_print(&words, "found %.*s, expected ", (int)length, found);
    else
        text_print(&words, "found %s, expected ",
                   *found == '{'   ? "an object"
                   : *found == '[' ? "a list"
                                   : "a long text");
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&words, format, arguments);
    va_end(arguments);
    return add_mistake(document, node, false, &words);
}

void warn_at(document *document, const cJSON *node, const char *message, text *out)
{
    text whole = {0};
    text_put(&whole, "warning: ");
    json_place place = place_of(document, node, &whole);
    text_put(&whole, message);
    print_at(out, document, place.value, &whole);
}

bool is_empty_table(const cJSON *node)
{
    return (cJSON_IsArray(node) || cJSON_IsObject(node)) && !node->child;
}

const cJSON *member(const cJSON *object, const char *key)
{
    for (const cJSON *child = cJSON_IsObject(object) ? object->child : NULL; child;
         child = child->next) {
        if (same_word(child->string, key) && !cJSON_IsNull(child))
            return child;
    }
    return NULL;
}
