/* The measures of a search, from the map's records. */
#include "commands/sweep/cache.h"

#include <math.h>
#include <stdlib.h>

typedef struct metered_point {
    ie_vector position;
    int64_t since_ms; /* its last visit, or else when it was added */
    bool is_there, was_visited;
} metered_point;

typedef struct metered_agent {
    ie_vector position, velocity;
    int64_t time_ms;
    bool is_placed;
    ARRAY(uint64_t) picks; /* hashes of the points' names */
} metered_agent;

typedef struct metered_noise {
    ie_vector position;
    double near; /* below 0 if it does not count */
    int64_t time_ms;
    bool is_waiting;
} metered_noise;

static double distance_between(ie_vector a, ie_vector b)
{
    double distance = ie_length(ie_subtract(a, b));
    return isfinite(distance) ? distance : 0;
}

static void end_wait(search_meter *meter, metered_point *point, int64_t now_ms)
{
    uint64_t *longest = &meter->sum.of[MEASURE_UNVISITED_MS];
    if (point->is_there && now_ms > point->since_ms &&
        ie_elapsed(point->since_ms, now_ms) > *longest)
        *longest = ie_elapsed(point->since_ms, now_ms);
    point->since_ms = now_ms;
}

static metered_point *point_called(search_meter *meter, const char *name)
{
    size_t number = names_add(&meter->point_names, name ? name : "");
    return &AT(meter->points, number);
}

static metered_agent *agent_called(search_meter *meter, const char *name)
{
    size_t number = names_add(&meter->agent_names, name ? name : "");
    return &AT(meter->agents, number);
}

static void remove_point(search_meter *meter, metered_point *point, int64_t now_ms)
{
    end_wait(meter, point, now_ms);
    meter->sum.of[MEASURE_POINTS] += point->is_there;
    meter->sum.of[MEASURE_POINTS_VISITED] += point->is_there && point->was_visited;
    point->is_there = point->was_visited = false;
}

static void visit(search_meter *meter, metered_point *point, int64_t now_ms)
{
    end_wait(meter, point, now_ms);
    point->was_visited = point->is_there;
    EACH (metered_noise, noise, meter->noises) {
        if (!point->is_there || !noise->is_waiting || now_ms < noise->time_ms ||
            distance_between(noise->position, point->position) > noise->near)
            continue;
        noise->is_waiting = false;
        meter->sum.of[MEASURE_NOISES_REACHED]++;
        meter->sum.of[MEASURE_NOISE_DELAY_MS] += ie_elapsed(noise->time_ms, now_ms);
    }
}

static double nearness_of(const search_meter *meter, const note *noise)
{
    const options_note *options = &meter->options;
    ie_clue clue = {options->values.noise_radius,
                    options->values.noise_heat * noise->change.call.amount};
    for (size_t i = 0; i < options->clue_count; i++) {
        if (same_text(options->clues[i].kind, noise->change.kind))
            clue = options->clues[i].clue;
    }
    double nearest = INFINITY;
    EACH (const metered_point, point, meter->points) {
        if (point->is_there)
            nearest = fmin(nearest, distance_between(noise->position, point->position));
    }
    return clue.radius > 0 && clue.heat > 0 ? fmax(clue.radius, nearest) : -1;
}

/* The base says what is near, so that a row cannot do better merely by calling more points near. */
static void add_noise(search_meter *meter, const search_meter *base, const note *note)
{
    size_t number = meter->noises.count;
    double near =
        number < base->noises.count ? base->noises.items[number].near : nearness_of(meter, note);
    APPEND(meter->noises) = (metered_noise){note->position, near, note->time_ms, near >= 0};
    meter->sum.of[MEASURE_NOISES] += near >= 0;
}

static void add_change(search_meter *meter, const search_meter *base, const note *note)
{
    ie_map_operation operation = note->change.call.operation;
    if (operation == IE_MAP_ADD) {
        metered_point *point = point_called(meter, note->point);
        point->since_ms = point->is_there ? point->since_ms : note->time_ms;
        point->position = note->position;
        point->is_there = true;
    } else if (operation == IE_MAP_REMOVE) {
        remove_point(meter, point_called(meter, note->point), note->time_ms);
    } else if (operation == IE_MAP_CLEAR) {
        EACH (metered_point, each, meter->points)
            remove_point(meter, each, note->time_ms);
    } else if (operation == IE_MAP_VISIT && !note->change.standing) {
        visit(meter, point_called(meter, note->point), note->time_ms);
    } else if (operation == IE_MAP_HEARD) {
        add_noise(meter, base, note);
    }
}

