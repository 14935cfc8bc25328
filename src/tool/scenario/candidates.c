/* The observers' and candidates' names, and the candidates' ids, tags and places. */
#include "tool/scenario/private.h"

#include <stdlib.h>

static bool is_given(const candidate *candidate, size_t observer)
{
    return !candidate->observer.node || group_has(candidate->shown_to, observer);
}

static bool can_meet(const candidate *a, const candidate *b)
{
    for (size_t i = 0; i < a->shown_to.count; i++) {
        if (is_given(b, a->shown_to.members[i]))
            return true;
    }
    return !a->observer.node || !b->observer.node;
}

static const candidate **own_of(namesakes *seen, size_t key, size_t observer)
{
    char both[48];
    snprintf(both, sizeof both, "%zu %zu", key, observer);
    size_t number = names_add(&seen->own_keys, both);
    return &AT(seen->own, number);
}

const candidate *candidate_given(namesakes *seen, const char *key, size_t observer)
{
    size_t number = names_find(&seen->keys, key);
    const candidate *found = *own_of(seen, number, observer);
    for (const namesake *one = seen->latest.items[number]; one && !found;
         one = one->earlier_shared) {
        if (is_given(one->candidate, observer))
            found = one->candidate;
    }
    return found;
}

/* Adds it, and gives an earlier one with this key that some observer would be given with it. */
static const candidate *clash_of(namesakes *seen, const candidate *own, const char *key)
{
    size_t number = names_add(&seen->keys, key);
    const namesake *latest = AT(seen->latest, number);
    const candidate *clash = NULL;
    if (own->shown_to.count == 1) {
        clash = latest ? candidate_given(seen, key, own->shown_to.members[0]) : NULL;
        *own_of(seen, number, own->shown_to.members[0]) = own;
    }
    for (const namesake *one = latest; own->shown_to.count != 1 && one && !clash;
         one = one->earlier)
        clash = can_meet(own, one->candidate) ? one->candidate : NULL;
    bool follows_a_single = latest && latest->candidate->shown_to.count == 1;
    namesake added = {own, latest, follows_a_single ? latest->earlier_shared : latest};
    seen->latest.items[number] = arena_copy(&seen->arena, &added, 1, sizeof added);
    return clash;
}

static void namesakes_free(namesakes *seen)
{
    names_free(&seen->keys);
    free(seen->latest.items);
    names_free(&seen->own_keys);
    free(seen->own.items);
    arena_free(&seen->arena);
}

static void check_names_and_ids(scenario *scenario, namesakes *by_name)
{
    document *document = &scenario->document;
    namesakes by_id = {0};
    for (size_t place = 0; place < scenario->candidates.count; place++) {
        const candidate *own = candidate_at(scenario, place);
        char room[IE_NUMBER_ROOM];
        const char *id = ie_name_or_number(NULL, own->id.id, room);
        if (clash_of(by_name, own, own->name.text))
            mistake(document, own->name.node, "another candidate is called \"%s\" too",
                    own->name.text);
        if (scenario->allow_invalid.flag)
            continue;
        const candidate *twin = clash_of(&by_id, own, id);
        if (own->id.id == 0)
            unexpected(document, own->id.node, "an id above 0");
        else if (twin)
            mistake(document, own->id.node ? own->id.node : twin->id.node,
                    "\"%s\" and \"%s\" both have the id %s", twin->name.text, own->name.text, id);
    }
    namesakes_free(&by_id);
}

static void resolve_tags(scenario *scenario, value *track)
{
    /* A copy, since the members of one actor share their keys. */
    track->items = arena_copy(&scenario->arena, track->items, track->count, sizeof(keyframe));
    EACH (keyframe, key, *track)
        key->value.id =
            tags_in(&scenario->tags, &scenario->arena, &scenario->document, &key->value);
}

static void resolve_candidate(scenario *scenario, candidate *candidate, size_t place)
{
    candidate->number = names_add(&scenario->candidate_names, candidate->name.text);
    if (!candidate->id.node)
        candidate->id.id = place + 1;
    if (candidate->observer.node) {
        candidate->shown_to = observers_matching(scenario, candidate->observer);
        scenario->has_own_candidates = true;
    }
    if (candidate->tags.count)
        resolve_tags(scenario, &candidate->tags);
    resolve_route(scenario, &candidate->route, &candidate->position);
    check_direction(scenario, &candidate->bearing);
    if (candidate->position.node && candidate->bearing.node)
        mistake(&scenario->document, candidate->bearing.node,
                "give a candidate a position or a bearing, not both");
}

static void name_observers(scenario *scenario)
{
    if (scenario->observers.count == 0 && (!scenario->map.node || scenario->candidates.count)) {
        observer only = {.node = scenario->node, .name.text = "Observer"};
        scenario->observers.items = arena_copy(&scenario->arena, &only, 1, sizeof only);
        scenario->observers.count = 1;
    }
    EACH (const observer, observer, scenario->observers) {
        size_t known = scenario->observer_names.count;
        if (names_add(&scenario->observer_names, observer->name.text) < known)
            mistake(&scenario->document, observer->name.node,
                    "another observer is called \"%s\" too", observer->name.text);
    }
}

static int by_time_then_observer(const void *a, const void *b)
{
    const tick *first = a, *second = b;
    return first->ms != second->ms ? ORDER(first->ms, second->ms)
                                   : ORDER(first->observer, second->observer);
}

void resolve_observers_and_candidates(scenario *scenario)
{
    name_observers(scenario);
    for (size_t place = 0; place < scenario->candidates.count; place++)
        resolve_candidate(scenario, candidate_at(scenario, place), place);
    namesakes by_name = {0};
    check_names_and_ids(scenario, &by_name);
    const cJSON *at_fault = NULL; /* the members of an actor would repeat its mistakes */
    EACH (observer, observer, scenario->observers) {
        size_t mistakes = scenario->document.mistakes;
        if (observer->node != at_fault)
            resolve_observer(scenario, observer, &by_name);
        if (scenario->document.mistakes > mistakes)
            at_fault = observer->node;
    }
    namesakes_free(&by_name);
    sort(scenario->ticks.items, scenario->ticks.count, sizeof(tick), by_time_then_observer);
}
