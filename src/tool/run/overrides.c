#include "tool/run/run.h"

#include <float.h>
#include <stdlib.h>

typedef struct override {
    setting setting;
    double value;
    bool applied;
} override;

typedef struct declared {
    const profile *written;
    const profile *in_force; /* NULL until it is settled */
    bool used;
} declared;

typedef struct choice {
    const char *old, *new; /* with no `old`, for everyone */
} choice;

struct tuner {
    const overrides *overrides;
    const scenario *scenario;
    profile_home home;
    text *problem;
    ARRAY(override) settings;
    names names, announced_names;
    ARRAY(declared) declared;               /* numbered as names */
    ARRAY(const profile *) announced, news; /* the former numbered as announced_names */
    bool unsettled, all_unsettled;
};

static bool add_override(tuner *tuner, const char *written)
{
    const char *equals = strrchr(written, '=');
    if (!equals)
        return complain(tuner->problem, "--set needs FIELD=VALUE, such as release=0.4, not \"%s\"",
                        written);
    override *added = &APPEND(tuner->settings);
    const char *name = arena_text(tuner->home.arena, written, (size_t)(equals - written));
    if (!setting_parse(name, tuner->home.arena, &added->setting, tuner->problem) ||
        !setting_parse_value(&added->setting, equals + 1, &added->value, tuner->problem))
        return false;
    /* A recording may bring new tags at any step, so only a scenario can call one a slip. */
    guess guess = {.typed = added->setting.tag};
    if (!tuner->scenario || !guess.typed)
        return true;
    for (unsigned i = 0; i < tuner->home.tags->count; i++) {
        if (same_text(tuner->home.tags->names[i], guess.typed))
            return true;
        guess_offer(&guess, tuner->home.tags->names[i]);
    }
    return complain_unknown(tuner->problem, "tag", &guess);
}

tuner *tuner_open(const overrides *overrides, const scenario *scenario, catalog *catalog,
                  text *problem)
{
    tuner *made = allocate(1, sizeof *made);
    *made = (tuner){overrides,
                    scenario,
                    {&catalog->arena, &catalog->tags, scenario ? units_per_meter(scenario) : 1},
                    .problem = problem};
    EACH (const char *const, written, overrides->settings) {
        if (!add_override(made, *written)) {
            tuner_close(made);
            return NULL;
        }
    }
    return made;
}

void tuner_close(tuner *tuner)
{
    if (!tuner)
        return;
    names_free(&tuner->names);
    names_free(&tuner->announced_names);
    free(tuner->settings.items);
    free(tuner->declared.items);
    free(tuner->announced.items);
    free(tuner->news.items);
    free(tuner);
}

void tuner_declare(tuner *tuner, const profile *written, bool used)
{
    size_t number = names_add(&tuner->names, written->name);
    AT(tuner->declared, number) = (declared){written, NULL, used};
    tuner->unsettled = true;
    /* -p NAME and -p OLD=NAME have others follow it. */
    EACH (const char *const, given, tuner->overrides->profiles)
        tuner->all_unsettled |= ends_with(*given, written->name);
}

void tuner_set_units(tuner *tuner, double units_per_meter)
{
    if (units_per_meter > 0 && units_per_meter <= DBL_MAX) {
        tuner->home.units_per_meter = units_per_meter;
        tuner->unsettled = tuner->all_unsettled = true;
    }
}

static choice choice_of(const tuner *tuner, const char *written)
{
    const char *equals = strchr(written, '=');
    if (!equals || names_find(&tuner->names, written) != NOT_FOUND ||
        kind_of_path(written) != PATH_MISSING)
        return (choice){NULL, written};
    return (choice){arena_text(tuner->home.arena, written, (size_t)(equals - written)), equals + 1};
}

/* OLD=NEW goes before a choice for everyone, and a later choice before an earlier one. */
static const char *chosen_for(const tuner *tuner, const char *name)
{
    choice best = {NULL, name};
    EACH (const char *const, written, tuner->overrides->profiles) {
        choice given = choice_of(tuner, *written);
        if (given.old ? same_text(given.old, name) : !best.old)
            best = given;
    }
    return best.new;
}

/* A file named on the command line keeps the run's contexts, but its own replace them. */
static bool start_draft(tuner *tuner, const profile *written, draft *draft, const char **name)
{
    const char *chosen = chosen_for(tuner, written->name);
    size_t number = names_find(&tuner->names, chosen);
    *draft = draft_from(number != NOT_FOUND ? tuner->declared.items[number].written : written);
    *name = chosen;
    if (number != NOT_FOUND)
        return true;
    if (kind_of_path(chosen) == PATH_MISSING && !strpbrk(chosen, "./\\")) {
        guess guess = names_guess(&tuner->names, chosen);
        return complain_unknown(tuner->problem, "profile", &guess);
    }
    *name = path_stem(tuner->home.arena, path_file_name(chosen));
    draft->fields = default_draft(&tuner->home).fields;
    return apply_profile_file(&tuner->home, chosen, draft, tuner->problem);
}

