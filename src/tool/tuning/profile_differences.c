/* The settings in which two profiles differ. */
#include "tool/tuning/private.h"

static bool has_tag(uint64_t mask, unsigned tag)
{
    return mask >> tag & 1;
}

static ie_context renumbered(const ie_context *context, const tag_table *from, tag_table *to)
{
    ie_context made = ie_context_default();
    made.fallback_affinity = context->fallback_affinity;
    uint64_t used = context->affinity_tags | context->required_tags | context->excluded_tags;
    for (unsigned tag = 0, own; tag < from->count; tag++) {
        if (!has_tag(used, tag) || !tag_bit(to, from->names[tag], &own))
            continue;
        made.required_tags |= (uint64_t)has_tag(context->required_tags, tag) << own;
        made.excluded_tags |= (uint64_t)has_tag(context->excluded_tags, tag) << own;
        if (has_tag(context->affinity_tags, tag))
            ie_context_set_affinity(&made, own, context->affinity[tag]);
    }
    return made;
}

static void add_if(differences *found, bool differs, difference added)
{
    if (differs)
        found->items[found->count++] = added;
}

/* In order of name, which unlike their numbers is the same in a scenario and in its trace. */
static void add_affinities(differences *found)
{
    const ie_context *a = &found->contexts[0], *b = &found->contexts[1];
    const char *const *names = found->tags.names;
    size_t first = found->count;
    for (unsigned tag = 0; tag < found->tags.count; tag++) {
        bool given = has_tag(a->affinity_tags, tag);
        if (given == has_tag(b->affinity_tags, tag) &&
            (!given || a->affinity[tag] == b->affinity[tag]))
            continue;
        size_t place = found->count++;
        for (; place > first && strcmp(names[found->items[place - 1].tag], names[tag]) > 0; place--)
            found->items[place] = found->items[place - 1];
        found->items[place] = (difference){IN_AFFINITY, .tag = tag};
    }
}

void find_differences(differences *found, profile_in_context a, profile_in_context b)
{
    const ie_profile *profiles = found->profiles;
    const ie_context *contexts = found->contexts;
    found->profiles[0] = a.profile->prepared.profile;
    found->profiles[1] = b.profile->prepared.profile;
    found->count = 0;
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++)
        add_if(found, ie_field_get(field, &profiles[0]) != ie_field_get(field, &profiles[1]),
               (difference){IN_FIELD, .field = field});
    if (a.context >= profiles[0].context_count || b.context >= profiles[1].context_count)
        return;
    found->tags = *a.tags;
    found->context_name = a.profile->context_names[a.context];
    found->contexts[0] = profiles[0].contexts[a.context];
    found->contexts[1] = renumbered(&profiles[1].contexts[b.context], b.tags, &found->tags);
    add_affinities(found);
    add_if(found, contexts[0].fallback_affinity != contexts[1].fallback_affinity,
           (difference){.kind = IN_FALLBACK});
    add_if(found, contexts[0].required_tags != contexts[1].required_tags,
           (difference){.kind = IN_REQUIRED});
    add_if(found, contexts[0].excluded_tags != contexts[1].excluded_tags,
           (difference){.kind = IN_EXCLUDED});
}

void take_difference(const differences *all, const difference *taken, ie_profile *profile,
                     ie_context *context)
{
    const ie_context *theirs = &all->contexts[1];
    uint64_t bit = UINT64_C(1) << taken->tag;
    switch (taken->kind) {
    case IN_FIELD:
        /* As bytes, since the longest durations do not survive being a double. */
        memcpy((char *)profile + taken->field->offset,
               (const char *)&all->profiles[1] + taken->field->offset,
               taken->field->flags & IE_FIELD_DURATION ? sizeof(int64_t) : sizeof(float));
        break;
    case IN_AFFINITY:
        context->affinity_tags = (context->affinity_tags & ~bit) | (theirs->affinity_tags & bit);
        context->affinity[taken->tag] = theirs->affinity[taken->tag];
        break;
    case IN_FALLBACK:
        context->fallback_affinity = theirs->fallback_affinity;
        break;
    case IN_REQUIRED:
        context->required_tags = theirs->required_tags;
        break;
    case IN_EXCLUDED:
        context->excluded_tags = theirs->excluded_tags;
        break;
    }
}

void put_difference_name(text *out, const differences *all, const difference *which)
{
    static const char *const words[] = {[IN_AFFINITY] = ".affinity.",
                                        [IN_FALLBACK] = ".fallback_affinity",
                                        [IN_REQUIRED] = ".require",
                                        [IN_EXCLUDED] = ".exclude"};
    if (which->kind == IN_FIELD) {
        text_put(out, which->field->name);
        return;
    }
    text_put(out, "contexts.");
    text_put(out, all->context_name);
    text_put(out, words[which->kind]);
    text_put(out, which->kind == IN_AFFINITY ? all->tags.names[which->tag] : "");
}

static void put_tags(text *out, uint64_t mask, const tag_table *tags)
{
    const char *before = "";
    text_put(out, "[");
    for (unsigned tag = 0; tag < tags->count; tag++) {
        if (has_tag(mask, tag)) {
            text_put(out, before);
            text_put(out, tags->names[tag]);
            before = ", ";
        }
    }
    text_put(out, "]");
}

void put_difference_value(text *out, const differences *all, const difference *which, int side)
{
    const ie_context *context = &all->contexts[side];
    const ie_field *field = which->field;
    if (which->kind == IN_FIELD)
        text_put(out, as_field_value(field, ie_field_get(field, &all->profiles[side])).text);
    else if (which->kind == IN_FALLBACK)
        text_put(out, as_float(context->fallback_affinity).text);
    else if (which->kind != IN_AFFINITY)
        put_tags(out, which->kind == IN_REQUIRED ? context->required_tags : context->excluded_tags,
                 &all->tags);
    else if (has_tag(context->affinity_tags, which->tag))
        text_put(out, as_float(context->affinity[which->tag]).text);
    else
        text_put(out, "none");
}
