#include <interest/roam.h>

#include "lib/common/random.h"
#include "lib/common/timer.h"
#include "lib/map/store.h"

/* One step, worked on copies so that a failure leaves the caller's alone. */
typedef struct ie_stride {
    ie_map *map;
    int64_t now_ms;
    ie_roamer roamer;
    ie_roam_result result;
} ie_stride;

static int64_t draw_ms(uint64_t *seed, int64_t min_ms, int64_t max_ms)
{
    return min_ms + (int64_t)(ie_random_next(seed) % (ie_elapsed(min_ms, max_ms) + 1));
}

ie_status ie_roam_begin(ie_roamer *roamer, const ie_roam_options *options, uint64_t agent,
                        uint64_t seed, int64_t now_ms)
{
    if (agent == 0 || ie_roam_options_problem(options))
        return IE_INVALID_ARGUMENT;
    int64_t duration_ms = draw_ms(&seed, options->duration_min_ms, options->duration_max_ms);
    ie_roamer begun = {.options = *options,
                       .agent = agent,
                       .seed = seed,
                       .began_ms = now_ms,
                       .duration_ms = duration_ms,
                       .last_step_ms = now_ms,
                       .phase = IE_ROAM_PICKING};
    *roamer = begun;
    return IE_OK;
}

static void enter_phase(ie_stride *stride, ie_roam_phase phase, ie_roam_event event)
{
    ie_roamer *roamer = &stride->roamer;
    stride->result.event = (uint8_t)event;
    stride->result.point = roamer->point;
    roamer->phase = (uint8_t)phase;
    roamer->point = 0;
    roamer->destination = (ie_vector){0, 0, 0};
    roamer->arrived_ms = roamer->linger_ms = 0;
}

static ie_status end_roam(ie_stride *stride, ie_roam_event event)
{
    if (stride->roamer.options.claim)
        ie_map_release(stride->map, stride->roamer.agent);
    enter_phase(stride, IE_ROAM_DONE, event);
    stride->result.then = stride->roamer.options.then;
    return IE_OK;
}

static ie_status begin_lingering(ie_stride *stride, ie_roam_event event)
{
    ie_roamer *roamer = &stride->roamer;
    roamer->previous = roamer->point;
    enter_phase(stride, IE_ROAM_LINGERING, event);
    roamer->arrived_ms = stride->now_ms;
    roamer->linger_ms =
        draw_ms(&roamer->seed, roamer->options.linger_min_ms, roamer->options.linger_max_ms);
    return ie_map_visit(stride->map, roamer->agent, roamer->previous, stride->now_ms);
}

static ie_query query_for_pick(ie_roamer *roamer, ie_query query)
{
    query.agent = roamer->agent;
    query.leave_out = roamer->previous;
    query.stray = ie_random_between(&roamer->seed, 0, 1) < roamer->options.stray;
    query.stray_seed = query.stray ? ie_random_next(&roamer->seed) : 0;
    query.ignore_strength |= query.stray;
    return query;
}

static ie_status pick_point(ie_stride *stride, const ie_query *query, ie_ranking *ranking)
{
    ie_roamer *roamer = &stride->roamer;
    ie_roam_result *result = &stride->result;
    result->query = query_for_pick(roamer, *query);
    ie_status status =
        ie_map_best(stride->map, &result->query, stride->now_ms, &result->pick, ranking);
    if (status != IE_OK)
        return status;
    if (!result->pick.id)
        return end_roam(stride, IE_ROAM_NO_POINT);
    enter_phase(stride, IE_ROAM_WALKING, IE_ROAM_PICKED);
    roamer->point = result->point = result->pick.id;
    roamer->destination = result->pick.position;
    return roamer->options.claim ? ie_map_claim(stride->map, roamer->agent, roamer->point) : IE_OK;
}

static ie_status keep_walking(ie_stride *stride, const ie_spot *goal)
{
    ie_roamer *roamer = &stride->roamer;
    if (goal && (!roamer->options.claim || ie_claimant_of(stride->map, goal) == roamer->agent))
        roamer->destination = goal->position;
    else
        enter_phase(stride, IE_ROAM_PICKING, IE_ROAM_POINT_LOST);
    return IE_OK;
}

/* The table of interest-map(7), row by row. */
static ie_status take_stride(ie_stride *stride, const ie_query *query, ie_roam_report report,
                             ie_ranking *ranking)
{
    const ie_roamer *roamer = &stride->roamer;
    const ie_spot *goal = ie_slot_of(stride->map, roamer->point);
    if (report == IE_REPORT_STOP)
        return end_roam(stride, IE_ROAM_STOPPED);
    if (goal && report != IE_REPORT_NOTHING)
        return begin_lingering(stride,
                               report == IE_REPORT_ARRIVED ? IE_ROAM_ARRIVED : IE_ROAM_GAVE_UP);
    if (roamer->options.duration_max_ms > 0 &&
        ie_time_left(roamer->began_ms, roamer->duration_ms, stride->now_ms) == 0)
        return end_roam(stride, IE_ROAM_TIMED_OUT);
    if (roamer->phase == IE_ROAM_WALKING)
        return keep_walking(stride, goal);
    if (ie_time_left(roamer->arrived_ms, roamer->linger_ms, stride->now_ms) > 0)
        return IE_OK;
    return pick_point(stride, query, ranking);
}

ie_status ie_roam_step(ie_map *map, ie_roamer *roamer, const ie_query *query, ie_roam_report report,
                       int64_t now_ms, ie_roam_result *result, ie_ranking *ranking)
{
    bool valid = (unsigned)report <= IE_REPORT_STOP && !ie_query_problem(query) &&
                 !ie_roam_options_problem(&roamer->options);
    ie_status status = ie_map_admit(map, valid, now_ms);
    if (status != IE_OK)
        return status;
    ie_stride stride = {.map = map, .now_ms = now_ms, .roamer = *roamer};
    if (roamer->phase != IE_ROAM_DONE) {
        if (now_ms < roamer->last_step_ms)
            return IE_TIME_WENT_BACKWARDS;
        stride.roamer.last_step_ms = now_ms;
        status = take_stride(&stride, query, report, ranking);
    }
    if (status == IE_OK) {
        *roamer = stride.roamer;
        *result = stride.result;
    }
    return status;
}
