/* Profiles and contexts, from what was written. */
#include "tool/tuning/private.h"

#include <stdlib.h>

size_t look_up_name(document *document, const names *known, const char *what, value name)
{
    size_t number = name.node && name.text ? names_find(known, name.text) : NOT_FOUND;
    if (number != NOT_FOUND || !name.node || !name.text || has_too_many_mistakes(document))
        return number;
    guess guess = {.typed = name.text};
    EACH (const char *const, other, *known) {
        if (**other) /* in the map's lists, an empty name holds the place of number 0 */
            guess_offer(&guess, *other);
    }
    unknown(document, name.node, what, &guess);
    return NOT_FOUND;
}

static unsigned bit_of(tag_table *tags, arena *arena, document *document, const cJSON *node,
                       const char *name)
{
    unsigned known = tags->count;
    unsigned bit;
    if (!tag_bit(tags, name, &bit))
        mistake(document, node, "\"%s\" is one tag too many: there may be %d different ones", name,
                IE_MAX_TAGS);
    else if (bit == known)
        tags->names[bit] = arena_text(arena, name, strlen(name));
    return bit;
}

uint64_t tags_in(tag_table *tags, arena *arena, document *document, const value *list)
{
    uint64_t mask = 0;
    EACH (const value, tag, *list)
        mask |= UINT64_C(1) << bit_of(tags, arena, document, tag->node, tag->text);
    return mask;
}

static void apply_contexts(const profile_home *home, document *document, const value *contexts,
                           draft *draft)
{
    EACH (const context_spec, spec, *contexts) {
        const char *name = spec->node->string;
        ie_context *context = draft_context(draft, arena_text(home->arena, name, strlen(name)));
        if (draft->contexts.count > IE_MAX_CONTEXTS) {
            mistake(document, spec->node, "this is one context too many: a profile may have %d",
                    IE_MAX_CONTEXTS);
            return;
        }
        *context = ie_context_default();
        context->fallback_affinity =
            (float)number_or(spec->fallback_affinity, context->fallback_affinity);
        context->required_tags = tags_in(home->tags, home->arena, document, &spec->require);
        context->excluded_tags = tags_in(home->tags, home->arena, document, &spec->exclude);
        EACH (const value, affinity, spec->affinity) {
            const cJSON *node = affinity->node;
            ie_context_set_affinity(context,
                                    bit_of(home->tags, home->arena, document, node, node->string),
                                    (float)affinity->number);
        }
        if (context->required_tags & context->excluded_tags)
            mistake(document, spec->exclude.node,
                    "a context may not both require and exclude a tag");
    }
}

static void add_contexts(draft *to, const draft *from)
{
    for (size_t i = 0; i < from->contexts.count; i++)
        *draft_context(to, from->context_names.items[i]) = from->contexts.items[i];
}

draft default_draft(const profile_home *home)
{
    draft made = {.fields = ie_profile_default()};
    reset_fields(ie_fields, IE_FIELD_COUNT, home->units_per_meter, &made.fields);
    return made;
}

profile *finish_profile(const profile_home *home, draft *draft, const char *name)
{
    if (draft->contexts.count == 0)
        draft_context(draft, "default");
    return draft_finish(draft, name, home->arena);
}

void add_default_profile(tuning *tuning)
{
    draft draft = tuning->shared ? draft_from(tuning->shared) : default_draft(&tuning->home);
    tuning_add_profile(tuning, finish_profile(&tuning->home, &draft, "default"));
}

static bool apply_file(const profile_home *home, const char *path, const chain *link, draft *draft,
                       text *problem);

static bool apply_named_file(const profile_home *home, document *from, value name,
                             const chain *outer, draft *draft)
{
    chain link = {.outer = outer};
    const char *path = follow_path(from, name, "profile", &link, home->arena);
    bool applied = path && apply_file(home, path, &link, draft, from->problem);
    from->mistakes += !applied;
    return applied;
}

static bool apply_file(const profile_home *home, const char *path, const chain *link, draft *draft,
                       text *problem)
{
    document file;
    profile_spec spec = {0};
    bool applied = read_file_as(&file, path, FILE_PROFILE, &spec, home->arena, problem) &&
                   (!spec.extends.node || apply_named_file(home, &file, spec.extends, link, draft));
    if (applied) {
        apply_fields(ie_fields, IE_FIELD_COUNT, spec.fields, &draft->fields);
        apply_contexts(home, &file, &spec.contexts, draft);
    }
    applied &= file.mistakes == 0;
    document_free(&file);
    return applied;
}

