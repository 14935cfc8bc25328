/* A scenario's `contexts` and `profiles`. */
#include "commands/export/slice.h"

static bool is_plain(const ie_context *context)
{
    return !context->affinity_tags && !context->required_tags && !context->excluded_tags &&
           context->fallback_affinity == ie_context_default().fallback_affinity;
}

bool profile_list_names_contexts(const profile_list *list)
{
    const listed_context *first = list->contexts.items;
    return list->context_names.count > 1 || first->from_a_file ||
           !same_text(first->name, "default") || !is_plain(first->context);
}

static void write_context(json_writer *json, const listed_context *listed, const tag_table *tags)
{
    const ie_context *context = listed->context;
    json_object(json_newline(json), listed->name);
    if (context->affinity_tags) {
        json_object(json, "affinity");
        for (unsigned bit = 0; bit < tags->count; bit++) {
            if (context->affinity_tags >> bit & 1)
                json_float(json, tags->names[bit], context->affinity[bit]);
        }
        json_close(json);
    }
    if (context->fallback_affinity != ie_context_default().fallback_affinity)
        json_float(json, "fallback_affinity", context->fallback_affinity);
    if (context->required_tags)
        write_tag_names(json, "require", context->required_tags, tags);
    if (context->excluded_tags)
        write_tag_names(json, "exclude", context->excluded_tags, tags);
    json_close(json);
}

static void write_contexts(json_writer *json, const profile_list *list)
{
    bool any = false;
    EACH (const listed_context, listed, list->contexts)
        any |= !listed->from_a_file;
    if (!any || !profile_list_names_contexts(list))
        return;
    json_object(json_newline(json), "contexts");
    EACH (const listed_context, listed, list->contexts) {
        if (!listed->from_a_file)
            write_context(json, listed, &list->tags);
    }
    json_close_below(json);
}

static void write_profile(json_writer *json, const profile_list *list, const listed_profile *listed)
{
    ie_profile base = list->defaults;
    json_object(json, listed->name);
    if (listed->base != NOT_FOUND) {
        base = list->profiles.items[listed->base].fields;
        json_string(json, "extends", list->profiles.items[listed->base].name);
    }
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        double value = ie_field_get(field, &listed->fields);
        if (value == ie_field_get(field, &base))
            continue;
        /* A game's "for ever" is longer than a scenario can say, and than any run. */
        int64_t ms = value < (double)LONGEST_TIME_MS ? (int64_t)value : LONGEST_TIME_MS;
        json_raw(json, field->name,
                 (field->flags & IE_FIELD_DURATION ? as_seconds(ms) : as_float((float)value)).text);
    }
    json_close(json);
}

void write_profiles(json_writer *json, const profile_list *list)
{
    size_t written = 0;
    if (list->tuning_path)
        json_string(json_newline(json), "tuning", list->tuning_path);
    write_contexts(json, list);
    EACH (const listed_profile, listed, list->profiles) {
        if (listed->is_in_tuning_file)
            continue;
        if (written++ == 0)
            json_object(json_newline(json), "profiles");
        if (listed->path)
            json_string(json_newline(json), listed->name, listed->path);
        else
            write_profile(json_newline(json), list, listed);
    }
    if (written)
        json_close_below(json);
}
