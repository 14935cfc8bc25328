#include "commands/sweep/sweep.h"

#include <stdlib.h>

typedef struct scorer {
    const tape *tape;
    const ie_prepared *prepared;
    mark *marks;
    ie_workspace *workspace;
    ie_candidate *candidates;
    ie_values *values;
} scorer;

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static void count_among_others(envelope *bounds, float score, uint8_t priority)
{
    bounds->others_most = larger(bounds->others_most, score);
    if (priority > bounds->others_priority)
        bounds->others_priority = priority;
}

static void enter(envelope *bounds, const ie_candidate *candidate, float score)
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
static envelope score_shot(const scorer *scorer, const shot *shot)
{
    for (size_t i = 0; i < shot->count; i++)
        scorer->candidates[i] = scorer->tape->entries.items[shot->first_entry + i]->candidate;
    ie_inputs inputs = {scorer->prepared, scorer->candidates, shot->count, .now_ms = shot->now_ms,
                        .observer = shot->observer};
    ie_trace trace = {.values = scorer->values, .capacity = shot->count};
    ie_memory fresh = {0};
    ie_decision unused;
    envelope bounds = {0, -1, -1, -1,
                       .fails =
                           ie_step(scorer->workspace, &inputs, &fresh, &unused, &trace) != IE_OK};
    for (size_t i = 0; i < shot->count && !bounds.fails; i++) {
        const ie_values *values = &scorer->values[i];
        scorer->marks[shot->first_entry + i] =
            (mark){values->raw, values->score, values->eligibility};
        if (values->eligibility == IE_ELIGIBLE)
            enter(&bounds, &scorer->candidates[i], values->score);
    }
    return bounds;
}

static envelope around_both(envelope a, const envelope *b)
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

static void grow_tree(const scorer *scorer, const shot *shots, size_t count, envelope *tree)
{
    if (count == 1) {
        *tree = score_shot(scorer, shots);
        return;
    }
    envelope *early = tree + 1, *late = early + tree_size(count / 2);
    grow_tree(scorer, shots, count / 2, early);
    grow_tree(scorer, shots + count / 2, count - count / 2, late);
    *tree = around_both(*early, late);
}

void score_tape(const tape *tape, const ie_prepared *profiles, scores *scores)
{
    size_t size = ie_workspace_size(tape->widest);
    void *bytes = allocate(size ? size : SIZE_MAX, 1);
    scorer scorer = {.tape = tape,
                     .marks = RESERVE(scores->marks, tape->entries.count),
                     .workspace = ie_workspace_init(bytes, size, tape->widest),
                     .candidates = allocate(tape->widest, sizeof(ie_candidate)),
                     .values = allocate(tape->widest, sizeof(ie_values))};
    envelope *tree = RESERVE(scores->envelopes, 2 * tape->shot_count);
    EACH (const stint, own, tape->stints) {
        scorer.prepared = &profiles[own->profile];
        grow_tree(&scorer, shots_of(tape, own), own->count, tree);
        tree += tree_size(own->count);
    }
    free(scorer.candidates);
    free(scorer.values);
    free(bytes);
}

void scores_free(scores *scores)
{
    free(scores->marks.items);
    free(scores->envelopes.items);
}
