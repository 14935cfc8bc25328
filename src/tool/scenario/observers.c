/* One observer: its profile, context, motion, perception, ticks and memory. */
#include "tool/scenario/private.h"

static void must_choose(scenario *scenario, const observer *observer, const char *what,
                        const char *const *choices, size_t count)
{
    text list = {0};
    for (size_t i = 0; i < count && i < 8; i++)
        text_print(&list, "%s\"%s\"", i ? ", " : "", choices[i]);
    mistake(&scenario->document, observer->node,
            "%s needs a \"%s\", since there are several and none is called \"default\": %s%s",
            observer->name.node ? "this observer" : "add an observer: it", what, text_string(&list),
            count > 8 ? ", ..." : "");
    text_free(&list);
}

static void check_contexts(scenario *scenario, const observer *observer, const profile *profile,
                           const keyframe *keys, size_t count)
{
    size_t known = profile->prepared.profile.context_count;
    if (!observer->context.count && profile_default_context(profile) == NOT_FOUND)
        must_choose(scenario, observer, "context", profile->context_names, known);
    for (const keyframe *key = keys; count > 0; key++, count--) {
        guess guess = {.typed = key->value.text};
        if (profile_find_context(profile, guess.typed) != NOT_FOUND)
            continue;
        for (size_t i = 0; i < known; i++)
            guess_offer(&guess, profile->context_names[i]);
        unknown(&scenario->document, key->value.node, "context", &guess);
    }
}

static void resolve_profile_and_context(scenario *scenario, observer *observer)
{
    const names *known = &scenario->tuning.profile_names;
    if (!observer->profile.count) {
        value usual = {observer->node, .text = known->count == 1 ? known->items[0] : "default"};
        if (names_find(known, usual.text) == NOT_FOUND) {
            must_choose(scenario, observer, "profile", known->items, known->count);
            return;
        }
        observer->profile = constant_track(usual, &scenario->arena);
    }
    /* Where the profile changes, each needs only the contexts of its time. Stepping checks that. */
    EACH (const keyframe, key, observer->profile) {
        size_t number = look_up_name(&scenario->document, known, "profile", key->value);
        if (number != NOT_FOUND)
            check_contexts(scenario, observer, scenario->tuning.profiles.items[number],
                           observer->context.items,
                           observer->profile.count == 1 ? observer->context.count : 0);
    }
}

static int by_candidate(const void *a, const void *b)
{
    return ORDER(((const perception_rule *)a)->candidate, ((const perception_rule *)b)->candidate);
}

static void resolve_perception(scenario *scenario, observer *observer)
{
    if (observer->perception.count == 0)
        return;
    perception_rule *rules =
        arena_allocate(&scenario->arena, observer->perception.count, sizeof *rules);
    for (size_t i = 0; i < observer->perception.count; i++) {
        const value *track = (const value *)observer->perception.items + i;
        value name = {track->node, .text = track->node->string};
        rules[i] = (perception_rule){candidate_number(scenario, name), track};
    }
    sort(rules, observer->perception.count, sizeof *rules, by_candidate);
    observer->rules = rules;
}

static void resolve_ticks(scenario *scenario, const observer *observer, size_t index)
{
    cadence cadence = cadence_of(scenario, 0);
    int64_t earliest = cadence.start_ms;
    EACH (const value, time, observer->ticks) {
        if (time->ms < earliest || time->ms > cadence.end_ms) {
            unexpected(&scenario->document, time->node,
                       "%s to %s s: ticks come in time order, within the clock",
                       as_seconds(earliest).text, as_seconds(cadence.end_ms).text);
            return;
        }
        earliest = time->ms;
        APPEND(scenario->ticks) = (tick){time->ms, index};
    }
}

static uint64_t id_shown_to(scenario *scenario, namesakes *by_name, size_t observer, value name)
{
    if (candidate_number(scenario, name) == NOT_FOUND)
        return 0;
    const candidate *given = candidate_given(by_name, name.text, observer);
    if (!given)
        mistake(&scenario->document, name.node, "this observer is never given \"%s\"", name.text);
    return given ? given->id.id : 0;
}

static bool has_at_most(scenario *scenario, const value *list, size_t most)
{
    return list->count <= most || unexpected(&scenario->document, list->node, "at most %zu", most);
}

static void resolve_memory(scenario *scenario, observer *observer, namesakes *by_name, size_t index)
{
    const memory_spec *given = &observer->memory;
    ie_memory *memory = &observer->first_memory;
    if (!has_at_most(scenario, &given->sightings, COUNT_OF(memory->sightings)) ||
        !has_at_most(scenario, &given->resting, IE_MAX_RESTING))
        return;
    memory->has_stepped = given->last_step.node;
    memory->last_step_ms = given->last_step.ms;
    ie_rest *rest = memory->resting;
    EACH (const memory_entry, entry, given->resting)
        *rest++ = (ie_rest){id_shown_to(scenario, by_name, index, entry->candidate), entry->at.ms};
    memory->noticing = id_shown_to(scenario, by_name, index, given->noticing);
    if (memory->noticing) {
        memory->noticing_ms = ms_or(given->noticing_at, cadence_of(scenario, 0).start_ms);
        memory->reacting_ms = ms_or(given->reacting_at, memory->noticing_ms);
    }
    memory->target = id_shown_to(scenario, by_name, index, given->target);
    if (!memory->target)
        return;
    memory->chosen_ms = ms_or(given->chosen_at, cadence_of(scenario, 0).start_ms);
    memory->raw = (float)given->raw.number;
    memory->score = (float)given->score.number;
    memory->priority = (uint8_t)given->priority.number;
    memory->lost = given->lost_at.node;
    memory->lost_ms = given->lost_at.ms;
    EACH (const memory_entry, entry, given->sightings)
        memory->sightings[memory->sighting_count++] =
            (ie_sighting){entry->position.vector, entry->at.ms};
}

void resolve_observer(scenario *scenario, observer *observer, namesakes *by_name)
{
    size_t index = (size_t)(observer - observer_at(scenario, 0));
    resolve_profile_and_context(scenario, observer);
    if (!observer->seed.node)
        observer->seed.id = ie_hash_text(observer->name.text);
    resolve_route(scenario, &observer->route, &observer->position);
    check_direction(scenario, &observer->forward);
    if (observer->travel.node)
        observer->forward = travel_track(&observer->position, &scenario->arena);
    observer->self_number = candidate_number(scenario, observer->self);
    resolve_perception(scenario, observer);
    resolve_ticks(scenario, observer, index);
    resolve_memory(scenario, observer, by_name, index);
}
