#include "commands/stream/stream.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct streamed_observer {
    char *target; /* its name, which outlives the line that gave it */
    bool reset_is_due, has_left;
} streamed_observer;

/* Every tag that a context knows has its bit by now, so one that finds no room changes nothing. */
static uint64_t tags_of(catalog *catalog, const value *list)
{
    uint64_t mask = 0;
    EACH (const value, tag, *list) {
        unsigned known = catalog->tags.count, bit;
        if (!tag_bit(&catalog->tags, tag->text, &bit))
            continue;
        if (bit == known)
            catalog->tags.names[bit] = names_keep(&catalog->pool, tag->text);
        mask |= UINT64_C(1) << bit;
    }
    return mask;
}

static ie_candidate candidate_of(stream *stream, const given_candidate *given)
{
    ie_candidate c = ie_candidate_default();
    c.id = given->id.node ? given->id.id : ie_hash_text(given->name.text);
    c.tags = tags_of(&stream->profiles->catalog, &given->tags);
    c.kind = given->position.node ? IE_POINT : given->bearing.node ? IE_BEARING : IE_NON_SPATIAL;
    c.position = given->position.vector;
    c.bearing = to_direction(given->bearing.vector);
    c.attraction = to_float(number_or(given->attraction, c.attraction));
    c.salience = to_float(number_or(given->salience, c.salience));
    c.perception = to_float(number_or(given->perception, c.perception));
    c.max_distance = to_float(number_or(given->max_distance, c.max_distance));
    c.priority = (uint8_t)number_or(given->priority, 0);
    c.enabled = !given->enabled.node || given->enabled.flag;
    bool has_event = given->event_t_ms.node || given->event_at.node;
    read_either_time(&stream->line, given->event_t_ms, given->event_at, &c.event_time_ms);
    c.event_strength = to_float(number_or(given->event_strength, has_event));
    c.event_directionality =
        to_float(number_or(given->event_directionality, c.event_directionality));
    c.event_repeats = (uint16_t)number_or(given->event_repeats, 0);
    c.max_watchers = (uint16_t)number_or(given->max_watchers, 0);
    c.watchers = (uint16_t)number_or(given->watchers, 0);
    if (c.event_strength != 0 && !has_event)
        mistake(&stream->line, given->node, "\"event_t_ms\" is missing: when the event happened");
    if (!given->id.node && !given->name.node)
        mistake(&stream->line, given->node, "give a candidate a \"name\" or an \"id\"");
    if (given->position.node && given->bearing.node)
        mistake(&stream->line, given->bearing.node,
                "give a candidate a position or a bearing, not both");
    return c;
}

/* What the kernel would pass over as a host's bug. */
static void check_validity(stream *stream, const given_candidate *given, const ie_candidate *c,
                           names *ids)
{
    document *line = &stream->line;
    char room[IE_NUMBER_ROOM];
    size_t known = ids->count;
    if (given->id.node && c->id == 0)
        unexpected(line, given->id.node, "an id above 0");
    else if (c->id && names_add(ids, ie_name_or_number(NULL, c->id, room)) < known)
        mistake(line, given->id.node ? given->id.node : given->name.node,
                given->id.node ? "another candidate has this id too"
                               : "another candidate has this name too; give each an \"id\"");
    if (c->kind == IE_BEARING && !ie_direction_is_valid(c->bearing))
        unexpected(line, given->bearing.node, "a direction, which may not be zero");
    if (c->event_strength != 0 && c->event_time_ms > stream->step.inputs.now_ms &&
        (given->event_t_ms.node || given->event_at.node))
        unexpected(line, given->event_t_ms.node ? given->event_t_ms.node : given->event_at.node,
                   "the step's time or earlier");
}

