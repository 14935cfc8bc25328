/* A tuned profile as a file that -p and scenarios take. */
#include "commands/tune/tune.h"

#include <stdlib.h>

/* The file's parts: its fields, and then its contexts. Profiles that share one must agree on it. */
typedef struct profile_parts {
    text fields;
    names contexts;
    ARRAY(text) bodies; /* numbered as the contexts */
} profile_parts;

static void put_fields(text *out, const ie_profile *fields)
{
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        double value = ie_field_get(field, fields);
        if (!(field->flags & IE_FIELD_OPTIONAL) || value != field->initial)
            text_print(out, ",\n  \"%s\": %s", field->name, as_field_value(field, value).text);
    }
}

/* In order of name, since each run numbers its tags in its own way. */
static unsigned first_by_name(const tag_table *tags, uint64_t mask)
{
    unsigned first = ie_lowest_bit(mask);
    for (; mask; mask &= mask - 1) {
        unsigned bit = ie_lowest_bit(mask);
        if (strcmp(tags->names[bit], tags->names[first]) < 0)
            first = bit;
    }
    return first;
}

static void put_tags(text *out, const char *key, const tag_table *tags, uint64_t mask,
                     const float *affinities)
{
    if (!mask)
        return;
    text_print(out, "\"%s\": %s", key, affinities ? "{" : "[");
    while (mask) {
        unsigned bit = first_by_name(tags, mask);
        mask &= ~(UINT64_C(1) << bit);
        json_string(&(json_writer){.out = out}, NULL, tags->names[bit]);
        if (affinities)
            text_print(out, ": %s", as_float(affinities[bit]).text);
        text_put(out, mask ? ", " : affinities ? "}, " : "], ");
    }
}

void put_context(text *out, const ie_context *context, const tag_table *tags)
{
    text_put(out, "{");
    put_tags(out, "affinity", tags, context->affinity_tags, context->affinity);
    put_tags(out, "require", tags, context->required_tags, NULL);
    put_tags(out, "exclude", tags, context->excluded_tags, NULL);
    text_print(out, "\"fallback_affinity\": %s}", as_float(context->fallback_affinity).text);
}

/* Takes over the new text. */
static bool agrees(text *kept, text *new)
{
    bool same = !kept->size || same_text(text_string(kept), text_string(new));
    text_free(kept);
    *kept = *new;
    return same;
}

/* A context that the scenario gives to every profile anyway is left for it to go on giving. */
static bool scenario_gives(const varied_profile *varied, const char *name, text *body)
{
    bool gives = true;
    EACH (const profile *const, written, varied->source->scenario->built_profiles) {
        size_t place = profile_find_context(*written, name);
        text own = {0};
        if (place != NOT_FOUND)
            put_context(&own, &(*written)->prepared.profile.contexts[place], varied->tags);
        gives &= same_text(text_string(&own), text_string(body));
        text_free(&own);
    }
    return gives;
}

static bool add_profile(profile_parts *parts, const varied_profile *varied)
{
    const profile *changed = &varied->profile;
    const ie_profile *fields = &changed->prepared.profile;
    text words = {0};
    put_fields(&words, fields);
    bool fits = agrees(&parts->fields, &words);
    for (size_t i = 0; i < fields->context_count; i++) {
        text body = {0};
        put_context(&body, &fields->contexts[i], varied->tags);
        if (scenario_gives(varied, changed->context_names[i], &body)) {
            text_free(&body);
            continue;
        }
        size_t number = names_add(&parts->contexts, changed->context_names[i]);
        fits &= agrees(&AT(parts->bodies, number), &body);
    }
    return fits;
}

static void put_file(text *out, profile_parts *parts)
{
    text_print(out, "{\n  \"version\": %d", SCENARIO_VERSION);
    text_put(out, text_string(&parts->fields));
    for (size_t i = 0; i < parts->bodies.count; i++) {
        text_put(out, i ? ",\n    " : ",\n  \"contexts\": {\n    ");
        json_string(&(json_writer){.out = out}, NULL, parts->contexts.items[i]);
        text_put(out, ": ");
        text_put(out, text_string(&parts->bodies.items[i]));
    }
    text_put(out, parts->bodies.count ? "\n  }\n}\n" : "\n}\n");
}

bool write_tuned_profile(text *out, const evaluator *evaluator, text *problem)
{
    profile_parts parts = {0};
    bool fits = true;
    varied_profile own;
    for (size_t i = 0; fits && find_varied_profile(evaluator, evaluator->plan.parameters, i, &own);
         i++)
        fits = add_profile(&parts, &own) ||
               complain(problem,
                        "one file cannot hold profiles that differ, as \"%s\" of %s does; "
                        "choose one with -p, or with --vary PROFILE.FIELD",
                        own.profile.name, own.source->name);
    if (fits)
        put_file(out, &parts);
    EACH (text, body, parts.bodies)
        text_free(body);
    free(parts.bodies.items);
    names_free(&parts.contexts);
    text_free(&parts.fields);
    return fits;
}
