/* Settings that a profile's own numbers keep from acting. */
#include "tool/scenario/private.h"

/* A field does nothing while another has a certain value. */
static const struct dependency {
    const char *field, *other;
    int value;
} dependencies[] = {
    {"look_away", "max_stare", 0},
    {"override_margin", "min_dwell", 0},
    {"novelty_half_life", "novelty_beta", 0},
    {"angle_sharpness", "angle_floor", 1},
    {"angle_floor", "angle_sharpness", 0},
    {"reaction_hurry", "reaction", 0},
    {"forget_after", "habituation", 0},
};
enum { LOOK_AWAY_DEPENDENCY = 1 << 0 };

static const ie_field *field_called(const char *name)
{
    const ie_field *field = ie_fields;
    while (!same_text(field->name, name))
        field++;
    return field;
}

/* A bit for each dependency whose field can act. */
static unsigned acting_in(const profile *profile)
{
    unsigned acting = 0;
    for (size_t i = 0; i < COUNT_OF(dependencies); i++) {
        double other =
            ie_field_get(field_called(dependencies[i].other), &profile->prepared.profile);
        acting |= other != dependencies[i].value ? 1u << i : 0;
    }
    return acting;
}

/* A default gets no warning, since some files list every field. */
static void warn_of_fields(file_warnings *warnings, const cJSON *written, const profile *profile,
                           unsigned acting)
{
    for (size_t i = 0; i < COUNT_OF(dependencies); i++) {
        const ie_field *field = field_called(dependencies[i].field);
        if (!(acting >> i & 1) && ie_field_get(field, &profile->prepared.profile) != field->initial)
            warn_of(warnings, member(written, field->name), "%s has no effect while %s is %d",
                    field->name, dependencies[i].other, dependencies[i].value);
    }
}

static void warn_of_file(const char *path, const profile *profile, unsigned acting, text *out)
{
    document file;
    text ignored = {0}; /* it has loaded once already */
    if (document_load(&file, path, &ignored))
        warn_of_fields(&(file_warnings){.document = &file, .out = out}, file.root, profile, acting);
    document_free(&file);
    text_free(&ignored);
}

/* `elsewhere` has the fields that act whatever the profile says. */
static void warn_of_profiles(file_warnings *warnings, const tuning *tuning, unsigned elsewhere)
{
    /* A field may be there for a profile that extends this one. */
    const cJSON *profiles = member(warnings->document->root, "profiles"), *written;
    cJSON_ArrayForEach(written, profiles)
    {
        if (member(written, "extends"))
            elsewhere |= acting_in(profile_called(tuning, written->string));
    }
    names files = {0};
    cJSON_ArrayForEach(written, profiles)
    {
        if (cJSON_IsNull(written))
            continue;
        const profile *profile = profile_called(tuning, written->string);
        unsigned acting = acting_in(profile) | elsewhere;
        size_t known = files.count;
        if (!cJSON_IsString(written))
            warn_of_fields(warnings, written, profile, acting);
        else if (names_add(&files, written->valuestring) == known)
            warn_of_file(path_beside(&files.arena, warnings->document->name, written->valuestring),
                         profile, acting, warnings->out);
    }
    names_free(&files);
}

static bool lists(const cJSON *list, const char *name)
{
    const cJSON *item;
    cJSON_ArrayForEach(item, list)
    {
        if (same_text(item->valuestring, name))
            return true;
    }
    return same_text(cJSON_GetStringValue(list), name);
}

static void warn_of_affinities(file_warnings *warnings, const tuning *tuning)
{
    bool is_weighed = tuning->profiles.count == 0;
    EACH (const profile *const, profile, tuning->profiles)
        is_weighed |= (*profile)->prepared.profile.affinity_weight > 0;
    const cJSON *context, *affinity;
    cJSON_ArrayForEach(context, member(warnings->document->root, "contexts"))
    {
        const cJSON *affinities = member(context, "affinity");
        if (!is_weighed && cJSON_GetArraySize(affinities))
            warn_of(warnings, affinities, "affinity has no effect while affinity_weight is 0");
        cJSON_ArrayForEach(affinity, affinities)
        {
            if (lists(member(context, "exclude"), affinity->string))
                warn_of(warnings, affinity,
                        "this affinity has no effect, since the context excludes \"%s\"",
                        affinity->string);
        }
    }
}

static bool gives_grace(const scenario *scenario, value name)
{
    return name.text &&
           profile_called(&scenario->tuning, name.text)->prepared.profile.lost_grace_ms > 0;
}

static void warn_of_on_lost(file_warnings *warnings, const scenario *scenario)
{
    /* These may give everyone another profile. */
    bool is_checked_with_grace = false;
    EACH (const expectation, expected, scenario->expect)
        is_checked_with_grace |= gives_grace(scenario, expected->profile);
    EACH (const golden_run, run, scenario->golden)
        is_checked_with_grace |= gives_grace(scenario, run->profile);
    const cJSON *previous = NULL; /* the members of an actor share theirs */
    EACH (const observer, observer, scenario->observers) {
        if (!observer->on_lost.node || observer->on_lost.node == previous)
            continue;
        previous = observer->on_lost.node;
        bool has_grace = is_checked_with_grace;
        EACH (const keyframe, key, observer->profile)
            has_grace |= gives_grace(scenario, key->value);
        if (!has_grace)
            warn_of(warnings, observer->on_lost.node,
                    "on_lost can never fire while lost_grace is 0; give this observer's profile a "
                    "lost_grace, such as 1");
        if (on_lost_of(&scenario->tuning, observer->name.text)->spread &&
            !scenario->tuning.options.follow_links)
            warn_of(warnings, observer->on_lost.fields[ON_LOST_ROW_spread].node,
                    "suspicion spreads along links, so give the map \"links\"");
    }
}

static void warn_of_seeds(file_warnings *warnings, const scenario *scenario)
{
    EACH (const profile *const, profile, scenario->tuning.profiles) {
        if ((*profile)->prepared.profile.variety > 0)
            return;
    }
    EACH (const actor, actor, scenario->actors) {
        if (!actor->scatter.node)
            warn_of(warnings, actor->observer.seed.node,
                    "seed has no effect on an actor with no \"scatter\", while variety is 0");
    }
}

void warn_of_unused_tuning(file_warnings *warnings, const scenario *scenario)
{
    warn_of_on_lost(warnings, scenario);
    warn_of_seeds(warnings, scenario);
    bool has_rests = false;
    EACH (const observer, observer, scenario->observers)
        has_rests |= observer->memory.resting.count > 0;
    warn_of_profiles(warnings, &scenario->tuning, has_rests ? LOOK_AWAY_DEPENDENCY : 0);
    warn_of_affinities(warnings, &scenario->tuning);
}

void warn_of_tuning_file(const char *path, const tuning *loaded, text *out)
{
    if (!loaded->shared) {
        warn_of_file(path, loaded->profiles.items[0], acting_in(loaded->profiles.items[0]), out);
        return;
    }
    document file;
    text ignored = {0};
    file_warnings warnings = {.document = &file, .out = out};
    if (document_load(&file, path, &ignored)) {
        warn_of_misspelt_states(&warnings, loaded);
        warn_of_profiles(&warnings, loaded, 0);
        warn_of_affinities(&warnings, loaded);
    }
    document_free(&file);
    text_free(&ignored);
}
