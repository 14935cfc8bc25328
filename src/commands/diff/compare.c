#include "commands/diff/attribute.h"
#include "commands/diff/pairing.h"

#include <assert.h>
#include <stdlib.h>

typedef struct held_targets {
    const char *targets[SIDES];
} held_targets;

typedef struct last_step {
    bool known;
    int64_t time_ms;
} last_step;

typedef struct comparer {
    const comparison_plan *plan;
    comparison *found;
    window stepped; /* from the start, since a cause may be inherited from before the window */
    run *runs[SIDES];
    int64_t last_ms[SIDES];
    int64_t joins_ms[SIDES]; /* a run that opens with a memory may be cut from a longer one */
    pairing pairing;
    blame blame;
    ARRAY(held_targets) held;
    ARRAY(last_step) last_steps[SIDES]; /* by that side's observers */
} comparer;

static bool has_only_changes(const comparer *comparer, int side)
{
    return run_detail(comparer->runs[side]) == IE_DETAIL_CHANGES;
}

/* Whether a side's last target stands for it where it has no step. */
static bool holds_at(const comparer *comparer, int side, int64_t time_ms)
{
    return has_only_changes(comparer, side) && time_ms >= comparer->joins_ms[side] &&
           (!run_was_cut(comparer->runs[side]) || time_ms <= comparer->last_ms[side]);
}

static bool is_more_than_a_reset(const step *step)
{
    return step && (!step_is_unwritten(step) || step->origin != IE_MEMORY_RESET);
}

static void take_pair(void *user, size_t number, const step *const pair[SIDES])
{
    comparer *comparer = user;
    int present = !pair[SIDE_A];
    const step *step = pair[present];
    assert(step);
    const char **held = AT(comparer->held, number).targets;
    for (int side = 0; side < SIDES; side++) {
        if (pair[side])
            held[side] = target_after(pair[side]);
    }
    bool shown = step->inputs.now_ms >= comparer->plan->window.from_ms;
    compared_observer *observer = comparison_observer(comparer->found, number, step->observer_name);
    if (!pair[!present] && !holds_at(comparer, !present, step->inputs.now_ms)) {
        if (shown)
            comparison_skip(observer, present, step->inputs.now_ms);
        return;
    }
    compared_step compared = {step->inputs.now_ms, .targets = {held[SIDE_A], held[SIDE_B]}};
    blame_step(&comparer->blame, number, pair, shown, &compared);
    if (shown && comparer->blame.desync)
        desync_steps(comparer->blame.desync, pair);
    /* Between two traces of changes, a reset counts only if it begins or ends a difference. */
    bool counts = observer->open_span || !same_text(held[SIDE_A], held[SIDE_B]) ||
                  is_more_than_a_reset(pair[SIDE_A]) || is_more_than_a_reset(pair[SIDE_B]);
    if (shown && counts)
        comparison_add(comparer->found, observer, &compared);
}

static const step *next_step(comparer *comparer, int side)
{
    const comparison_plan *plan = comparer->plan;
    compared_side *own = &comparer->found->sides[side];
    for (const record *record; (record = run_next(comparer->runs[side]));) {
        const step *step = record->type == RECORD_STEP ? record->step : NULL;
        if (plan->watch)
            plan->watch(plan->user, side, record);
        if (comparer->blame.desync &&
            (record->type != RECORD_NOTE || window_shows_note(&plan->window, record->note)))
            desync_record(comparer->blame.desync, side, record);
        if (!step)
            continue;
        if (step->inputs.now_ms >= plan->window.from_ms && step->status == IE_OK) {
            own->decisions[step->decision.kind]++;
            own->steps++;
        }
        if (comparer->last_ms[side] == INT64_MIN && step->origin == IE_MEMORY_LOADED)
            comparer->joins_ms[side] = step->inputs.now_ms;
        comparer->last_ms[side] = step->inputs.now_ms;
        return step;
    }
    return NULL;
}

static bool open_side(comparer *comparer, int side, text *problem)
{
    const comparison_plan *plan = comparer->plan;
    const run *other = comparer->runs[!side];
    run_options options = {.overrides = plan->overrides[side], .window = &comparer->stepped};
    if (comparer->found->of_two_runs) {
        options.candidates = !other || run_detail(other) != IE_DETAIL_CHANGES;
    } else {
        options.candidates = side == SIDE_A;
        options.least = side == SIDE_A ? IE_DETAIL_INPUTS : IE_DETAIL_CHANGES;
    }
    return (comparer->runs[side] = run_open(plan->sources[side], &options, problem));
}

