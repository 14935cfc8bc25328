/*
 * Trying every set takes 2^n steps. One fact spares nearly all of them: a selection is never
 * undone by a higher score for the one selected, or a lower score for any other. So:
 *  - an affinity that only moves scores the wrong way is in no smallest set;
 *  - where taking all those that only move them the right way fails, taking fewer does too;
 *  - scores that are no better than some which no policy could use need not be tried;
 *  - a candidate can be left out until it turns out to spoil an answer.
 * The fact fails during a reaction, which a third candidate's higher score can break off.
 */
#include "commands/diff/private.h"

#include <stdlib.h>

enum { MOST_TRIALS = 200000, MOST_DEAD_ENDS = 256 };

typedef struct settings_search {
    const restep *start;
    const differences *differing;
    uint64_t wanted;
    float least_acquire;
    setting_set scoring, helping, policy; /* what may be taken */
    setting_set taken;
    size_t size_to_beat;
    minimal_settings found;
    ie_values *values;
    /* Rows of one score a candidate: the dead ends, then the scores in hand. */
    ARRAY(float) signed_scores;
    size_t dead_end_sizes[MOST_DEAD_ENDS], dead_ends; /* each failed with policy sets below this */
} settings_search;

static void add_to(setting_set *set, size_t place)
{
    set->items[set->count++] = (uint8_t)place;
}

static restep with_set(const restep *start, const differences *differing, const setting_set *set)
{
    restep made = *start;
    for (size_t i = 0; i < set->count; i++)
        take_difference(differing, &differing->items[set->items[i]], &made.profile, &made.context);
    return made;
}

static restep with_taken(settings_search *search)
{
    search->found.trials++;
    return with_set(search->start, search->differing, &search->taken);
}

static bool selects_wanted(settings_search *search)
{
    restep trial = with_taken(search);
    uint64_t selected;
    return restep_run(&trial, &selected, NULL) && selected == search->wanted;
}

static bool is_spent(settings_search *search)
{
    return search->found.is_rough |= search->found.trials > MOST_TRIALS;
}

/* Visits each way to take `size` more from a pool, until a visit returns true. */
static bool any_of_size(settings_search *search, const setting_set *pool, size_t from, size_t size,
                        bool (*visit)(struct settings_search *))
{
    if (size == 0)
        return visit(search);
    bool stopped = false;
    for (size_t i = from; i + size <= pool->count && !stopped && !is_spent(search); i++) {
        add_to(&search->taken, pool->items[i]);
        stopped = any_of_size(search, pool, i + 1, size - 1, visit);
        search->taken.count--;
    }
    return stopped;
}

/* The smaller first, while they could still be part of a better answer. */
static void try_sets_of(settings_search *search, const setting_set *pool,
                        bool (*visit)(struct settings_search *))
{
    for (size_t size = 0; size <= pool->count && search->taken.count + size < search->size_to_beat;
         size++)
        any_of_size(search, pool, 0, size, visit);
}

/* Scores with no rest in force, since that is the policy's doing. Only the wanted one is positive.
 */
static const float *work_out_signed_scores(settings_search *search)
{
    restep trial = with_taken(search);
    size_t count = trial.inputs.count;
    uint64_t selected;
    trial.memory = (ie_memory){0};
    if (!restep_run(&trial, &selected, search->values))
        return NULL;
    float *signed_scores = RESERVE(search->signed_scores, (search->dead_ends + 1) * count + 1);
    signed_scores += search->dead_ends * count;
    for (size_t i = 0; i < count; i++) {
        uint64_t id = trial.inputs.candidates[i].id;
        float score = search->values[i].score;
        bool counts = search->values[i].eligibility == IE_ELIGIBLE &&
                      (score >= search->least_acquire || id == search->start->memory.target);
        signed_scores[i] = (counts ? score : -1) * (id == search->wanted ? 1.0F : -1.0F);
    }
    return signed_scores;
}

static bool is_dead_end(const settings_search *search, const float *signed_scores,
                        size_t below_size)
{
    size_t count = search->start->inputs.count;
    for (size_t row = search->dead_ends; row-- > 0;) {
        size_t i = 0;
        while (i < count && signed_scores[i] <= search->signed_scores.items[row * count + i])
            i++;
        if (i == count && below_size <= search->dead_end_sizes[row])
            return true;
    }
    return false;
}

static bool keep_if_it_selects(settings_search *search)
{
    if (!selects_wanted(search))
        return false;
    search->found.exists = true;
    search->found.settings = search->taken;
    search->size_to_beat = search->taken.count;
    return true;
}

/* Whether the scores in hand will do with some policy set of fewer fields than this. */
static bool some_policy_selects(settings_search *search, size_t below_size,
                                bool (*visit)(struct settings_search *))
{
    const float *signed_scores = work_out_signed_scores(search);
    if (!signed_scores ||
        (!search->start->memory.noticing && is_dead_end(search, signed_scores, below_size)))
        return false;
    for (size_t size = 0; size < below_size && size <= search->policy.count; size++) {
        if (any_of_size(search, &search->policy, 0, size, visit))
            return true;
    }
    if (search->dead_ends < MOST_DEAD_ENDS)
        search->dead_end_sizes[search->dead_ends++] = below_size;
    return false;
}

static bool try_policies(settings_search *search)
{
    if (search->taken.count < search->size_to_beat)
        some_policy_selects(search, search->size_to_beat - search->taken.count, keep_if_it_selects);
    return search->taken.count >= search->size_to_beat;
}

