/* The records of picks, their factors, and roams. */
#include "lib/recorder/map_lines.h"

static void ie_put_consideration(ie_writer *writer, const ie_consideration *c)
{
    ie_put_short(writer, "{\"input\":");
    ie_put_string(writer, ie_input_name((ie_input)c->input), IE_MAX_NAME);
    if (c->input == IE_INPUT_DISTANCE_FROM)
        IE_PUT(writer, "position", vector, c->position);
    if (c->input == IE_INPUT_HEIGHT)
        IE_PUT(writer, "up", vector, c->up);
    IE_PUT(writer, "min", double, c->min);
    IE_PUT(writer, "max", double, c->max);
    if (c->invert)
        IE_PUT(writer, "invert", short, "true");
    IE_PUT(writer, "curve", string, ie_curve_name((ie_curve)c->curve), IE_MAX_NAME);
    if (c->curve == IE_CURVE_POWER)
        IE_PUT(writer, "exponent", double, c->exponent);
    if (c->curve == IE_CURVE_THRESHOLD)
        IE_PUT(writer, "threshold", double, c->threshold);
    if (c->curve == IE_CURVE_LOGISTIC) {
        IE_PUT(writer, "steepness", double, c->steepness);
        IE_PUT(writer, "midpoint", double, c->midpoint);
    }
    ie_put_short(writer, "}");
}

/* For a list that is left out when empty: what goes before an item, and then after it. */
static void open_list_item(ie_writer *writer, const char *key, size_t index)
{
    if (index == 0)
        ie_put_key(writer, key);
    ie_put_short(writer, index == 0 ? "[" : ",");
}

static void close_list_item(ie_writer *writer, size_t index, size_t count)
{
    ie_put_short(writer, index + 1 == count ? "]" : "");
}

static void put_query_keys(ie_writer *writer, const ie_named_map *map, const ie_query *query)
{
    IE_PUT(writer, "position", vector, query->position);
    IE_PUT(writer, "range", double, query->range);
    if (query->tags)
        IE_PUT(writer, "tags", map_tags, map, query->tags);
    for (size_t i = 0; i < query->exclude_count; i++) {
        open_list_item(writer, "exclude", i);
        ie_put_named_id(writer, &map->points, query->exclude[i]);
        close_list_item(writer, i, query->exclude_count);
    }
    if (query->leave_out)
        IE_PUT(writer, "leave_out", named_id, &map->points, query->leave_out);
    if (query->ignore_strength)
        IE_PUT(writer, "ignore_strength", short, "true");
    if (query->shared_visits)
        IE_PUT(writer, "shared_visits", short, "true");
    if (query->stray)
        IE_PUT(writer, "stray_seed", id, query->stray_seed);
    for (size_t i = 0; i < query->consideration_count; i++) {
        open_list_item(writer, "considerations", i);
        ie_put_consideration(writer, &query->considerations[i]);
        close_list_item(writer, i, query->consideration_count);
    }
}

static void put_number_list(ie_writer *writer, const char *key, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        open_list_item(writer, key, i);
        ie_put_double(writer, numbers[i]);
        close_list_item(writer, i, count);
    }
}

static void put_factor_keys(ie_writer *writer, const ie_query *query, const ie_factors *factors)
{
    IE_PUT(writer, "strength", double, factors->point.strength);
    IE_PUT(writer, "distance", double, factors->distance);
    IE_PUT(writer, "strength_factor", double, factors->strength_factor);
    IE_PUT(writer, "distance_factor", double, factors->distance_factor);
    IE_PUT(writer, "visit_factor", double, factors->visit_factor);
    IE_PUT(writer, "claim_factor", double, factors->claim_factor);
    put_number_list(writer, "inputs", factors->inputs, query->consideration_count);
    put_number_list(writer, "considerations", factors->considerations, query->consideration_count);
    if (query->stray)
        IE_PUT(writer, "stray_factor", double, factors->stray_factor);
    IE_PUT(writer, "score", double, factors->score);
    if (factors->veto != IE_VETO_NONE)
        IE_PUT(writer, "veto", string, ie_veto_name((ie_veto)factors->veto), IE_MAX_NAME);
}

static ie_writer *begin_agent_line(ie_recorder *recorder, const char *type, const ie_named_map *map,
                                   uint64_t agent, int64_t now_ms)
{
    ie_writer *writer = ie_begin_map_line(recorder, type, now_ms);
    IE_PUT(writer, "agent", named_id, &map->agents, agent);
    return writer;
}

