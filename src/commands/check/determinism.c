/* Runs a scenario again in each way that must not matter. */
#include "commands/check/private.h"

typedef struct way_check {
    run *run;
    pairing *pairing;
    difference_finder *finder;
    field_difference *found;
} way_check;

static void compare_pair(void *user, const record_pair *pair)
{
    way_check *check = user;
    keep_first_difference(check->finder, pair, check->found);
}

static bool open_way(way_check *check, run *traced, source *scenario, run_options options,
                     names *pool, text *problem)
{
    options.candidates = options.way < WAY_UNTRACED;
    if (!(check->run = run_open(scenario, &options, problem)))
        return false;
    pairing_plan plan = {{traced, check->run}, .take = compare_pair, .user = check};
    check->pairing = pairing_open(&plan);
    check->finder = finder_open(plan.runs, lesser_detail(plan.runs), AS_WRITTEN, pool);
    return true;
}

/* Each thread takes some of the ways, and has a traced run of its own for them. */
typedef struct way_groups {
    source *scenario;
    const overrides *overrides;
    size_t count;
    names *pools;
    way_check checks[WAY_COUNT];
    text *problem;
    bool ran; /* the first group, which fails if any does */
} way_groups;

static void check_group(void *context, size_t group)
{
    way_groups *groups = context;
    way_check *checks = groups->checks;
    text repeats = {0}; /* whatever goes wrong with the others goes wrong with the first too */
    run *traced = run_open(groups->scenario, &(run_options){*groups->overrides, .candidates = true},
                           group ? &repeats : groups->problem);
    bool ran = traced;
    for (size_t i = group; i < WAY_COUNT && ran; i += groups->count)
        ran =
            open_way(&checks[i], traced, groups->scenario,
                     (run_options){*groups->overrides, .way = (way)i}, &groups->pools[i], &repeats);
    for (bool going = ran; going;) {
        const record *record = run_next(traced);
        for (size_t i = group; i < WAY_COUNT; i += groups->count)
            pairing_take(checks[i].pairing, record);
        going = record;
    }
    for (size_t i = group; i < WAY_COUNT; i += groups->count) {
        pairing_close(checks[i].pairing);
        finder_close(checks[i].finder);
        run_close(checks[i].run);
    }
    ran &= run_close(traced);
    if (group == 0)
        groups->ran = ran;
    text_free(&repeats);
}

bool check_determinism(source *scenario, const overrides *overrides, size_t jobs,
                       names pools[WAY_COUNT], field_difference found[WAY_COUNT], text *problem)
{
    way_groups groups = {scenario, overrides, jobs < WAY_COUNT ? jobs : WAY_COUNT, pools,
                         .problem = problem};
    for (size_t i = 0; i < WAY_COUNT; i++) {
        found[i] = (field_difference){0};
        groups.checks[i].found = &found[i];
    }
    in_parallel(groups.count, groups.count, check_group, &groups);
    return groups.ran;
}
