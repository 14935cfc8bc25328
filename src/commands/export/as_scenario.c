#include "commands/export/slice.h"

#include <inttypes.h>
#include <stdlib.h>

/* The path that leads from the folder of `file` to `target`, once links are followed. */
static const char *path_from(arena *arena, const char *file, const char *target)
{
    char *folder = real_path(path_beside(arena, file, "."));
    char *real_target = real_path(target);
    text path = {0};
    const char *below = NULL;
    for (char *slash = folder; slash && !(below = path_below(arena, folder, target));) {
        slash = strrchr(folder, '/');
        if (slash && !slash[1])
            break;
        if (slash)
            slash[slash == strchr(folder, '/')] = '\0';
        text_put(&path, "../");
    }
    /* From another drive, only the whole path leads there. */
    const char *found = below ? path_join(arena, text_string(&path), below)
                              : path_join(arena, "", real_target ? real_target : target);
    text_free(&path);
    free(folder);
    free(real_target);
    return found;
}

static bool list_profiles(invocation *call, const slice *slice, const char *destination,
                          profile_list *list)
{
    EACH (const char *const, written, call->overrides.profiles) {
        const char *equals = strchr(*written, '=');
        const char *path = equals && kind_of_path(*written) == PATH_MISSING ? equals + 1 : *written;
        if (kind_of_path(path) == PATH_FILE &&
            !profile_list_add_file(list, slice, path, call->problem))
            return false;
    }
    profile_list_gather(list, slice);
    EACH (listed_profile, listed, list->profiles)
        listed->path = listed->path ? path_from(&call->arena, destination, listed->path) : NULL;
    return true;
}

/* Tries ever finer inputs, until the scenario decides as the run did. */
static bool write_verified(invocation *call, const char *name, const slice *slice,
                           const profile_list *list, const char *destination)
{
    static const double tolerances[] = {1e-3, 1e-4, 1e-5, 0};
    text scenario = {0}, why = {0};
    bool same = false;
    for (size_t i = option(call, "exact") ? COUNT_OF(tolerances) - 1 : 0;
         !same && i < COUNT_OF(tolerances); i++) {
        scenario_model model = scenario_model_of(slice, tolerances[i]);
        scenario.size = why.size = 0;
        write_scenario(&scenario, name, &model, list);
        scenario_model_free(&model);
        same = verify_scenario(slice, &scenario, destination, &why);
    }
    text_add(call->out, scenario.bytes, scenario.size);
    if (!same) {
        text_add(call->problem, why.bytes, why.size);
        complain(call->problem, "the scenario is written, but does not decide as the run did; "
                                "\"interest audit\" tells whether the run broke the rules");
    }
    text_free(&scenario);
    text_free(&why);
    return same;
}

static int export_slice(invocation *call, const catalog *catalog, const slice *slice)
{
    const char *output = option(call, "output");
    const char *destination = output && !same_text(output, "-") ? output : "standard output";
    if (slice->failed_steps)
        complain(call->problem,
                 "warning: left out %" PRIu64 " failed step%s, which changed nothing",
                 slice->failed_steps, plural(slice->failed_steps));
    if (slice->step_count == 0) {
        complain(call->problem, "there is no step to export");
        return EXIT_TROUBLE;
    }
    profile_list list = {.tags = catalog->tags};
    int status = !list_profiles(call, slice, destination, &list)                  ? EXIT_TROUBLE
                 : write_verified(call, catalog->name, slice, &list, destination) ? EXIT_FINE
                                                                                  : EXIT_FOUND;
    profile_list_free(&list);
    return status;
}

int export_scenario(invocation *call, source *source, const window *window)
{
    run_options options = {call->overrides, window, .least = IE_DETAIL_INPUTS};
    run *run = run_open(source, &options, call->problem);
    if (!run)
        return EXIT_TROUBLE;
    slice slice = {0};
    for (const record *record; (record = run_next(run));)
        slice_add(&slice, record);
    slice_finish(&slice);
    int status = run_failed(run) ? EXIT_TROUBLE : export_slice(call, run_catalog(run), &slice);
    slice_free(&slice);
    run_close(run);
    return status;
}
