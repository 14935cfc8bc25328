#include "tool/run/run.h"

#include <stdlib.h>

static bool declare(profile_set *set, const profile *profile, text *problem)
{
    if (!profile)
        return false;
    if (names_find(&set->names, profile->name) != NOT_FOUND)
        return complain(problem, "two profile files are called \"%s\"", profile->name);
    names_add(&set->names, profile->name);
    tuner_declare(set->tuner, profile, true);
    return true;
}

static bool declare_files(profile_set *set, word_list files, text *problem)
{
    profile_home home = {&set->catalog.arena, &set->catalog.tags, 1};
    EACH (const char *const, path, files) {
        if (!declare(set, load_profile_file(&home, *path, problem), problem))
            return false;
    }
    draft plain = default_draft(&home);
    return files.count || declare(set, finish_profile(&home, &plain, "default"), problem);
}

bool profile_set_open(profile_set *set, const scenario *scenario, overrides overrides,
                      text *problem)
{
    set->overrides = overrides;
    if (scenario)
        set->catalog.tags = scenario->tags;
    else
        set->overrides.profiles = (word_list){0};
    set->tuner = tuner_open(&set->overrides, scenario, &set->catalog, problem);
    if (!set->tuner || (!scenario && !declare_files(set, overrides.profiles, problem)))
        return false;
    for (size_t i = 0; scenario && i < scenario->built_profiles.count; i++)
        declare(set, scenario->built_profiles.items[i], problem);
    if (!tuner_settle(set->tuner))
        return false;
    for (const profile *next; (next = tuner_next_news(set->tuner));)
        APPEND(set->in_force) = next;
    return tuner_check_names(set->tuner);
}

const profile *profile_set_find(const profile_set *set, const char *name)
{
    return names_find(&set->names, name) == NOT_FOUND ? NULL : tuner_in_force(set->tuner, name);
}

void profile_set_free(profile_set *set)
{
    tuner_close(set->tuner);
    names_free(&set->names);
    free(set->in_force.items);
    catalog_free(&set->catalog);
}
