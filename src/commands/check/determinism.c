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
    pairing_plan plan = {{traced, check->run}, compare_pair, check};
    check->pairing = pairing_open(&plan);
    check->finder = finder_open(plan.runs, lesser_detail(plan.runs), AS_WRITTEN, pool);
    return true;
}

bool check_determinism(source *scenario, const overrides *overrides, names *pool,
                       field_difference found[WAY_COUNT], text *problem)
{
    way_check checks[WAY_COUNT] = {0};
    text repeats = {0}; /* whatever goes wrong with the others goes wrong with the first too */
    run *traced = run_open(scenario, &(run_options){*overrides, .candidates = true}, problem);
    bool ran = traced;
    for (way way = WAY_USUAL; way <= WAY_CROWD && ran; way++) {
        found[way] = (field_difference){0};
        checks[way].found = &found[way];
        ran = open_way(&checks[way], traced, scenario, (run_options){*overrides, .way = way}, pool,
                       &repeats);
    }
    for (bool going = ran; going;) {
        const record *record = run_next(traced);
        for (way way = WAY_USUAL; way <= WAY_CROWD; way++)
            pairing_take(checks[way].pairing, record);
        going = record;
    }
    for (way way = WAY_USUAL; way <= WAY_CROWD; way++) {
        pairing_close(checks[way].pairing);
        finder_close(checks[way].finder);
        run_close(checks[way].run);
    }
    text_free(&repeats);
    return run_close(traced) && ran;
}
