#include "tool/scenario/resolve.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHAIN = 64 };

typedef struct context_spec {
    const cJSON *node;
    value affinity, fallback_affinity, require, exclude;
} context_spec;

typedef struct profile_spec {
    value path; /* has the node, and the text too if a file stands in for the object */
    value version, extends, contexts, fields[IE_FIELD_COUNT];
} profile_spec;

static bool is_text(const cJSON *node)
{
    return cJSON_IsString(node);
}

const form a_version = {FORM_NUMBER, FORM_WHOLE, .low = 1, .high = SCENARIO_VERSION};

static const form affinities = {FORM_DICTIONARY, .item = &a_unit};
static const key context_keys[] = {
    KEY(context_spec, affinity, affinities, "for each tag, how much it interests"),
    KEY(context_spec, fallback_affinity, a_unit, "for a candidate with none of those tags"),
    KEY(context_spec, require, a_name_list, "tags that a candidate needs all of"),
    KEY(context_spec, exclude, a_name_list, "tags that rule a candidate out"),
    {0},
};
static const form a_context = OBJECT(context_spec, context_keys);
const form contexts_by_name = {FORM_DICTIONARY, .item = &a_context};

static const form the_fields = {.kind = FORM_OBJECT, .flags = FORM_FIELDS};
static const key profile_keys[] = {
    KEY(profile_spec, extends, a_text, "the profile that this one starts from"),
    KEYS_OF(the_fields, profile_spec, fields),
    {0},
};
static const form a_profile = OBJECT(profile_spec, profile_keys);
static const form a_path = {FORM_TEXT, .fits = is_text};
static const form *const profile_forms[] = {&a_path, &a_profile, NULL};
static const form a_profile_or_path = {FORM_EITHER, .options = profile_forms,
                                       .size = sizeof(profile_spec)};
const form profiles_by_name = {FORM_DICTIONARY, .item = &a_profile_or_path};

static const key file_keys[] = {
    KEY(profile_spec, version, a_version, "the version of this format"),
    KEY(profile_spec, contexts, contexts_by_name, "what observers care about in each situation"),
    {.form = &a_profile},
    {0},
};
const form a_profile_file = OBJECT(profile_spec, file_keys);

bool could_be_a_profile_file(const cJSON *root)
{
    arena arena = {0};
    loading forms = {.arena = &arena};
    key_list keys = keys_of(&forms, &a_profile_file);
    bool tunes = false, has_unknown = false;
    for (const cJSON *child = root->child; child; child = child->next) {
        const key *known = key_for(keys, child);
        tunes |= known && known->form != &a_version;
        has_unknown |= !known && !is_ignored_key(&a_profile_file, child->string);
    }
    loading_free(&forms);
    arena_free(&arena);
    return tunes || !has_unknown;
}

bool check_version(document *document)
{
    const cJSON *version = member(document->root, "version");
    if (!cJSON_IsNumber(version) || version->valuedouble < SCENARIO_VERSION + 1)
        return true;
    return mistake(document, version,
                   "this file is version %s, and interest %s reads version %d; upgrade to read it",
                   as_double(version->valuedouble).text, IE_VERSION, SCENARIO_VERSION);
}

static const char *kept(const profile_home *home, const char *name)
{
    return arena_text(home->arena, name, strlen(name));
}

static unsigned bit_of(const profile_home *home, document *document, const cJSON *node,
                       const char *name)
{
    unsigned known = home->tags->count;
    unsigned bit;
    if (!tag_bit(home->tags, name, &bit))
        mistake(document, node, "\"%s\" is one tag too many: there may be %d different ones", name,
                IE_MAX_TAGS);
    else if (bit == known)
        home->tags->names[bit] = kept(home, name);
    return bit;
}

uint64_t tags_in(const profile_home *home, document *document, const value *list)
{
    uint64_t mask = 0;
    EACH (const value, tag, *list)
        mask |= UINT64_C(1) << bit_of(home, document, tag->node, tag->text);
    return mask;
}

static void apply_contexts(const profile_home *home, document *document, const value *contexts,
                           draft *draft)
{
    EACH (const context_spec, spec, *contexts) {
        ie_context *context = draft_context(draft, kept(home, spec->node->string));
        if (draft->contexts.count > IE_MAX_CONTEXTS) {
            mistake(document, spec->node, "this is one context too many: a profile may have %d",
                    IE_MAX_CONTEXTS);
            return;
        }
        *context = ie_context_default();
        context->fallback_affinity =
            (float)number_or(spec->fallback_affinity, context->fallback_affinity);
        context->required_tags = tags_in(home, document, &spec->require);
        context->excluded_tags = tags_in(home, document, &spec->exclude);
        EACH (const value, affinity, spec->affinity)
            ie_context_set_affinity(context,
                                    bit_of(home, document, affinity->node, affinity->node->string),
                                    (float)affinity->number);
        if (context->required_tags & context->excluded_tags)
            mistake(document, spec->exclude.node,
                    "a context may not both require and exclude a tag");
    }
}

static void apply_fields(const profile_spec *spec, draft *draft)
{
    for (size_t i = 0; i < IE_FIELD_COUNT; i++) {
        const value *given = &spec->fields[i];
        if (given->node)
            ie_field_set(&ie_fields[i], &draft->fields,
                         ie_fields[i].flags & IE_FIELD_DURATION ? (double)given->ms
                                                                : given->number);
    }
}

draft default_draft(const profile_home *home)
{
    draft made = {.fields = ie_profile_default()};
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        if (field->flags & IE_FIELD_DISTANCE)
            ie_field_set(field, &made.fields, field->initial * home->units_per_meter);
    }
    return made;
}

