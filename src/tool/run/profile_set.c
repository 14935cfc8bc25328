/* Profiles without a run, as -p and --set leave them. */
#include "tool/run/run.h"

#include <stdlib.h>

static bool load_files(tuning *loaded, word_list files, text *problem)
{
    EACH (const char *const, path, files) {
        if (!load_tuning(loaded, *path, problem))
            return false;
    }
    if (loaded->profiles.count == 0)
        add_default_profile(loaded);
    return true;
}

bool profile_set_open(profile_set *set, const scenario *scenario, overrides overrides,
                      text *problem)
{
    set->overrides = overrides;
    set->of_files = empty_tuning((profile_home){&set->catalog.arena, &set->catalog.tags, 1});
    set->written = scenario ? &scenario->tuning : &set->of_files;
    if (scenario)
        set->catalog.tags = scenario->tags;
    else
        set->overrides.profiles = (word_list){0};
    if ((!scenario && !load_files(&set->of_files, overrides.profiles, problem)) ||
        !(set->tuner = tuner_open(&set->overrides, set->written, &set->catalog, problem)))
        return false;
    EACH (const profile *const, written, set->written->profiles)
        tuner_declare(set->tuner, *written, true);
    if (!tuner_settle(set->tuner))
        return false;
    for (const profile *next; (next = tuner_next_news(set->tuner));)
        APPEND(set->in_force) = next;
    return tuner_check_names(set->tuner);
}

const profile *profile_set_find(const profile_set *set, const char *name)
{
    return profile_called(set->written, name) ? tuner_in_force(set->tuner, name) : NULL;
}

void profile_set_free(profile_set *set)
{
    tuner_close(set->tuner);
    tuning_free(&set->of_files);
    free(set->in_force.items);
    catalog_free(&set->catalog);
}