bool apply_profile_file(const profile_home *home, const char *path, draft *draft, text *problem)
{
    return apply_file(home, path, NULL, draft, problem);
}

/* What one layer says of a profile. */
typedef struct definition {
    const tuning_layer *layer;
    const profile_spec *spec;
    const struct definition *beneath;
} definition;

typedef struct profile_builder {
    const profile_home *home;
    const tuning_layers *layers;
    ARRAY(draft) shared; /* each layer's contexts */
    names names;
    ARRAY(const definition *) topmost; /* numbered as names */
    ARRAY(const definition *) applied; /* to the profile being built, in order */
} profile_builder;

static bool apply_definition(profile_builder *builder, const definition *own, const chain *outer,
                             draft *draft);

static bool apply_base(profile_builder *builder, const definition *own, const chain *link,
                       draft *draft)
{
    document *document = own->layer->document;
    value name = own->spec->extends;
    if (!name.node)
        return !own->beneath || apply_definition(builder, own->beneath, link, draft);
    if (names_find(&builder->names, name.text) == NOT_FOUND && ends_with(name.text, ".json"))
        return apply_named_file(builder->home, document, name, link, draft);
    size_t number = look_up_name(document, &builder->names, "profile", name);
    if (number == NOT_FOUND)
        return false;
    const definition *base = builder->topmost.items[number];
    return may_extend(document, name.node, &(chain){link, base, NULL}) &&
           apply_definition(builder, base, link, draft);
}

static bool apply_definition(profile_builder *builder, const definition *own, const chain *outer,
                             draft *draft)
{
    if (own->spec->path.text)
        return apply_named_file(builder->home, own->layer->document, own->spec->path, outer, draft);
    if (!apply_base(builder, own, &(chain){outer, own, NULL}, draft))
        return false;
    apply_fields(ie_fields, IE_FIELD_COUNT, own->spec->fields, &draft->fields);
    APPEND(builder->applied) = own;
    return true;
}

static const profile *build_profile(profile_builder *builder, const definition *own)
{
    const profile_home *home = builder->home;
    const cJSON *node = own->spec->path.node;
    draft draft = default_draft(home);
    builder->applied.count = 0;
    bool applied = apply_definition(builder, own, NULL, &draft);
    /* A profile's own contexts replace its layer's, and a later layer's replace both. */
    for (size_t i = 0; i < builder->layers->count; i++) {
        const tuning_layer *layer = &builder->layers->items[i];
        add_contexts(&draft, &builder->shared.items[i]);
        EACH (const definition *const, part, builder->applied) {
            if ((*part)->layer == layer)
                apply_contexts(home, layer->document, &(*part)->spec->contexts, &draft);
        }
    }
    const profile *built =
        finish_profile(home, &draft, arena_text(home->arena, node->string, strlen(node->string)));
    if (applied && !built->prepared.valid) {
        text why = {0};
        explain_invalid_profile(built, &why);
        mistake(own->layer->document, node, "%s", text_string(&why));
        text_free(&why);
    }
    return built;
}

void apply_profiles(tuning *tuning, const tuning_layers *layers)
{
    const profile_home *home = &tuning->home;
    profile_builder builder = {.home = home, .layers = layers};
    draft everyones = default_draft(home);
    EACH (const tuning_layer, layer, *layers) {
        draft *shared = &APPEND(builder.shared);
        apply_contexts(home, layer->document, &layer->contexts, shared);
        add_contexts(&everyones, shared);
        EACH (const profile_spec, spec, layer->profiles) {
            size_t number = names_add(&builder.names, spec->path.node->string);
            definition own = {layer, spec, AT(builder.topmost, number)};
            builder.topmost.items[number] = arena_copy(home->arena, &own, 1, sizeof own);
        }
    }
    tuning->shared = draft_finish(&everyones, "", home->arena);
    /* Profiles extend each other, so later mistakes would mostly repeat the first. */
    EACH (const definition *const, own, builder.topmost) {
        if (!layers_have_mistakes(layers))
            tuning_add_profile(tuning, build_profile(&builder, *own));
    }
    EACH (draft, shared, builder.shared)
        draft_free(shared);
    free(builder.shared.items);
    free(builder.topmost.items);
    free(builder.applied.items);
    names_free(&builder.names);
}
