#include "commands/export/slice.h"

typedef struct scenario_writer {
    json_writer json;
    const scenario_model *model;
    const profile_list *list;
    const map_slice *search;
    search_form form;
} scenario_writer;

typedef enum value_type {
    AS_PLACE,
    AS_DIRECTION,
    AS_FLOAT,
    AS_WHOLE,
    AS_FLAG,
    AS_TAGS,
    AS_PROFILE,
    AS_CONTEXT
} value_type;

static void write_value(json_writer *json, const char *key, const sample *sample, value_type type,
                        const profile_list *list)
{
    if (type == AS_PLACE || type == AS_DIRECTION)
        write_vector(json, key, sample->value, type == AS_DIRECTION);
    else if (type == AS_FLOAT)
        json_float(json, key, (float)sample->value.x);
    else if (type == AS_WHOLE)
        json_count(json, key, sample->whole);
    else if (type == AS_FLAG)
        json_bool(json, key, sample->whole);
    else if (type == AS_TAGS)
        write_tag_names(json, key, sample->whole, &list->tags);
    else
        json_string(json, key,
                    type == AS_PROFILE ? list->profiles.items[sample->whole].name
                                       : list->contexts.items[sample->whole].name);
}

static void write_track(scenario_writer *writer, const char *name, const samples *track,
                        value_type type)
{
    json_writer *json = &writer->json;
    if (track->count == 1)
        write_value(json, name, track->items, type, writer->list);
    if (track->count <= 1)
        return;
    json_list(json_newline(json), name);
    json_newline(json);
    EACH (const sample, key, *track) {
        json_writer own = {.out = &(text){0}, .spaced = true};
        json_object(&own, NULL);
        write_time(&own, "at", key->ms);
        write_value(&own, "value", key, type, writer->list);
        if (key->hold)
            json_string(&own, "ease", "hold");
        write_unbroken(json, NULL, &own);
    }
    json_close(json);
    json_newline(json);
}

static const char *name_of(const scenario_writer *writer, size_t candidate)
{
    return candidate == NOT_FOUND ? NULL : writer->model->slice->candidates.items[candidate].name;
}

static void write_remembered_target(scenario_writer *writer, const observer_segment *own)
{
    json_writer *json = &writer->json;
    const ie_memory *memory = &own->memory;
    json_string(json, "target", name_of(writer, own->target));
    write_time(json, "chosen_at", memory->chosen_ms);
    json_float(json, "raw", memory->raw);
    json_float(json, "score", memory->score);
    if (memory->priority)
        json_int(json, "priority", memory->priority);
    if (memory->lost)
        write_time(json, "lost_at", memory->lost_ms);
    /* Only grace ever looks at these. */
    if (!memory->sighting_count || !own->steps.items->profile->prepared.profile.lost_grace_ms)
        return;
    json_list(json_newline(json), "sightings");
    for (size_t i = 0; i < memory->sighting_count && i < COUNT_OF(memory->sightings); i++) {
        json_object(json_newline(json), NULL);
        write_time(json, "at", memory->sightings[i].time_ms);
        write_vector(json, "position", memory->sightings[i].position, false);
        json_close(json);
    }
    json_close(json);
}

static void write_memory(scenario_writer *writer, const observer_segment *own)
{
    json_writer *json = &writer->json;
    const ie_rest *resting = own->memory.resting;
    if (!own->memory.target && !resting->id && !own->memory.noticing)
        return;
    json_object(json_newline(json), "memory");
    if (own->memory.target)
        write_remembered_target(writer, own);
    if (own->memory.noticing) {
        json_string(json, "noticing", name_of(writer, own->noticing));
        write_time(json, "noticing_at", own->memory.noticing_ms);
        if (own->memory.reacting_ms != own->memory.noticing_ms)
            write_time(json, "reacting_at", own->memory.reacting_ms);
    }
    if (resting->id) {
        json_list(json_newline(json), "resting");
        for (size_t i = 0; i < IE_MAX_RESTING && resting[i].id; i++) {
            json_object(json_newline(json), NULL);
            json_string(json, "candidate", name_of(writer, own->resting[i]));
            write_time(json, "at", resting[i].since_ms);
            json_close(json);
        }
        json_close(json);
    }
    json_close(json);
    json_newline(json);
}

