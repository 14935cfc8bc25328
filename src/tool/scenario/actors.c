/* An actor is an observer and a candidate at once, and may be many of them. */
#include "tool/scenario/private.h"

#include <string.h>

static size_t actor_count(const actor *actor)
{
    return (size_t)number_or(actor->count, 1);
}

static bool check_actor(scenario *scenario, const actor *actor)
{
    document *document = &scenario->document;
    const observer *body = &actor->observer;
    const cJSON *placed = body->route.node ? body->route.node : body->position.node;
    if (body->self.node)
        return mistake(document, body->self.node, "an actor is its own self");
    if (actor->candidate.bearing.node)
        return mistake(document, actor->candidate.bearing.node,
                       "an actor has a position, not a bearing");
    if (actor->count.node && strlen(body->name.text) > IE_MAX_NAME - 8)
        return mistake(document, body->name.node, "this name leaves no room for a number");
    if (actor->scatter.node && placed)
        return mistake(document, placed, "give an actor a position or a scatter, not both");
    if (!actor->scatter.node && actor->speed.node)
        return mistake(document, actor->speed.node,
                       "wandering needs a \"scatter\" box to wander in");
    if (actor->speed.node &&
        ie_length(ie_subtract(actor->scatter.max.vector, actor->scatter.min.vector)) == 0)
        return mistake(document, actor->scatter.node, "this box has no room to wander in");
    return !actor->scatter.node || check_box(scenario, &actor->scatter);
}

/* Each has a seed of its own, so adding one more moves none of the others. */
static void place_actor(scenario *scenario, const actor *actor, size_t number, observer *body)
{
    uint64_t seed = ie_mix(
        ie_mix(ie_mix(actor->observer.seed.id) ^ ie_hash_text(actor->observer.name.text)) + number);
    value place = {.node = body->node};
    if (actor->speed.node) {
        body->wander = (wander){&actor->scatter, actor->speed.number, seed};
    } else if (actor->scatter.node || !body->position.count) {
        if (actor->scatter.node)
            place.vector = random_place(&actor->scatter, &seed);
        body->position = constant_track(place, &scenario->arena);
    }
}

static void add_actor(scenario *scenario, const actor *actor, size_t number)
{
    observer *body = observer_at(scenario, scenario->observers.count++);
    candidate *seen = candidate_at(scenario, scenario->candidates.count++);
    *body = actor->observer;
    *seen = actor->candidate;
    if (actor->count.node) {
        char name[IE_MAX_NAME + 1];
        int length = snprintf(name, sizeof name, "%s %zu", body->name.text, number + 1);
        body->name.text = arena_text(&scenario->arena, name, (size_t)length);
        body->seed.id = ie_mix(body->seed.id) ^ ie_hash_text(name);
    }
    place_actor(scenario, actor, number, body);
    seen->node = body->node;
    seen->name = body->self = body->name;
    seen->id.id += number;
    seen->position = body->position;
    seen->present = body->present;
    seen->body = body->wander.within ? body : NULL;
}

static void make_room(scenario *scenario, value *list, size_t more, size_t size)
{
    void *items = arena_allocate(&scenario->arena, list->count + more, size);
    list->items = list->count ? memcpy(items, list->items, list->count * size) : items;
}

void resolve_actors(scenario *scenario)
{
    size_t total = 0;
    EACH (const actor, actor, scenario->actors) {
        total += actor_count(actor);
        if (total > MOST_ACTORS) {
            mistake(&scenario->document, actor->observer.node,
                    "there are more actors than the limit of %d", MOST_ACTORS);
            return;
        }
    }
    if (total == 0)
        return;
    make_room(scenario, &scenario->observers, total, sizeof(observer));
    make_room(scenario, &scenario->candidates, total, sizeof(candidate));
    EACH (actor, actor, scenario->actors) {
        if (!check_actor(scenario, actor))
            continue;
        resolve_route(scenario, &actor->observer.route, &actor->observer.position);
        actor->observer.route.node = NULL;
        for (size_t number = 0; number < actor_count(actor); number++)
            add_actor(scenario, actor, number);
    }
}
