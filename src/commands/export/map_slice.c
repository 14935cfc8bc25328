#include "commands/export/slice.h"

#include <stdlib.h>

/* A roam that ends as soon as it began is followed by the next this much later. */
enum { RETRY_MS = 1000 };

static void add_change(map_slice *slice, search_form forms, int64_t ms, const char *agent,
                       const char *point, ie_map_change change)
{
    APPEND(slice->events) =
        (slice_map_event){ms, NOTE_CHANGE, forms, agent, point, .change = change};
}

static name_list keep_names(map_slice *slice, name_list names)
{
    return (name_list){arena_copy(&slice->arena, names.items, names.count, sizeof *names.items),
                       names.count};
}

static void add_recorded_change(map_slice *slice, const note *given)
{
    note *kept = NULL;
    if (given->joins || given->change.call.operation >= IE_MAP_LINK) {
        kept = arena_copy(&slice->arena, given, 1, sizeof *given);
        kept->change.seen = keep_names(slice, given->change.seen);
    }
    APPEND(slice->events) =
        (slice_map_event){given->time_ms, NOTE_CHANGE,        EITHER_FORM,        given->agent,
                          given->point,   given->change.kind, given->change.call, .note = kept};
}

/* It spreads again as far as it had, and then what it raised is put back, to be bumped as it stood.
 */
static void add_standing_suspicion(map_slice *slice, int64_t ms)
{
    const map_state *map = &slice->map;
    ARRAY(const char *) stopped = {0};
    EACH (const map_point, point, map->points) {
        if (point->present && point->spread == IE_STOPPED_BY_SIGHT)
            APPEND(stopped) = point->name;
    }
    note made = {NOTE_CHANGE, .time_ms = map->suspicion.since_ms,
                 .position = map->suspicion.position, .joins = map->suspect_join};
    made.change = (change_note){.call.operation = IE_MAP_SUSPECT, .suspicion = map->suspicion};
    add_recorded_change(slice, &made);
    made.time_ms = slice->spread_ms;
    made.change = (change_note){
        .call.operation = IE_MAP_SEE, .standing = true, .seen = {stopped.items, stopped.count}};
    add_recorded_change(slice, &made);
    EACH (const map_point, point, map->points) {
        if (point->present && point->spread != IE_NOT_REACHED)
            add_change(slice, EITHER_FORM, ms, NULL, point->name,
                       (ie_map_change){.operation = IE_MAP_SET, .amount = point->base});
    }
    free(stopped.items);
}

static void add_standing_links(map_slice *slice)
{
    EACH (const map_link, link, slice->map.links) {
        const map_point *from = &slice->map.points.items[link->from],
                        *to = &slice->map.points.items[link->to];
        if (link->present)
            APPEND(slice->links) = (slice_link){
                link->name,
                from->name,
                to->name,
                {.length = link->length,
                 .has_length = link->length != distance_between(from->position, to->position),
                 .one_way = link->one_way,
                 .closed = link->closed}};
    }
}

static void add_standing_point(map_slice *slice, const map_point *point, int64_t ms)
{
    double bump = point_strength(&slice->map, point, ms) - point->base;
    const slice_roamer *claimant = find_roamer(slice, point->claimant);
    APPEND(slice->points) =
        (slice_point){point->name, point->id, point->tags, point->position, point->base};
    if (!point->present)
        add_change(slice, EITHER_FORM, ms, NULL, point->name,
                   (ie_map_change){.operation = IE_MAP_REMOVE});
    else if (bump != 0)
        add_change(slice, EITHER_FORM, ms, NULL, point->name,
                   (ie_map_change){.operation = IE_MAP_BUMP, .amount = bump});
    /* A roamer that resumes its walk claims the point again by itself. */
    if (point->claimant)
        add_change(slice,
                   claimant && same_text(claimant->at_start.heading_for, point->name) ? WITH_EVENTS
                                                                                      : EITHER_FORM,
                   ms, point->claimant, point->name, (ie_map_change){.operation = IE_MAP_CLAIM});
}

static void enter_stretch(slice_roamer *roamer, int64_t ms, ie_vector position)
{
    roamer->is_in_stretch = true;
    roamer->start_ms = ms;
    roamer->position = position;
    roamer->at_start = roamer->latest;
    APPEND(roamer->durations) = roamer->latest.duration_ms;
    if (roamer->latest.is_lingering)
        APPEND(roamer->lingers) = roamer->latest.linger_ms;
}

static int by_id(const void *first, const void *second)
{
    const slice_point *a = first, *b = second;
    return a->id != b->id ? ORDER(a->id, b->id) : strcmp(a->name, b->name);
}

static int by_time(const void *first, const void *second)
{
    const slice_map_event *a = first, *b = second;
    int by_agent = strcmp(a->agent, b->agent);
    return a->ms != b->ms ? ORDER(a->ms, b->ms) : by_agent ? by_agent : strcmp(a->point, b->point);
}

