/* Which profile each of a run's becomes under -p and --set. */
#include "tool/tuning/private.h"

void tuner_declare(tuner *tuner, const profile *written, bool used)
{
    size_t number = names_add(&tuner->names, written->name);
    AT(tuner->declared, number) = (declared){written, NULL, used};
    tuner->unsettled = true;
    /* -p NAME and -p OLD=NAME have others follow it. */
    EACH (const char *const, given, tuner->choices)
        tuner->all_unsettled |= ends_with(*given, written->name);
}

choice choice_of(const tuner *tuner, const char *written)
{
    const char *equals = strchr(written, '=');
    if (!equals || names_find(&tuner->names, written) != NOT_FOUND ||
        kind_of_path(written) != PATH_MISSING)
        return (choice){NULL, written};
    return (choice){arena_text(tuner->in_force.home.arena, written, (size_t)(equals - written)),
                    equals + 1};
}

/* OLD=NEW goes before a choice for everyone, and a later choice before an earlier one. */
static const char *chosen_for(const tuner *tuner, const char *name)
{
    choice best = {NULL, name};
    EACH (const char *const, written, tuner->choices) {
        choice given = choice_of(tuner, *written);
        if (given.old ? same_text(given.old, name) : !best.old)
            best = given;
    }
    return best.new;
}

/* A tuning file replaces the fields of the profile of that name, and contexts by their names. */
static bool take_from_files(tuner *tuner, const char *name, draft *draft)
{
    const profile *namesake = profile_called(&tuner->from_files, name);
    const profile *source = namesake ? namesake : tuner->from_files.shared;
    if (namesake)
        draft->fields = namesake->prepared.profile;
    tuner->uses_files |= namesake != NULL;
    for (size_t i = 0; source && i < draft->contexts.count; i++) {
        size_t place = profile_find_context(source, draft->context_names.items[i]);
        if (place != NOT_FOUND)
            draft->contexts.items[i] = source->prepared.profile.contexts[place];
        tuner->uses_files |= place != NOT_FOUND;
    }
    return namesake;
}

/* A profile file keeps the run's contexts, but its own replace them. */
static bool start_draft(tuner *tuner, const profile *written, draft *draft, const char **name)
{
    const profile_home *home = &tuner->in_force.home;
    const char *chosen = chosen_for(tuner, written->name);
    size_t number = names_find(&tuner->names, chosen);
    *draft = draft_from(number != NOT_FOUND ? tuner->declared.items[number].written : written);
    *name = chosen;
    if (take_from_files(tuner, chosen, draft) || number != NOT_FOUND)
        return true;
    if (kind_of_path(chosen) == PATH_MISSING && !strpbrk(chosen, "./\\")) {
        guess guess = names_guess(&tuner->names, chosen);
        return complain_unknown(tuner->problem, "profile", &guess);
    }
    *name = path_stem(home->arena, path_file_name(chosen));
    draft->fields = default_draft(home).fields;
    return apply_profile_file(home, chosen, draft, tuner->problem);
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
        if (!override->complaint.size &&
            (!override->setting.profile || same_text(override->setting.profile, name)))
            override->applied |= setting_apply(&override->setting, override->value, &draft,
                                               tuner->in_force.home.tags);
    }
    profile *made = draft_finish(&draft, name, tuner->in_force.home.arena);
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
    if (names_find(&tuner->in_force.profile_names, made->name) == NOT_FOUND)
        return;
    /* Those that share a name agree, so the first speaks for them all. */
    const declared *first = tuner->declared.items;
    while (first < own && !(first->used && same_text(first->in_force->name, made->name)))
        first++;
    if (first < own && !profiles_agree(first->in_force, made))
        made->name = path_join(tuner->in_force.home.arena, made->name, own->written->name);
}

static const profile *announced(tuner *tuner, const profile *made)
{
    const profile *earlier = profile_called(&tuner->in_force, made->name);
    if (earlier && profiles_agree(earlier, made))
        return earlier;
    APPEND(tuner->news) = made;
    tuning_add_profile(&tuner->in_force, made);
    return made;
}

static int last_name_first(const void *a, const void *b)
{
    return strcmp((*(const profile *const *)b)->name, (*(const profile *const *)a)->name);
}

bool settle_profiles(tuner *tuner)
{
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
        tuner->all_unsettled |= tuner->choices.count && tuner->news.count > news;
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