static void read_candidates(stream *stream, const value *list)
{
    ie_candidate *candidates = arena_allocate(&stream->arena, list->count, sizeof *candidates);
    const char **called = arena_allocate(&stream->arena, list->count, sizeof *called);
    const char **hidden = arena_allocate(&stream->arena, list->count, sizeof *hidden);
    names ids = {0};
    for (size_t i = 0; i < list->count && !has_too_many_mistakes(&stream->line); i++) {
        const given_candidate *given = (const given_candidate *)list->items + i;
        candidates[i] = candidate_of(stream, given);
        called[i] = given->name.node
                        ? given->name.text
                        : ie_name_or_number(NULL, candidates[i].id,
                                            arena_allocate(&stream->arena, IE_NUMBER_ROOM, 1));
        hidden[i] = given->hidden.text;
        if (!stream->allow_invalid)
            check_validity(stream, given, &candidates[i], &ids);
    }
    names_free(&ids);
    stream->step.inputs.candidates = candidates;
    stream->step.inputs.count = list->count;
    stream->step.names = called;
    stream->step.hidden = hidden;
}

/* The scenario's observer of the same name, or NULL. */
static const observer *scenarios_observer(const stream *stream)
{
    const scenario *scenario = stream->scenario;
    size_t number =
        scenario ? names_find(&scenario->observer_names, stream->step.observer_name) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : observer_at(scenario, number);
}

/* The line's own choice, or else that observer's. */
static const char *chosen(const stream *stream, value given, size_t track_offset)
{
    const observer *known = scenarios_observer(stream);
    if (given.node || !known)
        return given.text;
    const void *track = (const char *)known + track_offset;
    const value *held = track_held(track, stream->step.inputs.now_ms);
    return held ? held->text : NULL;
}

static bool cannot_choose(stream *stream, value given, const char *what, const char *wanted,
                          const char *const *known, size_t count)
{
    guess guess = {.typed = wanted ? wanted : "default"};
    for (size_t i = 0; i < count; i++)
        guess_offer(&guess, known[i]);
    if (wanted)
        return unknown(&stream->line, given.node, what, &guess);
    return mistake(&stream->line, stream->line.root,
                   "this needs a \"%s\", such as \"%s\", since there are several and none is "
                   "called \"default\"",
                   what, known[0]);
}

static bool choose_profile(stream *stream, const request *request)
{
    const profile_set *set = stream->profiles;
    step *step = &stream->step;
    const char *name = chosen(stream, request->profile, offsetof(observer, profile));
    step->profile = !name && set->in_force.count == 1
                        ? set->in_force.items[0]
                        : profile_set_find(set, name ? name : "default");
    if (!step->profile)
        return cannot_choose(stream, request->profile, "profile", name,
                             set->written->profile_names.items, set->written->profile_names.count);
    name = chosen(stream, request->context, offsetof(observer, context));
    size_t context =
        name ? profile_find_context(step->profile, name) : profile_default_context(step->profile);
    if (context == NOT_FOUND)
        return cannot_choose(stream, request->context, "context", name,
                             step->profile->context_names,
                             step->profile->prepared.profile.context_count);
    step->context = step->profile->context_names[context];
    step->inputs.prepared = &step->profile->prepared;
    step->inputs.observer.context = (uint32_t)context;
    return true;
}

static void step_observer(stream *stream)
{
    step *step = &stream->step;
    step->observer = names_add(&stream->profiles->catalog.observers, step->observer_name);
    streamed_observer *own = &AT(stream->observers, step->observer);
    step->origin = own->reset_is_due ? IE_MEMORY_RESET : IE_MEMORY_CONTINUED;
    stepper_step(&stream->stepper, step);
    if (own->has_left)
        step->origin = IE_MEMORY_CONTINUED; /* the trace already says that it was forgotten */
    own->reset_is_due = own->has_left = false;
    if (stream->recording)
        trace_write(stream->recording, &(record){RECORD_STEP, .step = step});
    if (!step_is_change(step))
        return;
    if (step->named.previous)
        step->named.previous = arena_text(&stream->arena, own->target, strlen(own->target));
    free(own->target);
    own->target = step->named.target ? duplicate(step->named.target) : NULL;
    stream->stepper.observers.items[step->observer].target = own->target;
}

