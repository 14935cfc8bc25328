/*
 * Results jump from one value to the next, so there is no slope to follow. Each generation is
 * partly drawn afresh and partly bred from the best so far, with moves of every size.
 */
#include "commands/tune/tune.h"

#include <math.h>
#include <stdlib.h>

enum { GENERATION = 128, PARENTS = 16, GENERATIONS_AFTER_SUCCESS = 8, MOST_HALVINGS = 12 };

typedef struct attempt_rank {
    uint64_t failed, misses;
    double tie_break;
    size_t attempt;
} attempt_rank;

typedef struct best_attempts {
    attempt_rank items[PARENTS + GENERATION];
    size_t count;
} best_attempts;

double distance_from_current(parameters parameters, const double *values)
{
    double distance = 0;
    EACH (const parameter, own, parameters)
        distance += fabs(*values++ - (isinf(own->current) ? own->high + 1 : own->current)) /
                    parameter_span(own);
    return distance;
}

static attempt_rank rank_of(const value_search *search, const tried_values *attempt,
                            const bool *wanted)
{
    attempt_rank own = {.tie_break = attempt->distance,
                        .attempt = (size_t)(attempt - search->attempts.items)};
    for (size_t i = 0; i < search->evaluator->expectations.count; i++) {
        uint64_t misses = !wanted || wanted[i] ? attempt->misses[i] : 0;
        own.failed += misses > 0;
        own.misses += misses;
    }
    return own;
}

bool attempt_meets(const value_search *search, const tried_values *attempt, const bool *wanted)
{
    return rank_of(search, attempt, wanted).failed == 0;
}

static int best_first(const void *first, const void *second)
{
    const attempt_rank *a = first, *b = second;
    return a->failed != b->failed         ? ORDER(a->failed, b->failed)
           : a->misses != b->misses       ? ORDER(a->misses, b->misses)
           : a->tie_break != b->tie_break ? ORDER(a->tie_break, b->tie_break)
                                          : ORDER(a->attempt, b->attempt);
}

const tried_values *best_attempt(const value_search *search)
{
    attempt_rank best = {.failed = UINT64_MAX};
    EACH (const tried_values, own, search->attempts) {
        attempt_rank next = rank_of(search, own, NULL);
        best = best_first(&next, &best) < 0 ? next : best;
    }
    return search->attempts.count ? &search->attempts.items[best.attempt] : NULL;
}

static void keep_best(best_attempts *best)
{
    sort(best->items, best->count, sizeof(attempt_rank), best_first);
    best->count = best->count < PARENTS ? best->count : PARENTS;
}

/* Among equal failures the newest wins, so that the search drifts across level ground. */
static void rank_from(const value_search *search, size_t first, const bool *wanted,
                      best_attempts *best)
{
    for (size_t i = first; i < search->attempts.count; i++) {
        attempt_rank *own = &best->items[best->count++];
        *own = rank_of(search, &search->attempts.items[i], wanted);
        if (own->failed)
            own->tie_break = -(double)i;
        if (best->count == COUNT_OF(best->items))
            keep_best(best);
    }
    keep_best(best);
}

static size_t random_below(value_search *search, size_t count)
{
    return (size_t)(ie_random_next(&search->seed) % count);
}

static double anywhere(value_search *search, const parameter *parameter)
{
    /* Off, as 0 often means, would hardly ever come up by chance. */
    return random_below(search, 16) == 0
               ? parameter->low
               : ie_random_between(&search->seed, parameter->low, parameter->high);
}

static double moved(value_search *search, const parameter *parameter, double value, double mate)
{
    double reach = parameter_span(parameter) / (double)(2 << random_below(search, MOST_HALVINGS));
    switch (random_below(search, 8)) {
    case 0:
        return parameter->current;
    case 1:
        return mate;
    case 2:
        return value + ie_mul(parameter->current - value, ie_random_between(&search->seed, 0, 1));
    case 3:
    case 4:
        return anywhere(search, parameter);
    default:
        return ie_random_between(&search->seed, value - reach, value + reach);
    }
}

static const double *any_of(value_search *search, const best_attempts *best)
{
    return search->attempts.items[best->items[random_below(search, best->count)].attempt].values;
}

static void propose(value_search *search, const best_attempts *best, double *values)
{
    parameters parameters = search->evaluator->plan.parameters;
    bool afresh = best->count == 0 || random_below(search, 4) == 0;
    const double *parent = afresh ? NULL : any_of(search, best);
    const double *mate = afresh ? NULL : any_of(search, best);
    size_t chosen = random_below(search, parameters.count);
    for (size_t k = 0; k < parameters.count; k++) {
        const parameter *own = &parameters.items[k];
        bool moves = k == chosen || random_below(search, afresh ? 2 : parameters.count + 1) == 0;
        values[k] = afresh ? (moves ? anywhere(search, own) : own->current)
                           : (moves ? moved(search, own, parent[k], mate[k]) : parent[k]);
        if (search->tries == 0)
            values[k] = own->current;
        if (values[k] != own->current || own->current < own->low || own->current > own->high)
            values[k] = parameter_snap(own, values[k]);
    }
    search->tries++;
}

typedef struct generation {
    evaluator *evaluator;
    tried_values attempts[GENERATION];
    size_t done;
} generation;

static void try_one(void *context, size_t job, size_t index)
{
    generation *own = context;
    tried_values *tried = &own->attempts[own->done + index];
    tried->invalid = count_misses(own->evaluator, job, tried->values, &tried->misses);
    tried->distance = distance_from_current(own->evaluator->plan.parameters, tried->values);
}

static void breed(value_search *search, const best_attempts *best, size_t count)
{
    evaluator *evaluator = search->evaluator;
    generation next = {.evaluator = evaluator};
    for (tried_values *own = next.attempts; own < next.attempts + count; own++) {
        own->values =
            arena_allocate(&search->arena, evaluator->plan.parameters.count, sizeof(double));
        propose(search, best, own->values);
    }
    while (next.done < count) {
        next.done += evaluator_share_out(evaluator, count - next.done, try_one, &next);
        uint64_t done = search->tries - count + next.done;
        progress_show(&search->progress, done,
                      done > search->most_tries ? done : search->most_tries);
    }
    for (size_t i = 0; i < count; i++) {
        if (next.attempts[i].invalid)
            search->invalid = next.attempts[i].invalid;
        else
            APPEND(search->attempts) = next.attempts[i];
    }
}

bool search_for(value_search *search, const bool *wanted, uint64_t tries)
{
    best_attempts best = {0};
    uint64_t end = search->tries + tries;
    rank_from(search, 0, wanted, &best);
    for (int since_success = 0; search->tries < end && since_success < GENERATIONS_AFTER_SUCCESS;) {
        size_t known = search->attempts.count;
        uint64_t left = end - search->tries;
        breed(search, &best, left < GENERATION ? (size_t)left : GENERATION);
        rank_from(search, known, wanted, &best);
        since_success += best.count && !best.items[0].failed;
    }
    return best.count && !best.items[0].failed;
}

void search_free(value_search *search)
{
    free(search->attempts.items);
    arena_free(&search->arena);
}
