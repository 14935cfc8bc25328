/* A scenario's `map` and `roamers`, and the events of its search. */
#include "commands/export/slice.h"

static void write_point(json_writer *json, const map_slice *slice, const slice_point *point)
{
    json_object(json_newline(json), NULL);
    json_string(json, "name", point->name);
    write_vector(json, "position", point->position, false);
    if (point->base != 1)
        json_double(json, "strength", point->base);
    if (point->tags)
        write_tag_names(json, "tags", point->tags, slice->tags);
    json_close(json);
}

static void write_resume(json_writer *json, const roam_progress *roam)
{
    json_object(json_newline(json), "resume");
    write_time(json, "began", roam->began_ms);
    if (roam->heading_for)
        json_string(json, "heading_for", roam->heading_for);
    if (roam->is_lingering)
        write_time(json, "arrived", roam->arrived_ms);
    if (roam->previous)
        json_string(json, "previous", roam->previous);
    json_close(json);
}

static void write_times(json_writer *json, const char *key, const int64_t *times, size_t count)
{
    json_list(json, key);
    for (size_t i = 0; i < count; i++)
        write_time(json, NULL, times[i]);
    json_close(json);
}

/* Only those that some state, or its own keys, leave to chance. */
static void write_draws(json_writer *json, const tuning *tuning, const roam_tuning *own,
                        const slice_roamer *roamer)
{
    bool durations = false, lingers = false, strays = false;
    for (size_t i = 0; i < tuning->states.count || i == 0; i++) {
        const roam_tuning *roam = i ? state_of(tuning, i) : own;
        durations |= roam && roam->options.duration_min_ms < roam->options.duration_max_ms;
        lingers |= roam && roam->options.linger_min_ms < roam->options.linger_max_ms &&
                   roamer->lingers.count;
        strays |= roam && roam->options.stray > 0 && roamer->stray_seeds.count;
    }
    if (!durations && !lingers && !strays)
        return;
    json_object(json_newline(json), "draws");
    if (durations)
        write_times(json, "duration", roamer->durations.items, roamer->durations.count);
    if (lingers)
        write_times(json, "linger", roamer->lingers.items, roamer->lingers.count);
    if (strays) {
        json_list(json, "stray");
        EACH (const uint64_t, seed, roamer->stray_seeds)
            write_id(json, NULL, *seed);
        json_close(json);
    }
    json_close(json);
}

static void write_roamer(json_writer *json, const map_slice *slice, const char *name,
                         const slice_roamer *roamer)
{
    const tuning *tuning = run_tuning(slice->run);
    const roam_tuning *found = roam_of(tuning, name, NULL);
    roam_tuning own = found ? *found : default_roam(tuning);
    own.state = roamer->at_start.state;
    json_object(json_newline(json), NULL);
    json_string(json, "name", name);
    write_vector(json, "position", roamer->position, false);
    if (roamer->start_ms != slice->start_ms)
        write_time(json, "start", roamer->start_ms);
    if (own.state)
        json_string(json, "state", own.state);
    put_roam_keys(json, tuning, &own);
    if (roamer->at_start.began_ms < slice->start_ms)
        write_resume(json, &roamer->at_start);
    write_draws(json, tuning, &own, roamer);
    json_close(json);
}

static void write_link_keys(json_writer *json, const char *from, const char *to,
                            const ie_link *link)
{
    json_string(json, "from", from);
    json_string(json, "to", to);
    if (link->has_length)
        json_double(json, "length", link->length);
    if (link->one_way)
        json_bool(json, "one_way", true);
    if (link->closed)
        json_bool(json, "closed", true);
}

/* One that goes by its number, and that nothing happens to, is just a pair. */
static void write_links(json_writer *json, const map_slice *slice)
{
    names changed = {0};
    EACH (const slice_map_event, event, slice->events) {
        if (event->type == NOTE_CHANGE && event->note && event->note->change.link_name)
            names_add(&changed, event->note->change.link_name);
    }
    json_list(json_newline(json), "links");
    json_newline(json);
    EACH (const slice_link, own, slice->links) {
        uint64_t number;
        bool is_named =
            !parse_unsigned(own->name, &number) || names_find(&changed, own->name) != NOT_FOUND;
        if (!is_named && !own->link.has_length && !own->link.one_way && !own->link.closed) {
            json_writer pair = {.out = &(text){0}, .spaced = true};
            json_list(&pair, NULL);
            json_string(&pair, NULL, own->from);
            json_string(&pair, NULL, own->to);
            write_unbroken(json, NULL, &pair);
            continue;
        }
        json_object(json_newline(json), NULL);
        if (is_named)
            json_string(json, "name", own->name);
        write_link_keys(json, own->from, own->to, &own->link);
        json_close(json);
        json_newline(json);
    }
    json_close_below(json);
    names_free(&changed);
}

static bool anyone_sees_points(const map_slice *slice)
{
    const tuning *tuning = run_tuning(slice->run);
    bool sees = false;
    EACH (const roam_tuning, state, tuning->states)
        sees |= state->sight > 0;
    EACH (const roam_tuning, roamer, tuning->roamers)
        sees |= roamer->sight > 0;
    return sees;
}

bool has_walls(const map_slice *slice, search_form form)
{
    return form == WITH_ROAMERS && slice->occluders.count &&
           (slice->map.options.values.follow_links || anyone_sees_points(slice));
}

static void write_occluders(json_writer *json, const map_slice *slice)
{
    json_list(json_newline(json), "occluders");
    EACH (const occluder_note, own, slice->occluders) {
        json_object(json_newline(json), NULL);
        json_string(json, "name", own->name);
        write_vector(json, own->is_wall ? "from" : "min", own->is_wall ? own->from : own->min,
                     false);
        write_vector(json, own->is_wall ? "to" : "max", own->is_wall ? own->to : own->max, false);
        if (own->is_wall)
            json_double(json, "height", own->height);
        json_close(json);
    }
    json_close_below(json);
}