static void write_observer(scenario_writer *writer, const observer_tracks *observer,
                           const profile_tracks *chosen)
{
    json_writer *json = &writer->json;
    json_object(json_newline(json), NULL);
    json_string(json, "name", observer->segment->name);
    if (observer->self)
        json_string(json, "self", observer->self->name);
    if (observer->segment->needs_seed &&
        observer->segment->seed != ie_hash_text(observer->segment->name))
        write_id(json, "seed", observer->segment->seed);
    write_track(writer, "profile", &chosen->profile, AS_PROFILE);
    if (profile_list_names_contexts(writer->list))
        write_track(writer, "context", &chosen->context, AS_CONTEXT);
    write_track(writer, "present", &observer->present, AS_FLAG);
    /* One that has a roamer's name walks with it. */
    if (writer->form != WITH_ROAMERS || !find_roamer(writer->search, observer->segment->name))
        write_track(writer, "position", &observer->position, AS_PLACE);
    write_track(writer, "forward", &observer->forward, AS_DIRECTION);
    write_memory(writer, observer->segment);
    if (observer->perceptions.count) {
        json_object(json_newline(json), "perception");
        EACH (const own_perception, own, observer->perceptions)
            write_track(writer, own->candidate->name, &own->track, AS_FLOAT);
        json_close(json);
    }
    if (!observer->on_the_clock) {
        json_list(json_newline(json), "ticks");
        EACH (const slice_step, step, observer->segment->steps)
            write_time(json, NULL, step->ms);
        json_close(json);
    }
    json_close(json);
}

static void write_candidate(scenario_writer *writer, const candidate_tracks *tracks)
{
    static const struct {
        const char *name;
        value_type type;
    } kinds[TRACK_COUNT] = {[TRACK_TAGS] = {"tags", AS_TAGS},
                            [TRACK_PRESENT] = {"present", AS_FLAG},
                            [TRACK_POSITION] = {"position", AS_PLACE},
                            [TRACK_BEARING] = {"bearing", AS_DIRECTION},
                            [TRACK_ATTRACTION] = {"attraction", AS_FLOAT},
                            [TRACK_SALIENCE] = {"salience", AS_FLOAT},
                            [TRACK_MAX_DISTANCE] = {"max_distance", AS_FLOAT},
                            [TRACK_PRIORITY] = {"priority", AS_WHOLE},
                            [TRACK_ENABLED] = {"enabled", AS_FLAG},
                            [TRACK_MAX_WATCHERS] = {"max_watchers", AS_WHOLE},
                            [TRACK_WATCHERS] = {"watchers", AS_WHOLE},
                            [TRACK_PERCEPTION] = {"perception", AS_FLOAT}};
    json_writer *json = &writer->json;
    json_object(json_newline(json), NULL);
    json_string(json, "name", tracks->candidate->name);
    write_id(json, "id", tracks->candidate->id);
    if (tracks->only)
        json_string(json, "observer", tracks->only->name);
    /* What the walls hide is in its perception already. */
    if (tracks->candidate->kind == IE_POINT && has_walls(writer->search, writer->form))
        json_bool(json, "heard", true);
    /* What never changes goes first, beside the name. */
    for (int changing = 0; changing <= 1; changing++) {
        for (track_kind kind = 0; kind < TRACK_COUNT; kind++) {
            if ((tracks->tracks[kind].count > 1) == changing)
                write_track(writer, kinds[kind].name, &tracks->tracks[kind], kinds[kind].type);
        }
    }
    json_close(json);
}

static void write_event(json_writer *json, const slice *slice, const slice_event *event)
{
    json_object(json_newline(json), NULL);
    write_time(json, "at", event->at_ms);
    json_string(json, event->candidate ? "candidate" : "type",
                event->candidate ? event->candidate->name : "reset");
    if (event->only)
        json_string(json, "observer", event->only->name);
    if (event->candidate && event->happened_ms != event->at_ms)
        write_time(json, "happened", event->happened_ms);
    if (event->candidate && event->strength != 1)
        json_float(json, "strength", event->strength);
    if (event->candidate && event->directionality != 1)
        json_float(json, "directionality", event->directionality);
    if (event->candidate && event->strength != 0 && (event->repeats || slice->has_habituation))
        json_count(json, "repeats", event->repeats);
    json_close(json);
}

static void write_marks(scenario_writer *writer, int64_t from_ms, int64_t before_ms)
{
    text note = {0};
    EACH (const slice_mark, mark, writer->model->slice->marks) {
        if (mark->ms < from_ms || mark->ms >= before_ms)
            continue;
        text_print(&note, "%smarked at %s s: ", note.size ? "; " : "", as_seconds(mark->ms).text);
        text_put(&note, mark->text);
    }
    if (note.size)
        json_string(&writer->json, "note", text_string(&note));
    text_free(&note);
}

static bool returns_at(const observer_segment *own, int64_t ms)
{
    return own->present.items[COUNT_UP_TO(own->present, ms) - 1].ms == ms &&
           ms > own->present.items->ms;
}

