/* The observers' and candidates' names, and the candidates' ids, tags and places. */
#include "tool/scenario/private.h"

#include <stdlib.h>

/* Finds the earlier candidates that have the same name, or the same id. */
typedef struct namesakes {
    names keys;
    ARRAY(size_t) latest, earlier; /* one more than a candidate's place, so that 0 is none */
} namesakes;

static bool can_meet(const candidate *a, const candidate *b)
{
    if (!a->observer.node || !b->observer.node)
        return true;
    for (size_t i = 0; i < a->shown_to.count; i++) {
        if (group_has(b->shown_to, a->shown_to.members[i]))
            return true;
    }
    return false;
}

/* An earlier candidate with this key that some observer would be given together with this one. */
static const candidate *clash_of(namesakes *seen, const scenario *scenario, size_t place,
                                 const char *key)
{
    const candidate *all = scenario->candidates.items;
    size_t number = names_add(&seen->keys, key);
    size_t other = AT(seen->latest, number);
    AT(seen->earlier, place) = other;
    seen->latest.items[number] = place + 1;
    while (other && !can_meet(&all[place], &all[other - 1]))
        other = seen->earlier.items[other - 1];
    return other ? &all[other - 1] : NULL;
}

static void namesakes_free(namesakes *seen)
{
    names_free(&seen->keys);
    free(seen->latest.items);
    free(seen->earlier.items);
}

static void check_names_and_ids(scenario *scenario)
{
    document *document = &scenario->document;
    namesakes by_name = {0}, by_id = {0};
    for (size_t place = 0; place < scenario->candidates.count; place++) {
        const candidate *own = candidate_at(scenario, place);
        char room[IE_NUMBER_ROOM];
        const char *id = ie_name_or_number(NULL, own->id.id, room);
        if (clash_of(&by_name, scenario, place, own->name.text))
            mistake(document, own->name.node, "another candidate is called \"%s\" too",
                    own->name.text);
        if (scenario->allow_invalid.flag)
            continue;
        const candidate *twin = clash_of(&by_id, scenario, place, id);
        if (own->id.id == 0)
            unexpected(document, own->id.node, "an id above 0");
        else if (twin)
            mistake(document, own->id.node ? own->id.node : twin->id.node,
                    "\"%s\" and \"%s\" both have the id %s", twin->name.text, own->name.text, id);
    }
    namesakes_free(&by_name);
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
    candidate->namesake = AT(scenario->last_of_name, candidate->number);
    scenario->last_of_name.items[candidate->number] = candidate;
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
    check_names_and_ids(scenario);
    const cJSON *at_fault = NULL; /* the members of an actor would repeat its mistakes */
    EACH (observer, observer, scenario->observers) {
        size_t mistakes = scenario->document.mistakes;
        if (observer->node != at_fault)
            resolve_observer(scenario, observer);
        if (scenario->document.mistakes > mistakes)
            at_fault = observer->node;
    }
    sort(scenario->ticks.items, scenario->ticks.count, sizeof(tick), by_time_then_observer);
}