static profile *tuned(tuner *tuner, const profile *written)
{
    draft draft;
    const char *name;
    if (!start_draft(tuner, written, &draft, &name)) {
        draft_free(&draft);
        return NULL;
    }
    EACH (override, override, tuner->settings) {
        if (!override->setting.profile || same_text(override->setting.profile, name))
            override->applied |=
                setting_apply(&override->setting, override->value, &draft, tuner->home.tags);
    }
    profile *made = draft_finish(&draft, name, tuner->home.arena);
    if (made->prepared.valid || !written->prepared.valid)
        return made;
    text_print(tuner->problem, "profile \"%s\": ", name);
    explain_invalid_profile(made, tuner->problem);
    text_put(tuner->problem, "\n");
    return NULL;
}

/* One file may stand in for profiles that have different contexts, and each needs its own name. */
static void tell_apart(tuner *tuner, const declared *own, profile *made)
{
    if (names_find(&tuner->announced_names, made->name) == NOT_FOUND)
        return;
    /* Those that share a name agree, so the first speaks for them all. */
    const declared *first = tuner->declared.items;
    while (first < own && !(first->used && same_text(first->in_force->name, made->name)))
        first++;
    if (first < own && !profiles_agree(first->in_force, made))
        made->name = path_join(tuner->home.arena, made->name, own->written->name);
}

static const profile *announced(tuner *tuner, const profile *made)
{
    size_t number = names_add(&tuner->announced_names, made->name);
    const profile *earlier = AT(tuner->announced, number);
    if (earlier && profiles_agree(earlier, made))
        return earlier;
    APPEND(tuner->news) = made;
    return tuner->announced.items[number] = made;
}

static int last_name_first(const void *a, const void *b)
{
    return strcmp((*(const profile *const *)b)->name, (*(const profile *const *)a)->name);
}

bool tuner_settle(tuner *tuner)
{
    if (!tuner->unsettled)
        return true;
    tuner->unsettled = false;
    EACH (declared, own, tuner->declared) {
        if (!own->used || (own->in_force && !tuner->all_unsettled))
            continue;
        size_t news = tuner->news.count;
        profile *made = tuned(tuner, own->written);
        if (!made)
            return false;
        tell_apart(tuner, own, made);
        own->in_force = announced(tuner, made);
        /* Later ones may have shared its name, and agree with it no longer. */
        tuner->all_unsettled |= tuner->overrides->profiles.count && tuner->news.count > news;
    }
    tuner->all_unsettled = false;
    sort(tuner->news.items, tuner->news.count, sizeof(profile *), last_name_first);
    return true;
}

const profile *tuner_next_news(tuner *tuner)
{
    return tuner->news.count ? tuner->news.items[--tuner->news.count] : NULL;
}

const profile *tuner_in_force(const tuner *tuner, const char *declared_name)
{
    return tuner->declared.items[names_find(&tuner->names, declared_name)].in_force;
}

static bool check_profile_name(const tuner *tuner, const char *name)
{
    if (!name || names_find(&tuner->names, name) != NOT_FOUND ||
        names_find(&tuner->announced_names, name) != NOT_FOUND)
        return true;
    guess guess = names_guess(&tuner->names, name);
    return complain_unknown(tuner->problem, "profile", &guess);
}

static bool check_context_name(const tuner *tuner, const override *override)
{
    guess guess = {.typed = override->setting.context};
    if (override->applied || !guess.typed)
        return true;
    const profile *last = NULL;
    EACH (const declared, own, tuner->declared) {
        last = own->written;
        if (profile_find_context(last, guess.typed) != NOT_FOUND)
            return tuner->home.tags->count < IE_MAX_TAGS ||
                   complain(tuner->problem, "there may be only %d different tags", IE_MAX_TAGS);
    }
    for (size_t i = 0; last && i < last->prepared.profile.context_count; i++)
        guess_offer(&guess, last->context_names[i]);
    return complain_unknown(tuner->problem, "context", &guess);
}

bool tuner_check_names(const tuner *tuner)
{
    EACH (const char *const, written, tuner->overrides->profiles) {
        if (!check_profile_name(tuner, choice_of(tuner, *written).old))
            return false;
    }
    EACH (const override, override, tuner->settings) {
        if (!check_profile_name(tuner, override->setting.profile) ||
            !check_context_name(tuner, override))
            return false;
    }
    return true;
}