/* The profiles or files that are being extended, innermost first. */
typedef struct chain {
    const struct chain *outer;
    const void *profile;
    const char *file;
} chain;

static bool may_extend(document *document, const cJSON *node, const chain *link)
{
    size_t length = 0;
    for (const chain *outer = link->outer; outer; outer = outer->outer, length++) {
        if (link->file ? same_text(outer->file, link->file) : outer->profile == link->profile)
            return mistake(document, node, "this makes a cycle: \"%s\" ends up extending itself",
                           node->valuestring);
    }
    return length <= LONGEST_CHAIN ||
           mistake(document, node, "profiles extend each other deeper than the limit of %d",
                   LONGEST_CHAIN);
}

static bool apply_file(const profile_home *home, const char *path, const chain *link, draft *draft,
                       text *problem);

static bool apply_named_file(const profile_home *home, document *from, value name,
                             const chain *outer, draft *draft)
{
    const char *path = path_beside(home->arena, from->name, name.text);
    if (kind_of_path(path) != PATH_FILE)
        return mistake(from, name.node, "there is no profile file %s", path);
    char *real = real_path(path);
    chain link = {outer, NULL, real ? real : path};
    bool applied =
        may_extend(from, name.node, &link) && apply_file(home, path, &link, draft, from->problem);
    from->mistakes += !applied;
    free(real);
    return applied;
}

static bool apply_file(const profile_home *home, const char *path, const chain *link, draft *draft,
                       text *problem)
{
    document file;
    loading loading = {.document = &file, .arena = home->arena};
    profile_spec spec = {0};
    bool applied = document_load(&file, path, problem) && check_version(&file) &&
                   (!member(file.root, "clock") ||
                    complain(problem, "%s is a scenario, not a profile file", path)) &&
                   read_form(&loading, &a_profile_file, file.root, &spec) &&
                   (!spec.extends.node || apply_named_file(home, &file, spec.extends, link, draft));
    if (applied) {
        apply_fields(&spec, draft);
        apply_contexts(home, &file, &spec.contexts, draft);
    }
    applied &= file.mistakes == 0;
    loading_free(&loading);
    document_free(&file);
    return applied;
}

bool apply_profile_file(const profile_home *home, const char *path, draft *draft, text *problem)
{
    return apply_file(home, path, NULL, draft, problem);
}

profile *finish_profile(const profile_home *home, draft *draft, const char *name)
{
    if (draft->contexts.count == 0)
        draft_context(draft, "default");
    return draft_finish(draft, name, home->arena);
}

const profile *load_profile_file(const profile_home *home, const char *path, text *problem)
{
    draft draft = default_draft(home);
    bool applied = apply_profile_file(home, path, &draft, problem);
    const profile *loaded =
        finish_profile(home, &draft, path_stem(home->arena, path_file_name(path)));
    if (applied && !loaded->prepared.valid) {
        text_print(problem, "%s: ", path);
        explain_invalid_profile(loaded, problem);
        text_put(problem, "\n");
    }
    return applied && loaded->prepared.valid ? loaded : NULL;
}

static bool apply_profile(scenario *scenario, const profile_spec *spec, const chain *outer,
                          draft *draft)
{
    profile_home home = home_of(scenario);
    document *document = &scenario->document;
    chain link = {outer, spec, NULL};
    if (spec->path.text)
        return apply_named_file(&home, document, spec->path, outer, draft);
    if (spec->extends.node) {
        const char *name = spec->extends.text;
        if (names_find(&scenario->profile_names, name) == NOT_FOUND && ends_with(name, ".json")) {
            if (!apply_named_file(&home, document, spec->extends, &link, draft))
                return false;
        } else {
            size_t number = look_up(scenario, &scenario->profile_names, "profile", spec->extends);
            if (number == NOT_FOUND)
                return false;
            const profile_spec *base = (const profile_spec *)scenario->profiles.items + number;
            if (!may_extend(document, spec->extends.node, &(chain){&link, base, NULL}) ||
                !apply_profile(scenario, base, &link, draft))
                return false;
        }
    }
    apply_fields(spec, draft);
    return true;
}

static void add_profile(scenario *scenario, const profile_spec *spec, const draft *shared,
                        const char *name)
{
    profile_home home = home_of(scenario);
    draft draft = default_draft(&home);
    bool applied = apply_profile(scenario, spec, NULL, &draft);
    for (size_t i = 0; i < shared->contexts.count; i++)
        *draft_context(&draft, shared->context_names.items[i]) = shared->contexts.items[i];
    const profile *built = finish_profile(&home, &draft, name);
    APPEND(scenario->built_profiles) = built;
    if (applied && !built->prepared.valid) {
        text why = {0};
        explain_invalid_profile(built, &why);
        mistake(&scenario->document, spec->path.node, "%s", text_string(&why));
        text_free(&why);
    }
}

void resolve_profiles(scenario *scenario)
{
    profile_home home = home_of(scenario);
    draft shared = {0};
    apply_contexts(&home, &scenario->document, &scenario->contexts, &shared);
    EACH (const profile_spec, spec, scenario->profiles)
        names_add(&scenario->profile_names, spec->path.node->string);
    if (scenario->profiles.count == 0)
        add_profile(scenario, &(profile_spec){0}, &shared,
                    names_keep(&scenario->profile_names, "default"));
    /* Profiles extend each other, so later mistakes would mostly repeat the first. */
    EACH (const profile_spec, spec, scenario->profiles) {
        if (scenario->document.mistakes == 0)
            add_profile(scenario, spec, &shared, spec->path.node->string);
    }
    draft_free(&shared);
}