/* Keeps the map and the roams as they stand. */
static void begin_stretch(map_slice *slice)
{
    int64_t ms = slice->map_ms > slice->start_ms ? slice->map_ms : slice->start_ms;
    slice->has_begun = true;
    for (size_t i = 0; i < slice->roamers.count; i++) {
        const map_agent *agent = &slice->map.agents.items[i];
        ie_vector at = agent->position, pace = agent->velocity;
        double seconds = (double)time_since(agent->placed_ms, ms) / 1000;
        slice_roamer *roamer = &slice->roamers.items[i];
        if (!roamer->latest.is_under_way)
            continue;
        /* From the middle of a link it might join the links behind it, so it starts that leg again.
         */
        if (slice->map.options.values.follow_links && is_walking(agent))
            enter_stretch(roamer, agent->placed_ms, at);
        else
            enter_stretch(roamer, ms,
                          (ie_vector){at.x + ie_mul(pace.x, seconds),
                                      at.y + ie_mul(pace.y, seconds),
                                      at.z + ie_mul(pace.z, seconds)});
    }
    EACH (const map_point, point, slice->map.points) {
        EACH (const map_visit, visit, point->visits)
            add_change(slice, EITHER_FORM, visit->time_ms, visit->agent, point->name,
                       (ie_map_change){.operation = IE_MAP_VISIT});
    }
    sort(slice->events.items, slice->events.count, sizeof(slice_map_event), by_time);
    add_standing_links(slice);
    if (slice->map.suspect_join)
        add_standing_suspicion(slice, ms);
    EACH (const map_point, point, slice->map.points)
        add_standing_point(slice, point, ms);
    sort(slice->points.items, slice->points.count, sizeof(slice_point), by_id);
}

static bool asks_the_game(const map_slice *slice, const best_note *best)
{
    for (size_t i = 0; i < best->consideration_count; i++) {
        if (best->considerations[i].input == IE_INPUT_CALLBACK)
            return true;
    }
    return slice->map.options.game_distances;
}

static void add_pick(map_slice *slice, const note *pick)
{
    note *kept = arena_copy(&slice->arena, pick, 1, sizeof *pick);
    kept->best.exclude = arena_copy(&slice->arena, pick->best.exclude, pick->best.exclude_count,
                                    sizeof *pick->best.exclude);
    bool is_shown = !slice->window.observer ||
                    (pick->agent && glob_matches(slice->window.observer, pick->agent));
    bool is_pinned = is_shown && !asks_the_game(slice, &pick->best);
    slice->callback_picks += is_shown && !is_pinned;
    slice->pinned_count += is_pinned;
    if (pick->agent)
        map_agent_number(&slice->map, pick->agent);
    APPEND(slice->events) =
        (slice_map_event){pick->time_ms, NOTE_BEST,    EITHER_FORM,           pick->agent,
                          pick->point,   .note = kept, .is_pinned = is_pinned};
}

/* The latest event turns out to have been this roamer's own pick. */
static void give_pick_to_roamer(map_slice *slice, slice_roamer *roamer, const char *agent)
{
    slice_map_event *last =
        slice->events.count ? &slice->events.items[slice->events.count - 1] : NULL;
    bool is_its_own = last && last->type == NOTE_BEST && same_text(last->agent, agent);
    if (!is_its_own || asks_the_game(slice, &last->note->best))
        slice->forms = WITH_EVENTS;
    if (!is_its_own)
        return;
    last->forms = WITH_EVENTS;
    last->name = roamer->latest.state;
    APPEND(roamer->stray_seeds) = last->note->best.stray ? last->note->best.stray_seed : 0;
}

static void add_beginning(map_slice *slice, slice_roamer *roamer, const note *note)
{
    /* One that is sent elsewhere before it has done anything need not resume. */
    if (!roamer->is_in_stretch ||
        (note->time_ms == slice->start_ms && !roamer->stray_seeds.count)) {
        roamer->durations.count = roamer->lingers.count = 0;
        enter_stretch(roamer, note->time_ms, note->position);
        return;
    }
    APPEND(roamer->durations) = note->roam.duration_ms;
    if (!note->roam.state)
        slice->forms = WITH_EVENTS;
    else if (!same_text(note->roam.state, roamer->then) || note->time_ms != roamer->then_ms)
        APPEND(slice->events) = (slice_map_event){note->time_ms, NOTE_ROAM, WITH_ROAMERS,
                                                  note->agent, .name = note->roam.state};
}

static void add_roam_event(map_slice *slice, slice_roamer *roamer, const note *note)
{
    int event = note->roam.event;
    ie_map_change change = {.operation = event == IE_ROAM_PICKED ? IE_MAP_CLAIM : IE_MAP_RELEASE};
    bool visits = event == IE_ROAM_ARRIVED || event == IE_ROAM_GAVE_UP;
    /* The recording began in the middle of this roam. */
    if (!roamer->latest.is_under_way)
        slice->forms = WITH_EVENTS;
    if (event == IE_ROAM_PICKED || event == IE_ROAM_NO_POINT)
        give_pick_to_roamer(slice, roamer, note->agent);
    if (visits) {
        APPEND(roamer->lingers) = note->roam.linger_ms;
        change.operation = IE_MAP_VISIT;
    }
    if (visits || note->roam.claim)
        add_change(slice, WITH_EVENTS, note->time_ms, note->agent, note->point, change);
}