static void move_agent(search_meter *meter, const note *note)
{
    metered_agent *agent = agent_called(meter, note->agent);
    if (agent->is_placed)
        meter->walked += distance_between(agent->position, note->position);
    agent->position = note->position;
    agent->velocity = note->type == NOTE_WALK ? note->velocity : (ie_vector){0};
    agent->time_ms = note->time_ms;
    agent->is_placed = true;
}

static void add_pick(search_meter *meter, const note *note)
{
    uint64_t point = ie_hash_text(note->point), *sum = meter->sum.of;
    metered_agent *agent = agent_called(meter, note->agent);
    APPEND(agent->picks) = point;
    sum[MEASURE_PICKS] += note->point != NULL;
    add_to_fingerprint(sum, (uint64_t)note->time_ms, ie_mix(ie_hash_text(note->agent)) + point);
}

void search_meter_note(search_meter *meter, const search_meter *base, const note *note)
{
    meter->sum.of[MEASURE_MAPS] = 1;
    if (note->type == NOTE_MAP) {
        search_meter_end_map(meter, note->time_ms);
        meter->options = note->options;
    } else if (note->type == NOTE_CHANGE && note->change.call.status == IE_OK) {
        add_change(meter, base, note);
    } else if (note->type == NOTE_BEST) {
        add_pick(meter, note);
    } else if (note->type == NOTE_ROAM || note->type == NOTE_WALK) {
        move_agent(meter, note);
    }
    if (note->type == NOTE_ROAM && note->roam.event == IE_ROAM_ARRIVED)
        visit(meter, point_called(meter, note->point), note->time_ms);
}

void search_meter_end_map(search_meter *meter, int64_t now_ms)
{
    EACH (metered_point, point, meter->points)
        remove_point(meter, point, now_ms);
    EACH (metered_noise, noise, meter->noises)
        noise->is_waiting = false;
    EACH (metered_agent, agent, meter->agents) {
        if (agent->is_placed && now_ms > agent->time_ms)
            meter->walked += ie_mul(distance_between(agent->velocity, (ie_vector){0}),
                                    (double)ie_elapsed(agent->time_ms, now_ms) / 1000);
        agent->is_placed = false;
    }
}

static uint64_t picks_that_differ(const search_meter *a, const search_meter *b)
{
    uint64_t most = 0, same = 0;
    EACH (const metered_agent, theirs, b->agents)
        most += theirs->picks.count;
    for (size_t i = 0; i < a->agents.count; i++) {
        const metered_agent *own = &a->agents.items[i];
        size_t other = names_find(&b->agent_names, a->agent_names.items[i]);
        const metered_agent *theirs =
            other == NOT_FOUND ? &(metered_agent){0} : &b->agents.items[other];
        for (size_t k = 0; k < own->picks.count; k++) {
            most += k >= theirs->picks.count;
            same += k < theirs->picks.count && own->picks.items[k] == theirs->picks.items[k];
        }
    }
    return most - same;
}

void search_meter_read(const search_meter *meter, const search_meter *base, measures *sum)
{
    const uint64_t *own = meter->sum.of;
    if (!own[MEASURE_MAPS])
        return;
    for (measure each = MEASURE_MAPS; each < MEASURE_UNVISITED_MS; each++)
        sum->of[each] += own[each];
    if (own[MEASURE_UNVISITED_MS] > sum->of[MEASURE_UNVISITED_MS])
        sum->of[MEASURE_UNVISITED_MS] = own[MEASURE_UNVISITED_MS];
    sum->of[MEASURE_WALKED] += (uint64_t)fmin(round(ie_mul(meter->walked, 1000)), 1e15);
    sum->of[MEASURE_PICKS_DIFFERING] += picks_that_differ(meter, base);
    add_to_fingerprint(sum->of, 1, own[MEASURE_FINGERPRINT]);
}

double search_meter_width(const search_meter *meter)
{
    double reach = 0;
    EACH (const metered_point, point, meter->points)
        reach = fmax(reach, distance_between(meter->points.items->position, point->position));
    return 2 * reach;
}

void search_meter_free(search_meter *meter)
{
    EACH (metered_agent, agent, meter->agents)
        free(agent->picks.items);
    free(meter->points.items);
    free(meter->agents.items);
    free(meter->noises.items);
    names_free(&meter->point_names);
    names_free(&meter->agent_names);
    *meter = (search_meter){0};
}
