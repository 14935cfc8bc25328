#include "commands/tune/tune.h"

enum { OTHER_STARTS = 3, MOST_RETRIALS = 3, RETRIAL_SHARE = 20 };

static bool was_ever_met(const value_search *search, const bool *wanted)
{
    EACH (const tried_values, own, search->attempts) {
        if (attempt_meets(search, own, wanted))
            return true;
    }
    return false;
}

/* No try adds `failed` to all that the best one meets, so drop those that make no difference. */
static conflict conflict_over(value_search *search, const tried_values *best, size_t failed)
{
    size_t count = search->evaluator->expectations.count;
    conflict found = {arena_allocate(&search->arena, count, sizeof(bool)), 1};
    for (size_t i = 0; i < count; i++)
        found.members[i] = i == failed || !best->misses[i];
    for (size_t i = count; i-- > 0;) {
        if (i == failed || !found.members[i])
            continue;
        found.members[i] = false;
        found.members[i] = was_ever_met(search, found.members);
        found.size += found.members[i];
    }
    return found;
}

static void find_conflicts(value_search *search, tune_result *result)
{
    const tried_values *best = best_attempt(search);
    result->conflict_count = 0;
    for (size_t i = 0; i < search->evaluator->expectations.count; i++) {
        if (best->misses[i] && result->conflict_count < MOST_CONFLICTS)
            result->conflicts[result->conflict_count++] = conflict_over(search, best, i);
    }
}

/* A conflict is only believed once a search for it alone has failed too. */
static bool search_conflicts(value_search *search, uint64_t tries, tune_result *result)
{
    bool disproved = true;
    for (int round = 0; disproved && round < MOST_RETRIALS; round++) {
        find_conflicts(search, result);
        disproved = false;
        for (size_t i = 0; i < result->conflict_count; i++)
            disproved |= search_for(search, result->conflicts[i].members, tries);
        if (search_for(search, NULL, disproved ? tries : 0))
            return true;
    }
    find_conflicts(search, result);
    return false;
}

/* The nearest pass may lie in a sliver, so a few chance passes get to compete with it. */
static chosen_values choose_among_passes(value_search *search)
{
    chosen_values best = add_margin(search->evaluator, best_attempt(search)->values);
    int others = 0;
    EACH (const tried_values, own, search->attempts) {
        if (others == OTHER_STARTS || best.cost == 0)
            break;
        if (!attempt_meets(search, own, NULL))
            continue;
        chosen_values other = add_margin(search->evaluator, own->values);
        if (other.cost < best.cost)
            best = other;
        others++;
    }
    return best;
}

bool find_values(value_search *search, tune_result *result)
{
    uint64_t tries = search->most_tries;
    *result = (tune_result){search->evaluator, .found = search_for(search, NULL, tries)};
    if (search->attempts.count == 0)
        return false;
    result->found = result->found || search_conflicts(search, tries / RETRIAL_SHARE, result);
    if (result->found) {
        result->conflict_count = 0;
        result->chosen = choose_among_passes(search);
    } else {
        memcpy(result->chosen.values, best_attempt(search)->values,
               search->evaluator->plan.parameters.count * sizeof(double));
    }
    result->tries = search->tries;
    result->verdicts =
        arena_allocate(&search->arena, search->evaluator->expectations.count, sizeof(verdict));
    evaluate(search->evaluator, 0, result->chosen.values, &result->measures, result->verdicts);
    return true;
}