static uint64_t usual_seed(const stream *stream)
{
    const observer *known = scenarios_observer(stream);
    return known ? known->seed.id : ie_hash_text(stream->step.observer_name);
}

static bool take_step(stream *stream, const request *request, int64_t now_ms)
{
    step *step = &stream->step;
    *step =
        (struct step){.observer_name = request->observer.node ? request->observer.text : "Observer",
                      .inputs = {.now_ms = now_ms, .observer = ie_observer_default()}};
    ie_observer *observer = &step->inputs.observer;
    observer->position = request->position.vector;
    if (request->forward.node)
        observer->forward = to_direction(request->forward.vector);
    if (choose_profile(stream, request) && step->profile->prepared.profile.variety > 0)
        observer->seed = usual_seed(stream);
    if (request->seed.node)
        observer->seed = request->seed.id;
    read_candidates(stream, &request->candidates);
    if (stream->line.mistakes)
        return false;
    step_observer(stream);
    if (step->status == IE_TIME_WENT_BACKWARDS)
        return mistake(&stream->line, request->at.node ? request->at.node : request->t_ms.node,
                       "time went backwards: %s last stepped at %" PRId64 " ms",
                       step->observer_name, step->before.last_step_ms);
    if (step->status != IE_OK && !ie_direction_is_valid(observer->forward))
        return unexpected(&stream->line, request->forward.node,
                          "a direction, which may not be zero");
    return step->status == IE_OK || mistake(&stream->line, request->node, "the step failed with %s",
                                            ie_status_name(step->status));
}

/* One that has not stepped yet has nothing to forget. */
static void forget(stream *stream, value name, bool leaves)
{
    size_t only = name.node ? names_find(&stream->profiles->catalog.observers, name.text) : 0;
    size_t end = name.node && only != NOT_FOUND ? only + 1 : stream->observers.count;
    for (size_t i = only; i < end; i++) {
        stream->observers.items[i].reset_is_due = true;
        stream->observers.items[i].has_left |= leaves;
    }
}

static void take_other(stream *stream, const request *request, int64_t now_ms)
{
    static const note_type types[] = {
        [REQUEST_MARK] = NOTE_MARK, [REQUEST_LEAVE] = NOTE_LEAVE, [REQUEST_PART] = NOTE_PART};
    if (request->type != REQUEST_MARK)
        forget(stream, request->observer, request->type != REQUEST_RESET);
    note note = {types[request->type], .time_ms = now_ms, .observer = request->observer.text,
                 .text = request->type == REQUEST_MARK ? request->text.text : request->name.text};
    if (stream->recording && request->type != REQUEST_RESET)
        trace_write(stream->recording, &(record){RECORD_NOTE, .note = &note});
}

static void forget_line(stream *stream)
{
    document_free(&stream->line);
    arena_free(&stream->arena);
}

bool stream_take(stream *stream, const char *name, size_t number, const char *line, size_t length,
                 reply *reply, text *problem)
{
    forget_line(stream);
    stream->line = (document){name, number - 1, .problem = problem};
    text_add(&stream->line.source, line, length);
    loading loading = {&stream->line, &stream->arena, .allow_invalid = stream->allow_invalid};
    request request = {0};
    int64_t now_ms = 0;
    bool read = document_parse(&stream->line) && read_request(&loading, &request) &&
                read_either_time(&stream->line, request.t_ms, request.at, &now_ms);
    loading_free(&loading);
    if (!read)
        return false;
    *reply = (struct reply){request.type, &stream->step};
    if (request.type != REQUEST_STEP)
        take_other(stream, &request, now_ms);
    return request.type != REQUEST_STEP || take_step(stream, &request, now_ms);
}

void stream_free(stream *stream)
{
    forget_line(stream);
    EACH (streamed_observer, own, stream->observers)
        free(own->target);
    free(stream->observers.items);
    stepper_free(&stream->stepper);
}