/* A trace goes first, since its detail says how much of a scenario is worth working out. */
static bool open_sides(comparer *comparer, text *problem)
{
    source *const *sources = comparer->plan->sources;
    int first = sources[SIDE_A]->scenario && !sources[SIDE_B]->scenario;
    if (!open_side(comparer, first, problem) || !open_side(comparer, !first, problem))
        return false;
    const catalog *catalogs[SIDES];
    for (int side = 0; side < SIDES; side++) {
        catalogs[side] = run_catalog(comparer->runs[side]);
        comparer->blame.tags[side] = &catalogs[side]->tags;
    }
    ie_detail a = run_detail(comparer->runs[SIDE_A]), b = run_detail(comparer->runs[SIDE_B]);
    if (comparer->found->of_two_runs)
        comparer->blame.desync = desync_open(catalogs, a < b ? a : b, &comparer->found->pool);
    return true;
}

/* Changes alone are placed among the other side's steps by time, so times must not come twice. */
static bool can_be_paired(comparer *comparer, int side, const step *step, text *problem)
{
    if (!step || step->status != IE_OK ||
        has_only_changes(comparer, SIDE_A) == has_only_changes(comparer, SIDE_B))
        return true;
    last_step *last = &AT(comparer->last_steps[side], step->observer);
    bool goes_back = last->known && step->inputs.now_ms < last->time_ms;
    *last = (last_step){true, step->inputs.now_ms};
    return !goes_back || complain(problem,
                                  "cannot compare: the clock of %s goes back, and only one of the "
                                  "runs has every step\n"
                                  "give that one the same detail first: interest replay RUN "
                                  "--format jsonl --detail changes",
                                  step->observer_name);
}

static bool step_together(comparer *comparer, text *problem)
{
    const step *next[SIDES] = {NULL, NULL};
    bool taken[SIDES] = {true, true}, failed = false;
    for (;;) {
        for (int side = 0; side < SIDES && !failed; side++) {
            next[side] = taken[side] ? next_step(comparer, side) : next[side];
            failed = run_failed(comparer->runs[side]) ||
                     !can_be_paired(comparer, side, next[side], problem);
        }
        if (failed || (!next[SIDE_A] && !next[SIDE_B]))
            break;
        pairing_take(&comparer->pairing, next, taken);
    }
    pairing_finish(&comparer->pairing);
    return !failed;
}

static void describe_side(const comparer *comparer, int side)
{
    const comparison_plan *plan = comparer->plan;
    const catalog *catalog = run_catalog(comparer->runs[side]);
    compared_side *own = &comparer->found->sides[side];
    own->name = names_keep(&comparer->found->pool, plan->names[side]);
    own->detail = plan->sources[side]->scenario ? IE_DETAIL_FULL : catalog->detail;
    own->cut = run_was_cut(comparer->runs[side]);
    own->steps += catalog->unseen_steps;
}

/* Under a window, a trace of changes cannot say how many steps it stands for. */
static void settle_step_counts(const comparer *comparer)
{
    compared_side *sides = comparer->found->sides;
    bool is_whole = window_is_whole(&comparer->plan->window);
    for (int side = 0; side < SIDES && !is_whole; side++) {
        if (has_only_changes(comparer, side))
            sides[side].steps = sides[!side].steps;
    }
}

static void settle_shared_time(const comparer *comparer)
{
    comparison *found = comparer->found;
    const int64_t *joins_ms = comparer->joins_ms, *last_ms = comparer->last_ms;
    found->from_ms = joins_ms[SIDE_A] == joins_ms[SIDE_B]
                         ? INT64_MIN
                         : joins_ms[joins_ms[SIDE_B] > joins_ms[SIDE_A]];
    found->to_ms = INT64_MAX;
    for (int side = 0; side < SIDES; side++) {
        if (found->sides[!side].gaps[GAP_AFTER].steps && last_ms[side] < last_ms[!side])
            found->to_ms = last_ms[side];
    }
}

bool compare_sides(const comparison_plan *plan, comparison *found, text *problem)
{
    comparer comparer = {plan,
                         found,
                         {plan->window.observer, INT64_MIN, plan->window.to_ms},
                         .last_ms = {INT64_MIN, INT64_MIN},
                         .joins_ms = {INT64_MIN, INT64_MIN},
                         .blame.found = found};
    comparer.pairing = (pairing){take_pair, .user = &comparer};
    found->of_two_runs = plan->sources[SIDE_A] != plan->sources[SIDE_B];
    bool compared = open_sides(&comparer, problem) && step_together(&comparer, problem);
    if (compared) {
        describe_side(&comparer, SIDE_A);
        describe_side(&comparer, SIDE_B);
        settle_step_counts(&comparer);
        comparison_finish(found);
        settle_shared_time(&comparer);
    }
    if (comparer.blame.desync)
        found->first_field_difference = desync_close(comparer.blame.desync, found);
    blame_free(&comparer.blame);
    pairing_free(&comparer.pairing);
    free(comparer.held.items);
    for (int side = 0; side < SIDES; side++) {
        free(comparer.last_steps[side].items);
        compared &= run_close(comparer.runs[side]);
    }
    return compared;
}
