/* A scenario's `contexts` and `profiles`. */
#include "commands/export/scenario_text.h"

void put_tag_names(text *out, uint64_t mask, const tag_table *tags)
{
    const char *before = "";
    text_put(out, "[");
    for (unsigned bit = 0; bit < tags->count; bit++) {
        if (mask >> bit & 1) {
            text_put(out, before);
            put_json(out, tags->names[bit]);
            before = ", ";
        }
    }
    text_put(out, "]");
}

static bool is_plain(const ie_context *context)
{
    return !context->affinity_tags && !context->required_tags && !context->excluded_tags &&
           context->fallback_affinity == ie_context_default().fallback_affinity;
}

bool repertoire_names_contexts(const repertoire *list)
{
    const listed_context *first = list->contexts.items;
    return list->context_names.count > 1 || first->from_a_file ||
           !same_text(first->name, "default") || !is_plain(first->context);
}

static void write_context(json_layout *layout, const listed_context *listed, const tag_table *tags)
{
    const ie_context *context = listed->context;
    layout_line(layout);
    layout_open(layout, listed->name, '{');
    if (context->affinity_tags) {
        layout_open(layout, "affinity", '{');
        for (unsigned bit = 0; bit < tags->count; bit++) {
            if (context->affinity_tags >> bit & 1)
                text_put(layout_item(layout, tags->names[bit]),
                         as_float(context->affinity[bit]).text);
        }
        layout_close(layout, '}');
    }
    if (context->fallback_affinity != ie_context_default().fallback_affinity)
        text_put(layout_item(layout, "fallback_affinity"),
                 as_float(context->fallback_affinity).text);
    if (context->required_tags)
        put_tag_names(layout_item(layout, "require"), context->required_tags, tags);
    if (context->excluded_tags)
        put_tag_names(layout_item(layout, "exclude"), context->excluded_tags, tags);
    layout_close(layout, '}');
}

static void write_contexts(json_layout *layout, const repertoire *list)
{
    bool any = false;
    EACH (const listed_context, listed, list->contexts)
        any |= !listed->from_a_file;
    if (!any || !repertoire_names_contexts(list))
        return;
    layout_line(layout);
    layout_open(layout, "contexts", '{');
    EACH (const listed_context, listed, list->contexts) {
        if (!listed->from_a_file)
            write_context(layout, listed, &list->tags);
    }
    layout_close_below(layout, '}');
}

static void write_profile(json_layout *layout, const repertoire *list, const listed_profile *listed)
{
    ie_profile base = list->defaults;
    layout_open(layout, listed->name, '{');
    if (listed->base != NOT_FOUND) {
        base = list->profiles.items[listed->base].fields;
        put_json(layout_item(layout, "extends"), list->profiles.items[listed->base].name);
    }
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        double value = ie_field_get(field, &listed->fields);
        if (value == ie_field_get(field, &base))
            continue;
        /* A game's "for ever" is longer than a scenario can say, and than any run. */
        int64_t ms = value < (double)LONGEST_TIME_MS ? (int64_t)value : LONGEST_TIME_MS;
        text_put(layout_item(layout, field->name),
                 (field->flags & IE_FIELD_DURATION ? as_seconds(ms) : as_float((float)value)).text);
    }
    layout_close(layout, '}');
}

void write_repertoire(json_layout *layout, const repertoire *list)
{
    write_contexts(layout, list);
    layout_line(layout);
    layout_open(layout, "profiles", '{');
    EACH (const listed_profile, listed, list->profiles) {
        layout_line(layout);
        if (listed->path)
            put_json(layout_item(layout, listed->name), listed->path);
        else
            write_profile(layout, list, listed);
    }
    layout_close_below(layout, '}');
}