static bool try_helpers(settings_search *search)
{
    size_t count = search->taken.count;
    for (size_t i = 0; i < search->helping.count; i++)
        add_to(&search->taken, search->helping.items[i]);
    bool has_hope = search->helping.count == 0 ||
                    some_policy_selects(search, search->size_to_beat - count, selects_wanted);
    search->taken.count = count;
    if (has_hope)
        try_sets_of(search, &search->helping, try_policies);
    return count >= search->size_to_beat;
}

/* The pool for an affinity or the fallback, or NULL if it cannot help. */
static setting_set *pool_for_affinity(settings_search *search, const difference *which)
{
    const ie_context *a = &search->differing->contexts[0], *b = &search->differing->contexts[1];
    uint64_t bit = UINT64_C(1) << which->tag, always_given = a->affinity_tags & b->affinity_tags;
    bool is_fallback = which->kind == IN_FALLBACK, moves_wanted = false, moves_another = false;
    for (size_t i = 0; i < search->start->inputs.count; i++) {
        const ie_candidate *candidate = &search->start->inputs.candidates[i];
        if (is_fallback ? !(candidate->tags & always_given) : (candidate->tags & bit) != 0)
            *(candidate->id == search->wanted ? &moves_wanted : &moves_another) = true;
    }
    if (!moves_wanted && !moves_another)
        return NULL;
    if (search->start->memory.noticing || (moves_wanted && moves_another) ||
        (!is_fallback && !(always_given & bit)))
        return &search->scoring;
    bool rises = is_fallback ? b->fallback_affinity > a->fallback_affinity
                             : b->affinity[which->tag] > a->affinity[which->tag];
    return rises == moves_wanted ? &search->helping : NULL;
}

static setting_set *pool_for(settings_search *search, const difference *which)
{
    if (which->kind == IN_AFFINITY || which->kind == IN_FALLBACK)
        return pool_for_affinity(search, which);
    bool is_policy = which->kind == IN_FIELD && (which->field->flags & IE_FIELD_POLICY);
    return is_policy ? &search->policy : &search->scoring;
}

/* The last resort: take everything, and give back whatever can be spared. */
static void pare_down(settings_search *search)
{
    setting_set *taken = &search->taken;
    for (size_t i = 0; i < search->differing->count; i++)
        add_to(taken, i);
    for (size_t count = SIZE_MAX; taken->count < count && keep_if_it_selects(search);) {
        count = taken->count;
        for (size_t i = count; i-- > 0;) {
            taken->items[i] = taken->items[--taken->count];
            keep_if_it_selects(search);
            *taken = search->found.settings;
        }
    }
}

static int by_place(const void *a, const void *b)
{
    return ORDER(*(const uint8_t *)a, *(const uint8_t *)b);
}

static minimal_settings search_all(const restep *a, const differences *differing, uint64_t wanted)
{
    float acquires[] = {differing->profiles[0].acquire, differing->profiles[1].acquire};
    settings_search search = {a, differing, wanted, acquires[acquires[1] < acquires[0]],
                              .values = allocate(a->inputs.count + 1, sizeof(ie_values))};
    for (size_t i = 0; i < differing->count; i++) {
        setting_set *pool = pool_for(&search, &differing->items[i]);
        if (pool)
            add_to(pool, i);
    }
    /* Most causes are small, and are found soonest by looking for nothing larger. */
    static const size_t sizes_to_beat[] = {2, 4, MOST_DIFFERENCES + 1};
    for (size_t i = 0; i < COUNT_OF(sizes_to_beat) && !search.found.exists; i++) {
        search.size_to_beat = sizes_to_beat[i];
        search.dead_ends = 0;
        try_sets_of(&search, &search.scoring, try_helpers);
    }
    if (search.found.is_rough && !search.found.exists)
        pare_down(&search);
    free(search.values);
    free(search.signed_scores.items);
    return search.found;
}

/* Adds each holder of the id to those who count. False if that adds nobody. */
static bool let_in(restep *few, ie_candidate *list, const restep *all, uint64_t id)
{
    size_t count = few->inputs.count;
    for (size_t i = 0; i < count; i++) {
        if (list[i].id == id)
            return false;
    }
    for (size_t i = 0; id && i < all->inputs.count; i++) {
        if (all->inputs.candidates[i].id == id)
            list[few->inputs.count++] = all->inputs.candidates[i];
    }
    return few->inputs.count > count;
}

minimal_settings find_minimal_settings(const restep *a, const differences *differing,
                                       uint64_t wanted)
{
    ie_candidate *list = allocate(a->inputs.count + 1, sizeof *list);
    restep few = *a;
    few.inputs.candidates = list;
    few.inputs.count = 0;
    let_in(&few, list, a, a->memory.target);
    let_in(&few, list, a, wanted);
    if (a->memory.noticing)
        few = *a;
    minimal_settings found;
    for (size_t trials = 0;; trials = found.trials) {
        found = search_all(&few, differing, wanted);
        found.trials += trials;
        if (!found.exists || few.inputs.count == a->inputs.count)
            break;
        restep whole = with_set(a, differing, &found.settings);
        uint64_t selected;
        if (restep_run(&whole, &selected, NULL) && selected == wanted)
            break;
        if (!let_in(&few, list, a, selected))
            few = *a;
    }
    sort(found.settings.items, found.settings.count, 1, by_place);
    free(list);
    return found;
}
