#include "tool/trace/trace.h"

#include <stdlib.h>
#include <string.h>

static size_t place_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (same_text(names[i], name))
            return i;
    }
    return NOT_FOUND;
}

bool tag_bit(tag_table *tags, const char *name, unsigned *bit)
{
    size_t place = place_of(name, tags->names, tags->count);
    if (place == NOT_FOUND && tags->count < IE_MAX_TAGS) {
        place = tags->count++;
        tags->names[place] = name;
    }
    *bit = place == NOT_FOUND ? 0 : (unsigned)place;
    return place != NOT_FOUND;
}

size_t profile_find_context(const profile *profile, const char *name)
{
    return place_of(name, profile->context_names, profile->prepared.profile.context_count);
}

size_t profile_default_context(const profile *profile)
{
    return profile->prepared.profile.context_count == 1 ? 0
                                                        : profile_find_context(profile, "default");
}

bool contexts_agree(const ie_context *a, const ie_context *b)
{
    for (unsigned tag = 0; tag < IE_MAX_TAGS; tag++) {
        if ((a->affinity_tags >> tag & 1) && a->affinity[tag] != b->affinity[tag])
            return false;
    }
    return a->affinity_tags == b->affinity_tags && a->fallback_affinity == b->fallback_affinity &&
           a->required_tags == b->required_tags && a->excluded_tags == b->excluded_tags;
}

bool profiles_agree(const profile *a, const profile *b)
{
    const ie_profile *first = &a->prepared.profile, *second = &b->prepared.profile;
    for (size_t i = 0; i < IE_FIELD_COUNT; i++) {
        if (ie_field_get(&ie_fields[i], first) != ie_field_get(&ie_fields[i], second))
            return false;
    }
    for (size_t i = 0; i < first->context_count; i++) {
        size_t other = profile_find_context(b, a->context_names[i]);
        if (other == NOT_FOUND || !contexts_agree(&first->contexts[i], &second->contexts[other]))
            return false;
    }
    return first->context_count == second->context_count;
}

draft draft_from(const profile *profile)
{
    draft copy = {.fields = profile->prepared.profile};
    for (size_t i = 0; i < copy.fields.context_count; i++)
        *draft_context(&copy, profile->context_names[i]) = copy.fields.contexts[i];
    return copy;
}

ie_context *draft_context(draft *draft, const char *name)
{
    size_t place = place_of(name, draft->context_names.items, draft->context_names.count);
    if (place != NOT_FOUND)
        return &draft->contexts.items[place];
    APPEND(draft->context_names) = name;
    APPEND(draft->contexts) = ie_context_default();
    return &draft->contexts.items[draft->contexts.count - 1];
}

profile *draft_finish(draft *draft, const char *name, arena *arena)
{
    size_t count = draft->contexts.count;
    profile *finished = arena_allocate(arena, 1, sizeof *finished);
    finished->name = name;
    finished->context_names = arena_copy(arena, draft->context_names.items, count, sizeof(char *));
    draft->fields.contexts = arena_copy(arena, draft->contexts.items, count, sizeof(ie_context));
    draft->fields.context_count = count;
    ie_prepare(&draft->fields, &finished->prepared);
    draft_free(draft);
    return finished;
}

void draft_free(draft *draft)
{
    free(draft->contexts.items);
    free(draft->context_names.items);
    *draft = (struct draft){0};
}

void explain_invalid_profile(const profile *profile, text *out)
{
    const char *problem = ie_profile_problem(&profile->prepared.profile);
    const char *before = " (";
    text_put(out, problem);
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        if (!strstr(problem, field->name))
            continue;
        double value = ie_field_get(field, &profile->prepared.profile);
        text_print(out, "%s%s is %s", before, field->name,
                   as_float((float)(field->flags & IE_FIELD_DURATION ? value / 1000 : value)).text);
        before = ", ";
    }
    text_put(out, *before == ',' ? ")" : "");
}
