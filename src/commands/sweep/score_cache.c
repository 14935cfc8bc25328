#include "commands/sweep/cache.h"

#include <stdlib.h>

typedef struct scorer {
    const input_cache *inputs;
    const ie_prepared *prepared;
    cached_score *entries;
    ie_workspace *workspace;
    ie_candidate *candidates;
    ie_values *values;
} scorer;

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static void count_among_others(score_bounds *bounds, float score, uint8_t priority)
{
    bounds->others_most = larger(bounds->others_most, score);
    if (priority > bounds->others_priority)
        bounds->others_priority = priority;
}

static void enter(score_bounds *bounds, const ie_candidate *candidate, float score)
{
    if (score <= bounds->leader_most) {
        count_among_others(bounds, score, candidate->priority);
        return;
    }
    count_among_others(bounds, bounds->leader_most, bounds->leader_priority);
    bounds->leader = candidate->id;
    bounds->leader_least = bounds->leader_most = score;
    bounds->leader_priority = candidate->priority;
}

/* A traced step from a fresh memory gives every score, with nobody resting. */
static score_bounds score_step(const scorer *scorer, const cached_step *cached)
{
    for (size_t i = 0; i < cached->count; i++)
        scorer->candidates[i] = scorer->inputs->entries.items[cached->first_entry + i]->candidate;
    ie_inputs inputs = {scorer->prepared, scorer->candidates, cached->count,
                        .now_ms = cached->now_ms, .observer = cached->observer};
    ie_trace trace = {.values = scorer->values, .capacity = cached->count};
    ie_memory fresh = {0};
    ie_decision unused;
    score_bounds bounds = {0, -1, -1, -1,
                           .fails = ie_step(scorer->workspace, &inputs, &fresh, &unused, &trace) !=
                                    IE_OK};
    for (size_t i = 0; i < cached->count && !bounds.fails; i++) {
        const ie_values *values = &scorer->values[i];
        scorer->entries[cached->first_entry + i] =
            (cached_score){values->raw, values->score, values->eligibility};
        if (values->eligibility == IE_ELIGIBLE)
            enter(&bounds, &scorer->candidates[i], values->score);
    }
    return bounds;
}

static score_bounds around_both(score_bounds a, const score_bounds *b)
{
    a.leader = a.leader == b->leader ? a.leader : 0;
    a.leader_least = -larger(-a.leader_least, -b->leader_least);
    a.leader_most = larger(a.leader_most, b->leader_most);
    if (b->leader_priority < a.leader_priority)
        a.leader_priority = b->leader_priority;
    count_among_others(&a, b->others_most, b->others_priority);
    a.fails |= b->fails;
    return a;
}

static void grow_tree(const scorer *scorer, const cached_step *steps, size_t count,
                      score_bounds *tree)
{
    if (count == 1) {
        *tree = score_step(scorer, steps);
        return;
    }
    score_bounds *early = tree + 1, *late = early + tree_size(count / 2);
    grow_tree(scorer, steps, count / 2, early);
    grow_tree(scorer, steps + count / 2, count - count / 2, late);
    *tree = around_both(*early, late);
}

void score_inputs(const input_cache *inputs, const ie_prepared *profiles, score_cache *scores)
{
    size_t size = ie_workspace_size(inputs->widest);
    void *bytes = allocate(size ? size : SIZE_MAX, 1);
    scorer scorer = {.inputs = inputs,
                     .entries = RESERVE(scores->entries, inputs->entries.count),
                     .workspace = ie_workspace_init(bytes, size, inputs->widest),
                     .candidates = allocate(inputs->widest, sizeof(ie_candidate)),
                     .values = allocate(inputs->widest, sizeof(ie_values))};
    score_bounds *tree = RESERVE(scores->bounds, 2 * inputs->step_count);
    EACH (const cached_segment, own, inputs->segments) {
        scorer.prepared = &profiles[own->profile];
        grow_tree(&scorer, steps_of(inputs, own), own->count, tree);
        tree += tree_size(own->count);
    }
    free(scorer.candidates);
    free(scorer.values);
    free(bytes);
}

void score_cache_free(score_cache *scores)
{
    free(scores->entries.items);
    free(scores->bounds.items);
}