void write_map(json_writer *json, const map_slice *slice, search_form form, const tuning *file)
{
    if (has_walls(slice, form))
        write_occluders(json, slice);
    json_object(json_newline(json), "map");
    put_map_tuning(json, run_tuning(slice->run), file);
    json_list(json_newline(json), "points");
    EACH (const slice_point, point, slice->points)
        write_point(json, slice, point);
    json_close_below(json);
    if (slice->links.count && !slice->map.options.values.follow_links)
        json_bool(json_newline(json), "follow_links", false);
    if (slice->links.count)
        write_links(json, slice);
    json_close_below(json);
    size_t written = 0;
    for (size_t i = 0; form == WITH_ROAMERS && i < slice->roamers.count; i++) {
        if (!slice->roamers.items[i].is_in_stretch)
            continue;
        if (written++ == 0)
            json_list(json_newline(json), "roamers");
        write_roamer(json, slice, slice->map.agents.items[i].name, &slice->roamers.items[i]);
    }
    if (written)
        json_close_below(json);
}

/* The keys that only a map with links has. */
static void write_link_change(json_writer *json, const note *note)
{
    const change_note *change = &note->change;
    int operation = change->call.operation;
    if (change->link_name)
        json_string(json, "link", change->link_name);
    if (operation == IE_MAP_LINK)
        write_link_keys(json, change->from, change->to, &change->link);
    if (operation == IE_MAP_SEE)
        json_strings(json, "points", change->seen.items, change->seen.count);
    if (operation == IE_MAP_SUSPECT) {
        write_vector(json, "position", note->position, false);
        write_time(json, "seen", change->suspicion.since_ms);
        json_double(json, "speed", change->suspicion.speed);
        json_double(json, "radius", change->suspicion.radius);
        json_double(json, "amount", change->suspicion.amount);
    }
    if (note->joins && operation != IE_MAP_SEE)
        json_string(json, "joins", note->joins);
}

static void write_change(json_writer *json, const map_slice *slice, const slice_map_event *event)
{
    const ie_map_change *change = &event->change;
    ie_change_keys keys = ie_keys_of_change((ie_map_operation)change->operation);
    json_string(json, "type", operation_word(change->operation));
    if (keys.agent)
        json_string(json, "agent", agent_of(slice, event->agent));
    if (keys.point)
        json_string(json, "point", event->point);
    if (keys.position)
        write_vector(json, "position", change->position, false);
    if (keys.radius)
        json_double(json, "radius", change->radius);
    /* A clue takes no notice of loudness. */
    if (keys.amount && !(event->name && clue_called(run_tuning(slice->run), event->name)))
        json_double(json, keys.amount, change->amount);
    if (event->name)
        json_string(json, "kind", event->name);
    if (change->operation == IE_MAP_ADD && change->tags)
        write_tag_names(json, "tags", change->tags, slice->tags);
    if (change->operation == IE_MAP_FORGET_VISITS)
        write_time(json, "before", change->before_ms);
    if (event->note)
        write_link_change(json, event->note);
}

static bool have_same_keys(const tuning *tuning, const roam_tuning *a, const roam_tuning *b)
{
    text first = {0}, second = {0};
    put_pick_keys(&(json_writer){.out = &first}, tuning, a);
    put_pick_keys(&(json_writer){.out = &second}, tuning, b);
    bool same = same_text(text_string(&first), text_string(&second));
    text_free(&first);
    text_free(&second);
    return same;
}

/* A pick names its state where it can, so that it follows when the state is retuned. */
static void write_pick(json_writer *json, const map_slice *slice, const slice_map_event *event)
{
    const tuning *tuning = run_tuning(slice->run);
    const best_note *best = &event->note->best;
    const roam_tuning *state = event->name ? roam_of(tuning, NULL, event->name) : NULL;
    roam_tuning asked = state ? *state : default_roam(tuning);
    arena scratch = {0};
    learn_pick(&asked, best, &scratch);
    json_string(json, "type", "best");
    json_string(json, "agent", agent_of(slice, event->agent));
    write_vector(json, "position", event->note->position, false);
    if (state && have_same_keys(tuning, state, &asked)) {
        json_string(json, "state", event->name);
    } else {
        asked.query.ignore_strength = best->ignore_strength;
        put_pick_keys(json, tuning, &asked);
    }
    if (best->leave_out && names_find(&slice->map.point_names, best->leave_out) != NOT_FOUND)
        json_string(json, "leave_out", best->leave_out);
    if (event->note->joins)
        json_string(json, "joins", event->note->joins);
    if (best->stray)
        write_id(json, "stray_seed", best->stray_seed);
    arena_free(&scratch);
}

bool is_written(const map_slice *slice, const slice_map_event *event, search_form form)
{
    /* Roamers that have sight look around for themselves. */
    if (event->type == NOTE_CHANGE && event->change.operation == IE_MAP_SEE &&
        !event->note->change.standing)
        return form == WITH_EVENTS || !anyone_sees_points(slice);
    return event->forms & form && (event->type != NOTE_BEST || event->is_pinned);
}

void write_map_event(json_writer *json, const map_slice *slice, const slice_map_event *event)
{
    json_object(json_newline(json), NULL);
    write_time(json, "at", event->ms);
    if (event->type == NOTE_CHANGE) {
        write_change(json, slice, event);
    } else if (event->type == NOTE_BEST) {
        write_pick(json, slice, event);
    } else {
        json_string(json, "type", "roam");
        json_string(json, "agent", event->agent);
        json_string(json, "state", event->name);
    }
    json_close(json);
}