/* One for each stretch of steps that have one target. */
static void write_expectations(scenario_writer *writer, const observer_segment *own)
{
    json_writer *json = &writer->json;
    const slice_step *end = own->steps.items + own->steps.count;
    for (const slice_step *first = own->steps.items, *next = first; first < end; first = next) {
        while (next < end && next->target == first->target &&
               (next == first || !returns_at(own, next->ms)))
            next++;
        json_object(json_newline(json), NULL);
        if (writer->model->observers.count > 1)
            json_string(json, "observer", own->name);
        write_time(json, "from", first->ms);
        write_time(json, "to", next[-1].ms);
        json_string(json, "target", name_of(writer, first->target));
        write_marks(writer, first->ms, next < end ? next->ms : INT64_MAX);
        json_close(json);
    }
}

/* NULL after its agent's last. */
static const slice_map_event *next_pick(const map_slice *search, const slice_map_event *pick)
{
    for (const slice_map_event *next = pick + 1; next < search->events.items + search->events.count;
         next++) {
        if (next->is_pinned && same_text(next->agent, pick->agent))
            return next;
    }
    return NULL;
}

/* One for each pick, but for one that another replaces at once. */
static void write_pick_expectations(scenario_writer *writer)
{
    json_writer *json = &writer->json;
    EACH (const slice_map_event, pick, writer->search->events) {
        const slice_map_event *next = pick->is_pinned ? next_pick(writer->search, pick) : NULL;
        if (!pick->is_pinned || (next && next->ms == pick->ms))
            continue;
        json_object(json_newline(json), NULL);
        write_time(json, "at", pick->ms);
        json_string(json, "agent", agent_of(writer->search, pick->agent));
        json_string(json, "picks", pick->point);
        write_marks(writer, pick->ms, next ? next->ms : INT64_MAX);
        json_close(json);
    }
}

static void write_events(scenario_writer *writer)
{
    json_writer *json = &writer->json;
    bool any = writer->model->events.count > 0;
    EACH (const slice_map_event, event, writer->search->events)
        any |= is_written(writer->search, event, writer->form);
    if (!any)
        return;
    json_list(json_newline(json), "events");
    EACH (const slice_event, event, writer->model->events)
        write_event(json, writer->model->slice, event);
    EACH (const slice_map_event, event, writer->search->events) {
        if (is_written(writer->search, event, writer->form))
            write_map_event(json, writer->search, event);
    }
    json_close_below(json);
}

static void write_observers_and_candidates(scenario_writer *writer)
{
    json_writer *json = &writer->json;
    json_list(json_newline(json), "observers");
    for (size_t i = 0; i < writer->model->observers.count; i++)
        write_observer(writer, &writer->model->observers.items[i],
                       &writer->list->segments.items[i]);
    json_close_below(json);
    json_list(json_newline(json), "candidates");
    EACH (const candidate_tracks, tracks, writer->model->candidates)
        write_candidate(writer, tracks);
    json_close_below(json);
}

static void write_world(json_writer *json, const slice *slice)
{
    json_object(json_newline(json), "world");
    json_string(json, "up", slice->up);
    json_double(json, "units_per_meter", slice->units_per_meter);
    json_close(json);
}

static void write_heading(json_writer *json, const char *name, const scenario_model *model)
{
    names taken = {0};
    json_int(json_newline(json), "version", SCENARIO_VERSION);
    json_string(json_newline(json), "name", add_unique_name(&taken, name ? name : ""));
    names_free(&taken);
    json_string(json_newline(json), "description",
                model->tolerance.fraction > 0
                    ? "Exported from a run. Inputs are rounded, as far as changes no decision."
                    : "Exported from a run, with its exact inputs.");
    json_object(json_newline(json), "clock");
    if (model->hz > 0)
        json_double(json, "hz", model->hz);
    write_time(json, "start", model->slice->start_ms);
    write_time(json, "end", model->slice->end_ms);
    json_close(json);
    if (model->slice->up)
        write_world(json, model->slice);
    json_newline(json);
    if (model->slice->has_invalid_values)
        json_bool(json, "allow_invalid", true);
}

void write_scenario(text *out, const scenario_parts *parts, const scenario_model *model)
{
    const profile_list *list = parts->list;
    scenario_writer writer = {json_file(out), model, list, parts->search, parts->form};
    json_writer *json = &writer.json;
    json_object(json, NULL);
    write_heading(json, parts->name, model);
    write_profiles(json, list);
    if (parts->search->map.known)
        write_map(json, parts->search, parts->form, list->tuning_path ? &list->tuning_file : NULL);
    if (model->observers.count)
        write_observers_and_candidates(&writer);
    write_events(&writer);
    json_list(json_newline(json), "expect");
    EACH (const observer_tracks, observer, model->observers)
        write_expectations(&writer, observer->segment);
    write_pick_expectations(&writer);
    json_close_below(json);
    /* The expectations outlive a retuning, which a golden file would not. */
    json_raw(json_newline(json), "golden", "[]");
    json_close_below(json);
    json_end(json);
}
