/* A `profile` record and its `context` records. */
#include "tool/trace/private.h"

#include <stdlib.h>

static unsigned bit_for(json_line *line, const field *list, const char *name, tag_table *tags)
{
    unsigned bit = 0;
    if (!name || !tag_bit(tags, name, &bit))
        field_fault(line, list, "names, of at most 64 tags in all");
    return bit;
}

uint64_t field_tags(json_line *line, const field *field, tag_table *tags)
{
    uint64_t mask = 0;
    for (struct field item = {0}; field_next(line, field, &item);)
        mask |= UINT64_C(1) << bit_for(line, field, field_text(line, &item), tags);
    return mask;
}

void read_settings(json_line *line, const ie_field *table, size_t count, void *owner)
{
    for (const ie_field *known = table; known < table + count; known++) {
        const field *found =
            (known->flags & IE_FIELD_OPTIONAL ? optional : required)(line, known->key);
        if (found && (known->flags & IE_FIELD_DURATION))
            *(int64_t *)(void *)((char *)owner + known->offset) = field_integer(line, found);
        else if (found && (known->flags & IE_FIELD_FLAG))
            ie_field_set(known, owner, field_bool(line, found));
        else if (found)
            ie_field_set(known, owner, field_number(line, found));
    }
}

static ie_context read_context(json_line *line, tag_table *tags)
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

/* A profile whose contexts are still to come. */
typedef struct opened {
    const char *name, *last_context;
    size_t line;
    draft draft;
    bool counted;
    size_t expected;
} opened;

typedef ARRAY(opened) opened_list;

static bool open_profile(trace_reader *trace, opened_list *list)
{
    json_line *line = &trace->line;
    const field *named = required(line, "name");
    opened profile = {.name = field_text(line, named), .line = trace->lines->line};
    if (named && !profile.name)
        field_fault(line, named, "text");
    profile.draft.fields = ie_profile_default();
    read_settings(line, ie_fields, IE_FIELD_COUNT, &profile.draft.fields);
    profile.counted = optional(line, "contexts");
    profile.expected = (size_t)field_integer(line, optional(line, "contexts"));
    if (!line_was_whole(trace))
        return false;
    APPEND(*list) = profile;
    return true;
}

static opened *latest_called(const opened_list *list, const char *name)
{
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i].name == name) /* both are the pool's */
            return &list->items[i];
    }
    return NULL;
}

static void add_context(trace_reader *trace, const opened_list *list)
{
    json_line *line = &trace->line;
    opened *owner = latest_called(list, field_text(line, required(line, "profile")));
    const char *name = field_text(line, required(line, "name"));
    ie_context context = read_context(line, &trace->catalog->tags);
    if (!line_was_whole(trace))
        return;
    if (!name || !owner || name == owner->last_context ||
        owner->draft.contexts.count == IE_MAX_CONTEXTS) {
        lost(trace, "repeated_record", "this context record is repeated or out of place");
        return;
    }
    if (owner->last_context && strcmp(owner->last_context, name) > 0)
        flawed(trace, "order", "contexts come in order of name, and \"%s\" follows \"%s\"", name,
               owner->last_context);
    *draft_context(&owner->draft, name) = context;
    owner->last_context = name;
}

static void close_profile(trace_reader *trace, opened *profile)
{
    size_t found = profile->draft.contexts.count;
    if (profile->counted && found != profile->expected) {
        fell_short(trace, profile->line, found, profile->expected, "context");
        draft_free(&profile->draft);
        return;
    }
    size_t number = names_add(&trace->profile_names, profile->name);
    const struct profile *read =
        draft_finish(&profile->draft, profile->name, &trace->catalog->arena);
    AT(trace->profiles, number) = read;
    APPEND(trace->ready) = (record){RECORD_PROFILE, profile->line, .profile = read};
}

/* Where a profile does not count its contexts, they may come after the profiles that follow it. */
void read_profile(trace_reader *trace)
{
    opened_list list = {0};
    for (bool more = true; more && open_profile(trace, &list);) {
        while (next_line_is(trace, "context"))
            add_context(trace, &list);
        more = !list.items[list.count - 1].counted && next_line_is(trace, "profile");
    }
    EACH (opened, profile, list)
        close_profile(trace, profile);
    free(list.items);
}
