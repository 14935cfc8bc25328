/* A `profile` record and its `context` records. */
#include "trace/reading.h"

#include "kernel/fields.h"

static unsigned bit_for(fields *line, const field *list, const char *name, tag_table *tags)
{
    unsigned bit = 0;
    if (!name || !tag_bit(tags, name, &bit))
        field_fault(line, list, "names, of at most 64 tags in all");
    return bit;
}

uint64_t field_tags(fields *line, const field *field, tag_table *tags)
{
    uint64_t mask = 0;
    for (struct field item = {0}; field_next(line, field, &item);)
        mask |= UINT64_C(1) << bit_for(line, field, field_text(line, &item), tags);
    return mask;
}

static ie_profile read_fields(fields *line)
{
    ie_profile read = ie_profile_default();
    for (const ie_field *known = ie_fields; known < ie_fields + IE_FIELD_COUNT; known++) {
        const field *found =
            (known->flags & IE_FIELD_OPTIONAL ? optional : required)(line, known->key);
        if (found && (known->flags & IE_FIELD_DURATION))
            *(int64_t *)(void *)((char *)&read + known->offset) = field_integer(line, found);
        else if (found)
            ie_field_set(known, &read, field_number(line, found));
    }
    return read;
}

static ie_context read_context(fields *line, tag_table *tags)
{
    ie_context context = ie_context_default();
    const field *affinities = required(line, "affinity");
    for (field item = {0}; field_next(line, affinities, &item);) {
        unsigned bit = bit_for(line, affinities, field_key_text(line, &item), tags);
        context.affinity_tags |= UINT64_C(1) << bit;
        context.affinity[bit] = (float)field_number(line, &item);
    }
    context.fallback_affinity = (float)field_number(line, required(line, "fallback_affinity"));
    context.required_tags = field_tags(line, optional(line, "require"), tags);
    context.excluded_tags = field_tags(line, optional(line, "exclude"), tags);
    return context;
}

static void read_contexts(trace_reader *trace, const char *profile_name, draft *draft)
{
    fields *line = &trace->line;
    for (const char *earlier = NULL; next_line_is(trace, "context");) {
        const char *owner = field_text(line, required(line, "profile"));
        const char *name = field_text(line, required(line, "name"));
        ie_context context = read_context(line, &trace->catalog->tags);
        if (!line_was_whole(trace))
            continue;
        if (!name || owner != profile_name || name == earlier ||
            draft->contexts.count == IE_MAX_CONTEXTS) {
            lost(trace, "repeated_record", "this context record is repeated or out of place");
            continue;
        }
        if (earlier && strcmp(earlier, name) > 0)
            flawed(trace, "order", "contexts come in order of name, and \"%s\" follows \"%s\"",
                   name, earlier);
        *draft_context(draft, name) = context;
        earlier = name;
    }
}

void read_profile(trace_reader *trace)
{
    fields *line = &trace->line;
    size_t first_line = trace->lines->line;
    const field *named = required(line, "name");
    const char *name = field_text(line, named);
    if (named && !name)
        field_fault(line, named, "text");
    draft draft = {.fields = read_fields(line)};
    const field *counted = optional(line, "contexts");
    size_t expected = (size_t)field_integer(line, counted);
    if (!line_was_whole(trace))
        return;
    read_contexts(trace, name, &draft);
    if (counted && draft.contexts.count != expected) {
        fell_short(trace, first_line, draft.contexts.count, expected, "context");
        draft_free(&draft);
        return;
    }
    size_t number = names_add(&trace->profile_names, name);
    const profile *read = draft_finish(&draft, name, &trace->catalog->arena);
    AT(trace->profiles, number) = read;
    APPEND(trace->ready) = (record){RECORD_PROFILE, first_line, .profile = read};
}
