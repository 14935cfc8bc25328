/* The world of a scenario at one time: where everyone is, and what has happened so far. */
#include "tool/run/player.h"

#include <stdlib.h>

void scene_open(scene *scene, const scenario *scenario)
{
    *scene = (struct scene){.scenario = scenario};
    scene->candidates = allocate(scenario->candidates.count, sizeof *scene->candidates);
    scene->names = allocate(scenario->candidates.count, sizeof *scene->names);
    scene->sources = allocate(scenario->candidates.count, sizeof(candidate *));
    scene->places = allocate(scenario->candidates.count, sizeof *scene->places);
    scene->latest_events = allocate(scenario->candidate_names.count, sizeof *scene->latest_events);
    scene->observers = allocate(scenario->observers.count, sizeof *scene->observers);
}

void scene_free(scene *scene)
{
    for (size_t i = 0; scene->observers && i < scene->scenario->observers.count; i++)
        free(scene->observers[i].own_events.items);
    repeats_free(&scene->repeats);
    free(scene->candidates);
    free(scene->names);
    free(scene->sources);
    free(scene->places);
    free(scene->latest_events);
    free(scene->observers);
}

/* Where that candidate's event is among the observer's own, or would go. */
static size_t place_of_own_event(const observer_state *state, size_t candidate_number)
{
    size_t low = 0;
    for (size_t high = state->own_events.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if ((*state->own_events.items[middle])->candidate_number < candidate_number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool own_event_is_from(const observer_state *state, size_t place, size_t candidate_number)
{
    return place < state->own_events.count &&
           (*state->own_events.items[place])->candidate_number == candidate_number;
}

static void keep_own_event(observer_state *state, const event *const *entry)
{
    size_t place = place_of_own_event(state, (*entry)->candidate_number);
    if (!own_event_is_from(state, place, (*entry)->candidate_number)) {
        size_t later = state->own_events.count - place;
        APPEND(state->own_events) = NULL;
        memmove(state->own_events.items + place + 1, state->own_events.items + place,
                later * sizeof entry);
    }
    state->own_events.items[place] = entry;
}

static void apply_event(scene *scene, const event *const *entry)
{
    const event *event = *entry;
    if (event->type == EVENT_NOTICE && !event->observer.node) {
        scene->latest_events[event->candidate_number] = entry;
        return;
    }
    for (size_t i = 0; i < event->observers.count; i++) {
        observer_state *state = &scene->observers[event->observers.members[i]];
        if (event->type == EVENT_RESET)
            state->reset_is_due = true;
        else
            keep_own_event(state, entry);
    }
}

static void give_event(ie_candidate *candidate, const event *event)
{
    candidate->event_time_ms = ms_or(event->happened, event->at.ms);
    candidate->event_strength = to_float(number_or(event->strength, 1));
    candidate->event_directionality = to_float(number_or(event->directionality, 1));
    candidate->event_repeats = (uint16_t)number_or(event->repeats, 0);
}

void scene_apply_own_event(const scene *scene, const step *step, size_t place,
                           ie_candidate *candidate)
{
    const observer_state *state = &scene->observers[step->observer];
    size_t number = scene->sources[place]->number;
    size_t own = place_of_own_event(state, number);
    const event *const *shared = scene->latest_events[number];
    bool has_own = own_event_is_from(state, own, number);
    if (has_own && (!shared || state->own_events.items[own] > shared))
        give_event(candidate, *state->own_events.items[own]);
    if (scene->repeats.by_name && (has_own || shared))
        candidate->event_repeats = count_repeats(
            &scene->repeats, number, has_own ? step->observer : NOT_FOUND,
            repeats_forget_ms(&scene->repeats, &step->inputs.prepared->profile), scene->now_ms);
}

static walker *walker_of(scene *scene, const observer *body)
{
    return &scene->observers[body - observer_at(scene->scenario, 0)].walker;
}

static const roaming *roaming_with(const scene *scene, const observer *body)
{
    return &scene->roamers[body->roamer - (const roamer *)scene->scenario->roamers.items];
}

static ie_vector position_of(scene *scene, const observer *body)
{
    if (body->roamer)
        return walk_position(&roaming_with(scene, body)->walk, scene->now_ms);
    if (!body->wander.within)
        return track_vector(&body->position, scene->now_ms, (ie_vector){0});
    return walker_advance(walker_of(scene, body), &body->wander,
                          ms_or(scene->scenario->clock.start, 0), scene->now_ms);
}

static ie_vector forward_of(scene *scene, const observer *body)
{
    static const ie_vector along_x = {1, 0, 0};
    bool faces_its_way = body->travel.node || !body->forward.count;
    if (body->roamer && faces_its_way)
        return roaming_with(scene, body)->walk.heading;
    if (body->wander.within && faces_its_way)
        return ie_subtract(walker_of(scene, body)->to, walker_of(scene, body)->from);
    return (body->travel.node ? track_travel : track_vector)(&body->forward, scene->now_ms,
                                                             along_x);
}

ie_observer scene_observer(scene *scene, size_t index)
{
    const observer *body = observer_at(scene->scenario, index);
    ie_observer result = {.position = position_of(scene, body), .seed = body->seed.id};
    ie_vector forward = forward_of(scene, body);
    if (body->yaw.count)
        forward = turned(forward, (up_axis)scene->scenario->world.up.word,
                         track_number(&body->yaw, scene->now_ms, 0));
    result.forward = to_direction(forward);
    return result;
}

static ie_candidate candidate_now(scene *scene, const candidate *source)
{
    int64_t now = scene->now_ms;
    ie_candidate c = ie_candidate_default();
    c.id = source->id.id;
    c.kind = source->position.count || source->body ? IE_POINT
             : source->bearing.count                ? IE_BEARING
                                                    : IE_NON_SPATIAL;
    c.position = source->body ? position_of(scene, source->body)
                              : track_vector(&source->position, now, c.position);
    if (c.kind == IE_BEARING)
        c.bearing = to_direction(track_vector(&source->bearing, now, c.position));
    c.attraction = to_float(track_number(&source->attraction, now, c.attraction));
    c.salience = to_float(track_number(&source->salience, now, c.salience));
    c.perception = to_float(track_number(&source->perception, now, c.perception));
    c.max_distance = to_float(track_number(&source->max_distance, now, c.max_distance));
    c.enabled = track_flag(&source->enabled, now, c.enabled);
    if (source->tags.count)
        c.tags = track_held(&source->tags, now)->id;
    if (source->priority.count)
        c.priority = (uint8_t)track_held(&source->priority, now)->number;
    if (source->max_watchers.count)
        c.max_watchers = (uint16_t)track_held(&source->max_watchers, now)->number;
    if (source->watchers.count)
        c.watchers = (uint16_t)track_held(&source->watchers, now)->number;
    const event *const *latest = scene->latest_events[source->number];
    if (latest)
        give_event(&c, *latest);
    if (latest && scene->repeats.by_name)
        c.event_repeats = count_repeats(&scene->repeats, source->number, NOT_FOUND,
                                        scene->repeats.usual_forget_ms, now);
    scene->limits_watchers |= counts_watchers(source, &c);
    return c;
}

void scene_advance(scene *scene, int64_t now_ms)
{
    const scenario *scenario = scene->scenario;
    scene->now_ms = now_ms;
    while (scene->events_done < scenario->timeline.count &&
           scenario->timeline.items[scene->events_done]->at.ms <= now_ms)
        apply_event(scene, &scenario->timeline.items[scene->events_done++]);
    scene->count = 0;
    scene->version++;
    scene->limits_watchers = false;
    for (size_t i = 0; i < scenario->candidates.count; i++) {
        const candidate *source = candidate_at(scenario, i);
        bool present = track_flag(&source->present, now_ms, true);
        scene->places[i] = present ? scene->count : NOT_FOUND;
        if (present) {
            scene->sources[scene->count] = source;
            scene->names[scene->count] = source->name.text;
            scene->candidates[scene->count++] = candidate_now(scene, source);
        }
    }
}