ie_status ie_record_best(ie_recorder *recorder, const ie_named_map *map, const ie_query *query,
                         int64_t now_ms, const ie_pick *pick, const ie_ranking *ranking)
{
    if (ie_query_problem(query))
        return IE_INVALID_ARGUMENT;
    ie_writer *writer = begin_agent_line(recorder, "best", map, query->agent, now_ms);
    IE_PUT(writer, "point", named_id, &map->points, pick->id);
    IE_PUT(writer, "score", double, pick->score);
    IE_PUT(writer, "strongest", double, pick->strongest);
    put_query_keys(writer, map, query);
    ie_put_join(writer, map, pick->joined);
    ie_line_end(writer);
    size_t count = ranking && recorder->options.detail >= IE_DETAIL_INPUTS ? ranking->count : 0;
    for (size_t i = 0; i < count; i++) {
        begin_agent_line(recorder, "factors", map, query->agent, now_ms);
        IE_PUT(writer, "point", named_id, &map->points, ranking->leaders[i].point.id);
        IE_PUT(writer, "rank", signed, (int64_t)i + 1);
        put_factor_keys(writer, query, &ranking->leaders[i]);
        ie_line_end(writer);
    }
    return ie_recorder_status(recorder);
}

ie_status ie_record_roam_begin(ie_recorder *recorder, const ie_named_map *map,
                               const ie_roamer *roamer, ie_vector position, uint32_t state)
{
    ie_writer *writer = begin_agent_line(recorder, "roam", map, roamer->agent, roamer->began_ms);
    IE_PUT(writer, "event", short, "\"Began\"");
    IE_PUT(writer, "position", vector, position);
    IE_PUT(writer, "state", named, &map->states, state);
    if (roamer->options.duration_max_ms > 0)
        IE_PUT(writer, "duration_ms", signed, roamer->duration_ms);
    if (roamer->options.interrupt > 0)
        IE_PUT(writer, "interrupt", double, roamer->options.interrupt);
    ie_line_end(writer);
    return ie_recorder_status(recorder);
}

ie_status ie_record_roam_step(ie_recorder *recorder, const ie_named_map *map,
                              const ie_roamer *roamer, ie_vector position,
                              const ie_roam_result *result, const ie_ranking *ranking)
{
    const char *event = ie_roam_event_name((ie_roam_event)result->event);
    bool picked = result->event == IE_ROAM_PICKED || result->event == IE_ROAM_NO_POINT;
    if (!event || (picked && ie_query_problem(&result->query)))
        return IE_INVALID_ARGUMENT;
    if (result->event == IE_ROAM_NO_CHANGE)
        return ie_recorder_status(recorder);
    if (picked)
        ie_record_best(recorder, map, &result->query, roamer->last_step_ms, &result->pick, ranking);
    ie_writer *writer =
        begin_agent_line(recorder, "roam", map, roamer->agent, roamer->last_step_ms);
    IE_PUT(writer, "event", string, event, IE_MAX_NAME);
    IE_PUT(writer, "position", vector, position);
    IE_PUT(writer, "point", named_id, &map->points, result->point);
    if (roamer->options.claim &&
        (roamer->phase == IE_ROAM_WALKING || roamer->phase == IE_ROAM_DONE ||
         result->event == IE_ROAM_INTERRUPTED))
        IE_PUT(writer, "claim", short, "true");
    if (roamer->phase == IE_ROAM_LINGERING)
        IE_PUT(writer, "linger_ms", signed, roamer->linger_ms);
    if (roamer->phase == IE_ROAM_DONE)
        IE_PUT(writer, "then", named, &map->states, result->then);
    ie_line_end(writer);
    return ie_recorder_status(recorder);
}

ie_status ie_record_walk(ie_recorder *recorder, const ie_named_map *map, uint64_t agent,
                         int64_t now_ms, ie_vector position, ie_vector velocity)
{
    if (recorder->options.detail >= IE_DETAIL_STEPS) {
        ie_writer *writer = begin_agent_line(recorder, "walk", map, agent, now_ms);
        IE_PUT(writer, "position", vector, position);
        IE_PUT(writer, "velocity", vector, velocity);
        ie_line_end(writer);
    }
    return ie_recorder_status(recorder);
}
