#include "commands/export/export.h"

#include <inttypes.h>

typedef struct header_writer {
    text *out;
    const c_source *source;
    names taken;
    const char *tag_at[IE_MAX_TAGS];        /* by the game's bit */
    const char *tag_constants[IE_MAX_TAGS]; /* by the run's */
} header_writer;

static bool is_alphanumeric(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

bool is_an_identifier(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (!is_alphanumeric(*at) && (*at != '_' || at == text))
            return false;
    }
    return *text > '9';
}

static void add_word(text *name, const char *word, bool capitals)
{
    bool gap = name->size > 0;
    for (; *word; word++) {
        char c = *word;
        if (!is_alphanumeric(c)) {
            gap = name->size > 0;
            continue;
        }
        c = (char)(c <= '9' ? c : capitals ? c & ~0x20 : c | 0x20);
        text_put(name, gap ? "_" : "");
        text_add(name, &c, 1);
        gap = false;
    }
}

/* The words' letters and digits, with a number after them if need be to make a new identifier. */
static const char *identifier(header_writer *header, bool capitals, const char *start,
                              const char *middle, const char *end)
{
    text name = {0};
    add_word(&name, start, capitals);
    add_word(&name, middle, capitals);
    size_t before_end = name.size;
    add_word(&name, end, capitals);
    size_t length = name.size;
    size_t number = 1;
    for (bool bare = *end && length == before_end;
         bare || names_find(&header->taken, text_string(&name)) != NOT_FOUND; bare = false) {
        name.size = length;
        text_print(&name, "_%zu", bare ? number : ++number);
    }
    const char *kept = names_keep(&header->taken, text_string(&name));
    text_free(&name);
    return kept;
}

/* Octal escapes end after three digits, and suit any source encoding. "??/" would be a trigraph. */
static void put_c_string(text *out, const char *string)
{
    text_put(out, "\"");
    for (; *string; string++) {
        if (*string < ' ' || *string > '~')
            text_print(out, "\\%03o", (unsigned)(unsigned char)*string);
        else
            text_print(out, strchr("\"\\?", *string) ? "\\%c" : "%c", *string);
    }
    text_put(out, "\"");
}

static void put_c_float(text *out, float value)
{
    spelled number = as_float(value);
    text_print(out, "%s%sf", number.text, strpbrk(number.text, ".e") ? "" : ".0");
}

/* A recording calls a tag or a context that had no name by its number, which it must keep. */
static bool is_a_number_below(const char *name, size_t limit, size_t *number)
{
    uint64_t read = 0;
    bool is = parse_unsigned(name, &read) && read < limit;
    *number = (size_t)read;
    return is;
}

/* Gives each name that has no place yet the one that its number says, or else the first free. */
static bool give_places(const char **places, size_t limit, const char *const *wanted, size_t count)
{
    uint32_t order[IE_MAX_CONTEXTS];
    ie_sort_names(order, count, wanted);
    for (int by_number = 1; by_number >= 0; by_number--) {
        for (size_t i = 0; i < count; i++) {
            const char *name = wanted[order[i]];
            size_t place = 0;
            while (place < limit && !same_text(places[place], name))
                place++;
            if (place < limit || (by_number && !is_a_number_below(name, limit, &place)))
                continue;
            for (place = by_number ? place : 0; !by_number && place < limit && places[place];)
                place++;
            if (place == limit)
                return false;
            places[place] = places[place] ? places[place] : name;
        }
    }
    return true;
}

static void write_names(text *out, const char *const *names, size_t count)
{
    text_put(out, "    static const char *const names[] = {\n");
    for (size_t i = 0; i < count; i++) {
        text_put(out, "        ");
        if (names[i])
            put_c_string(out, names[i]);
        text_put(out, names[i] ? ",\n" : "NULL,\n");
    }
    text_put(out, "    };\n");
}

static void write_tags(header_writer *header)
{
    text *out = header->out;
    const c_source *source = header->source;
    const char *count_constant = identifier(header, true, source->prefix, "tag", "count");
    size_t count = 0;
    text_put(out, "\n/* Each tag's bit: candidate.tags |= UINT64_C(1) << bit. */\nenum {\n");
    for (size_t bit = 0; bit < IE_MAX_TAGS; bit++) {
        const char *name = header->tag_at[bit];
        if (!name)
            continue;
        const char *constant = identifier(header, true, source->prefix, "tag", name);
        text_print(out, "    %s = %zu,\n", constant, bit);
        for (unsigned own = 0; own < source->tags->count; own++) {
            if (same_text(source->tags->names[own], name))
                header->tag_constants[own] = constant;
        }
        count = bit + 1;
    }
    text_print(out, "    %s = %zu\n};\n\n/* For the recorder's options. */\n", count_constant,
               count);
    text_print(out, "static inline const char *const *%s(void)\n{\n",
               identifier(header, false, source->prefix, "tag", "names"));
    write_names(out, header->tag_at, count ? count : 1);
    text_put(out, "    return names;\n}\n");
}

