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
    roamer->abandoned = roamer->interruptions = 0;
    enter_phase(stride, IE_ROAM_LINGERING, event);
    roamer->arrived_ms = stride->now_ms;
    roamer->linger_ms =
        draw_ms(&roamer->seed, roamer->options.linger_min_ms, roamer->options.linger_max_ms);
    return ie_map_visit(stride->map, roamer->agent, roamer->previous, stride->now_ms);
}

static ie_query query_without_luck(const ie_stride *stride, ie_query query)
{
    query.agent = stride->roamer.agent;
    query.leave_out = stride->roamer.previous;
    query.stray = false;
    if (!query.finder)
        query.finder = stride->map->finder;
    return query;
}

static ie_query query_for_pick(ie_stride *stride, ie_query query)
{
    ie_roamer *roamer = &stride->roamer;
    query = query_without_luck(stride, query);
    /* One that a clue has just turned goes to the clue. */
    query.stray =
        !roamer->interruptions && ie_random_between(&roamer->seed, 0, 1) < roamer->options.stray;
    query.stray_seed = query.stray ? ie_random_next(&roamer->seed) : 0;
    query.ignore_strength |= query.stray;
    return query;
}

static ie_status pick_point(ie_stride *stride, const ie_query *query, ie_ranking *ranking)
{
    ie_roamer *roamer = &stride->roamer;
    ie_roam_result *result = &stride->result;
    result->query = query_for_pick(stride, *query);
    ie_status status =
        ie_map_best(stride->map, &result->query, stride->now_ms, &result->pick, ranking);
    if (status != IE_OK)
        return status;
    if (!result->pick.id)
        return end_roam(stride, IE_ROAM_NO_POINT);
    enter_phase(stride, IE_ROAM_WALKING, IE_ROAM_PICKED);
    roamer->point = result->point = result->pick.id;
    roamer->destination = result->pick.position;
    roamer->picked_ms = roamer->options.interrupt > 0 ? stride->now_ms : 0;
    return roamer->options.claim ? ie_map_claim(stride->map, roamer->agent, roamer->point) : IE_OK;
}

static bool still_has_goal(const ie_stride *stride, const ie_spot *goal)
{
    const ie_roamer *roamer = &stride->roamer;
    return goal && (!roamer->options.claim || ie_claimant_of(stride->map, goal) == roamer->agent);
}

static ie_status interrupt_roam(ie_stride *stride, uint64_t abandoned, unsigned interruptions)
{
    if (stride->roamer.options.claim)
        ie_map_release(stride->map, stride->roamer.agent);
    stride->roamer.abandoned = abandoned;
    stride->roamer.interruptions = (uint8_t)interruptions;
    enter_phase(stride, IE_ROAM_PICKING, IE_ROAM_INTERRUPTED);
    return IE_OK;
}

/* The margin doubles with each turn since the last arrival, so no run of noises can keep it
 * turning. */
static bool clue_outscores(const ie_stride *stride, const ie_query *given, uint64_t own_id)
{
    const ie_roamer *roamer = &stride->roamer;
    const ie_map *map = stride->map;
    ie_query query = query_without_luck(stride, *given);
    ie_pick best = {0};
    ie_factors own = {0};
    ie_map_best(map, &query, stride->now_ms, &best, NULL);
    if (!best.id || best.id == roamer->abandoned ||
        ie_slot_of(map, best.id)->written_ms <= roamer->picked_ms)
        return false;
    ie_map_factors(map, &query, own_id, stride->now_ms, &own);
    double lead = best.score - ie_mul(own.strength_factor, own.distance_factor);
    /* A lead is at most 1, and this floor keeps the count of turns small. */
    return lead >= ie_greater(roamer->options.interrupt, 0x1p-32) * ie_exp2(roamer->interruptions);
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
    bool walks = roamer->phase == IE_ROAM_WALKING;
    if (walks && !still_has_goal(stride, goal)) {
        enter_phase(stride, IE_ROAM_PICKING, IE_ROAM_POINT_LOST);
        return IE_OK;
    }
    if (!walks && ie_time_left(roamer->arrived_ms, roamer->linger_ms, stride->now_ms) == 0)
        return pick_point(stride, query, ranking);
    if (walks)
        stride->roamer.destination = goal->position;
    if (roamer->options.interrupt == 0 || stride->map->time_ms <= roamer->picked_ms)
        return IE_OK;
    if (walks && goal->written == 0 && goal->written_ms > roamer->picked_ms)
        return interrupt_roam(stride, 0, 0);
    if (clue_outscores(stride, query, walks ? roamer->point : roamer->previous))
        return interrupt_roam(stride, roamer->point, roamer->interruptions + 1U);
    return IE_OK;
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