static void follow_roam(map_slice *slice, const note *note)
{
    size_t number = map_agent_number(&slice->map, note->agent);
    slice_roamer *roamer = &AT(slice->roamers, number);
    roam_progress *roam = &roamer->latest;
    int event = note->roam.event;
    if (event == ROAM_BEGAN) {
        *roam = (roam_progress){true, .state = note->roam.state, .began_ms = note->time_ms,
                                .duration_ms = note->roam.duration_ms};
        if (slice->has_begun)
            add_beginning(slice, roamer, note);
        roamer->then = NULL;
        return;
    }
    if (slice->has_begun)
        add_roam_event(slice, roamer, note);
    roam->heading_for = event == IE_ROAM_PICKED ? note->point : NULL;
    roam->is_lingering = event == IE_ROAM_ARRIVED || event == IE_ROAM_GAVE_UP;
    if (roam->is_lingering) {
        roam->previous = note->point;
        roam->arrived_ms = note->time_ms;
        roam->linger_ms = note->roam.linger_ms;
    } else if (roam_has_ended(event)) {
        roam->is_under_way = false;
        roamer->then = event == IE_ROAM_STOPPED ? NULL : note->roam.state;
        roamer->then_ms =
            note->time_ms +
            (note->time_ms == roam->began_ms && note->time_ms < LONGEST_TIME_MS ? RETRY_MS : 0);
    }
}

static void add_note(map_slice *slice, const note *note)
{
    bool is_change = note->type == NOTE_CHANGE;
    bool lays_the_map = note->type == NOTE_MAP || (is_change && note->change.standing);
    if (!slice->has_begun && !lays_the_map && note->time_ms >= slice->start_ms)
        begin_stretch(slice);
    if (note->type == NOTE_MAP)
        slice->map_ms = note->time_ms;
    else if (note->type == NOTE_ROAM && note->agent)
        follow_roam(slice, note);
    else if (note->type == NOTE_BEST && slice->has_begun)
        add_pick(slice, note);
    else if (is_change && slice->has_begun && note->change.call.status == IE_OK)
        add_recorded_change(slice, note);
    if (note->type == NOTE_MAP || (is_change && note->change.call.operation >= IE_MAP_SUSPECT))
        slice->spread_ms = note->time_ms;
    slice->tags = note->tag_names ? note->tag_names : slice->tags;
    map_apply(&slice->map, note);
}

bool map_slice_read(map_slice *slice, invocation *call, source *source, const window *window,
                    int64_t start_ms)
{
    *slice = (map_slice){.window = *window, .forms = EITHER_FORM, .start_ms = start_ms};
    /* Every agent bears on the others, and the picks before the stretch tell a recording's states.
     */
    struct window *history = arena_copy(&slice->arena, window, 1, sizeof *window);
    history->observer = NULL;
    history->from_ms = INT64_MIN;
    run_options options = {call->overrides, history, .only_changes = true};
    slice->run =
        run_open(source, arena_copy(&slice->arena, &options, 1, sizeof options), &slice->problem);
    for (const record *record; slice->run && (record = run_next(slice->run));) {
        const note *note = map_note_of(record);
        if (note_of(record, NOTE_OCCLUDER))
            APPEND(slice->occluders) = record->note->occluder;
        if (note && note->type == NOTE_MAP && slice->has_begun) {
            complain(call->problem,
                     "warning: the map begins afresh at %s s; left out the search from there on",
                     as_seconds(note->time_ms).text);
            break;
        }
        if (note && (slice->map.known || note->type == NOTE_MAP))
            add_note(slice, note);
    }
    if (!slice->has_begun)
        begin_stretch(slice);
    if (slice->callback_picks)
        complain(call->problem, "warning: left out %zu pick%s that asked a callback of the game's",
                 slice->callback_picks, plural(slice->callback_picks));
    slice->nobody = add_unique_name(&slice->map.agent_names, "Game");
    if (slice->run && !run_failed(slice->run))
        return true;
    text_put(call->problem, text_string(&slice->problem));
    return false;
}

const char *agent_of(const map_slice *slice, const char *agent)
{
    return agent ? agent : slice->nobody;
}

const slice_roamer *find_roamer(const map_slice *slice, const char *name)
{
    size_t number = name ? names_find(&slice->map.agent_names, name) : NOT_FOUND;
    return number < slice->roamers.count && slice->roamers.items[number].is_in_stretch
               ? &slice->roamers.items[number]
               : NULL;
}

void map_slice_free(map_slice *slice)
{
    EACH (slice_roamer, roamer, slice->roamers) {
        free(roamer->durations.items);
        free(roamer->lingers.items);
        free(roamer->stray_seeds.items);
    }
    free(slice->roamers.items);
    free(slice->points.items);
    free(slice->links.items);
    free(slice->occluders.items);
    free(slice->events.items);
    map_state_free(&slice->map);
    run_close(slice->run);
    text_free(&slice->problem);
    arena_free(&slice->arena);
}
