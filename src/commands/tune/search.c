/*
 * Results jump from one value to the next, so there is no slope to follow. Each generation is
 * partly drawn afresh and partly bred from the best so far, with moves of every size.
 */
#include "commands/tune/search.h"

#include <math.h>
#include <stdlib.h>

enum { GENERATION = 128, ELITE = 16, GENERATIONS_AFTER_SUCCESS = 8, MOST_HALVINGS = 12 };

typedef struct attempt_rank {
    uint64_t failed, misses;
    double tie_break;
    size_t attempt;
} attempt_rank;

typedef struct elite {
    attempt_rank items[ELITE + GENERATION];
    size_t count;
} elite;

double distance_from_current(knobs knobs, const double *values)
{
    double distance = 0;
    EACH (const knob, own, knobs)
        distance += fabs(*values++ - own->current) / knob_span(own);
    return distance;
}

static attempt_rank standing_of(const search *search, const attempt *attempt, const bool *wanted)
{
    attempt_rank own = {.tie_break = attempt->distance,
                        .attempt = (size_t)(attempt - search->attempts.items)};
    for (size_t i = 0; i < search->lab->expectation_count; i++) {
        uint64_t misses = !wanted || wanted[i] ? attempt->misses[i] : 0;
        own.failed += misses > 0;
        own.misses += misses;
    }
    return own;
}

bool attempt_meets(const search *search, const attempt *attempt, const bool *wanted)
{
    for (size_t i = 0; i < search->lab->expectation_count; i++) {
        if (attempt->misses[i] && (!wanted || wanted[i]))
            return false;
    }
    return true;
}

static int best_first(const void *first, const void *second)
{
    const attempt_rank *a = first, *b = second;
    return a->failed != b->failed         ? ORDER(a->failed, b->failed)
           : a->misses != b->misses       ? ORDER(a->misses, b->misses)
           : a->tie_break != b->tie_break ? ORDER(a->tie_break, b->tie_break)
                                          : ORDER(a->attempt, b->attempt);
}

const attempt *best_attempt(const search *search)
{
    attempt_rank best = {.failed = UINT64_MAX};
    EACH (const attempt, own, search->attempts) {
        attempt_rank next = standing_of(search, own, NULL);
        best = best_first(&next, &best) < 0 ? next : best;
    }
    return search->attempts.count ? &search->attempts.items[best.attempt] : NULL;
}

static void keep_best(elite *elite)
{
    sort(elite->items, elite->count, sizeof(attempt_rank), best_first);
    elite->count = elite->count < ELITE ? elite->count : ELITE;
}

/* Among equal failures the newest wins, so that the search drifts across level ground. */
static void rank_from(const search *search, size_t first, const bool *wanted, elite *elite)
{
    for (size_t i = first; i < search->attempts.count; i++) {
        attempt_rank *own = &elite->items[elite->count++];
        *own = standing_of(search, &search->attempts.items[i], wanted);
        if (own->failed)
            own->tie_break = -(double)i;
        if (elite->count == COUNT_OF(elite->items))
            keep_best(elite);
    }
    keep_best(elite);
}

static size_t pick(search *search, size_t count)
{
    return (size_t)(ie_random_next(&search->seed) % count);
}

static double anywhere(search *search, const knob *knob)
{
    /* Off, as 0 often means, would hardly ever come up by chance. */
    return pick(search, 16) == 0 ? knob->low
                                 : ie_random_between(&search->seed, knob->low, knob->high);
}

static double moved(search *search, const knob *knob, double value, double mate)
{
    double reach = knob_span(knob) / (double)(2 << pick(search, MOST_HALVINGS));
    switch (pick(search, 8)) {
    case 0:
        return knob->current;
    case 1:
        return mate;
    case 2:
        return value + ie_mul(knob->current - value, ie_random_between(&search->seed, 0, 1));
    case 3:
    case 4:
        return anywhere(search, knob);
    default:
        return ie_random_between(&search->seed, value - reach, value + reach);
    }
}

static const double *any_of(search *search, const elite *elite)
{
    return search->attempts.items[elite->items[pick(search, elite->count)].attempt].values;
}

static void propose(search *search, const elite *elite, double *values)
{
    knobs knobs = search->lab->plan.knobs;
    bool afresh = elite->count == 0 || pick(search, 4) == 0;
    const double *parent = afresh ? NULL : any_of(search, elite);
    const double *mate = afresh ? NULL : any_of(search, elite);
    size_t chosen = pick(search, knobs.count);
    for (size_t k = 0; k < knobs.count; k++) {
        const knob *own = &knobs.items[k];
        bool moves = k == chosen || pick(search, afresh ? 2 : knobs.count + 1) == 0;
        values[k] = afresh ? (moves ? anywhere(search, own) : own->current)
                           : (moves ? moved(search, own, parent[k], mate[k]) : parent[k]);
        if (search->tries == 0)
            values[k] = own->current;
        if (values[k] != own->current || own->current < own->low || own->current > own->high)
            values[k] = knob_snap(own, values[k]);
    }
    search->tries++;
}

typedef struct generation {
    const lab *lab;
    attempt attempts[GENERATION];
    size_t done;
} generation;

static void try_one(void *context, rig *rig, size_t index)
{
    generation *own = context;
    attempt *tried = &own->attempts[own->done + index];
    uint64_t *misses = tried->misses;
    measures unused;
    tried->invalid = rig_try(rig, tried->values, &unused);
    tried->distance = distance_from_current(own->lab->plan.knobs, tried->values);
    for (size_t take = 0; !tried->invalid && take < own->lab->plan.source_count; take++) {
        verdicts found = rig_verdicts(rig, take);
        EACH (const verdict, one, found)
            *misses++ = one->misses;
    }
}

static void breed(search *search, const elite *elite, size_t count)
{
    lab *lab = search->lab;
    generation next = {.lab = lab};
    for (attempt *own = next.attempts; own < next.attempts + count; own++) {
        own->values = arena_allocate(&search->arena, lab->plan.knobs.count, sizeof(double));
        own->misses = arena_allocate(&search->arena, lab->expectation_count, sizeof(uint64_t));
        propose(search, elite, own->values);
    }
    while (next.done < count) {
        next.done += lab_work(lab, count - next.done, try_one, &next);
        if (search->on_progress)
            search->on_progress(search->context, search->tries - count + next.done);
    }
    for (size_t i = 0; i < count; i++) {
        if (next.attempts[i].invalid)
            search->invalid = next.attempts[i].invalid;
        else
            APPEND(search->attempts) = next.attempts[i];
    }
}

bool search_for(search *search, const bool *wanted, uint64_t tries)
{
    elite elite = {0};
    uint64_t end = search->tries + tries;
    rank_from(search, 0, wanted, &elite);
    for (int since_success = 0; search->tries < end && since_success < GENERATIONS_AFTER_SUCCESS;) {
        size_t known = search->attempts.count;
        uint64_t left = end - search->tries;
        breed(search, &elite, left < GENERATION ? (size_t)left : GENERATION);
        rank_from(search, known, wanted, &elite);
        since_success += elite.count && !elite.items[0].failed;
    }
    return elite.count && !elite.items[0].failed;
}

void search_free(search *search)
{
    free(search->attempts.items);
    arena_free(&search->arena);
}