static void write_context(header_writer *header, const char *constant, const ie_context *context)
{
    text *out = header->out;
    text_print(out, "\n    context = &contexts[%s];\n    *context = ie_context_default();\n",
               constant);
    text_put(out, "    context->fallback_affinity = ");
    put_c_float(out, context->fallback_affinity);
    text_put(out, ";\n");
    for (unsigned bit = 0; bit < header->source->tags->count; bit++) {
        const char *tag = header->tag_constants[bit];
        if (context->affinity_tags >> bit & 1) {
            text_print(out, "    ie_context_set_affinity(context, %s, ", tag);
            put_c_float(out, context->affinity[bit]);
            text_put(out, ");\n");
        }
        if (context->required_tags >> bit & 1)
            text_print(out, "    context->required_tags |= UINT64_C(1) << %s;\n", tag);
        if (context->excluded_tags >> bit & 1)
            text_print(out, "    context->excluded_tags |= UINT64_C(1) << %s;\n", tag);
    }
}

static void write_fields(text *out, const ie_profile *fields)
{
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        const void *member = (const char *)fields + field->offset;
        text_print(out, "    profile.%s = ", field->key);
        if (field->flags & IE_FIELD_DURATION)
            text_print(out, "%" PRId64, *(const int64_t *)member);
        else
            put_c_float(out, *(const float *)member);
        text_put(out, ";\n");
    }
}

static void write_naming(header_writer *header, const char *stem, const profile *profile,
                         const char *const *contexts)
{
    text *out = header->out;
    text_print(out, "\n/* For the recorder. */\n");
    text_print(out, "static inline ie_named_profile %s(const ie_profile *profile)\n{\n",
               identifier(header, false, stem, "", "named"));
    write_names(out, contexts, profile->prepared.profile.context_count);
    text_put(out, "    ie_named_profile named = {");
    put_c_string(out, profile->name);
    text_put(out, ", profile, names, {NULL, NULL, NULL}};\n    return named;\n}\n");
}

static void write_profile(header_writer *header, const profile *profile)
{
    text *out = header->out;
    const ie_profile *fields = &profile->prepared.profile;
    const char *contexts[IE_MAX_CONTEXTS] = {0}, *constants[IE_MAX_CONTEXTS];
    const char *stem = identifier(header, false, header->source->prefix, "", profile->name);
    const char *count = identifier(header, true, stem, "context", "count");
    give_places(contexts, fields->context_count, profile->context_names, fields->context_count);
    text_put(out, "\n/* For observer.context. */\nenum {\n");
    for (size_t i = 0; i < fields->context_count; i++) {
        constants[i] = identifier(header, true, stem, "context", contexts[i]);
        text_print(out, "    %s,\n", constants[i]);
    }
    text_print(out, "    %s\n};\n\n/* Fills in the contexts, which must outlive the profile. */\n",
               count);
    text_print(out, "static inline ie_profile %s(ie_context contexts[%s])\n{\n",
               identifier(header, false, stem, "", "profile"), count);
    text_put(out, "    ie_context *context;\n    ie_profile profile = ie_profile_default();\n");
    text_print(out, "    profile.contexts = contexts;\n    profile.context_count = %s;\n", count);
    write_fields(out, fields);
    for (size_t i = 0; i < fields->context_count; i++)
        write_context(header, constants[i],
                      &fields->contexts[profile_find_context(profile, contexts[i])]);
    text_put(out, "    return profile;\n}\n");
    write_naming(header, stem, profile, contexts);
}

bool write_c_source(text *out, const c_source *source, text *problem)
{
    header_writer header = {.out = out, .source = source};
    memcpy(header.tag_at, source->bits, sizeof header.tag_at);
    if (!give_places(header.tag_at, IE_MAX_TAGS, source->tags->names, source->tags->count))
        return complain(problem, "with those of --tag, there are more tags than the limit of %d",
                        IE_MAX_TAGS);
    const char *guard = identifier(&header, true, source->prefix, "exported", "h");
    text_print(out,
               "/* Written by `interest export --as c`. To change it, export it again. */\n"
               "#ifndef %s\n#define %s\n\n#ifndef IE_RECORDER_H\n#include <interest/recorder.h>\n"
               "#endif\n",
               guard, guard);
    write_tags(&header);
    for (size_t i = 0; i < source->count; i++)
        write_profile(&header, source->profiles[i]);
    text_put(out, "\n#endif\n");
    names_free(&header.taken);
    return true;
}
