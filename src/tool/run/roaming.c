/* A scenario's roamer as its host sees it: it acts when something is due, and needs no clock. */
#include "tool/run/player.h"

/* States that lead to each other must not go round for ever within one instant. */
enum { RETRY_MS = 1000 };

roaming roaming_of(const scenario *scenario, size_t index)
{
    const roamer *spec = (const roamer *)scenario->roamers.items + index;
    return (roaming){
        .spec = spec,
        .roamer = {.agent = index + 1,
                   .seed = ie_mix(ie_mix(spec->seed.id) ^ ie_hash_text(spec->name.text))},
        .due_ms = ms_or(spec->start, ms_or(scenario->clock.start, 0)),
        .about_to_begin = true,
        .next_state = spec->first_state,
        .walk = {index + 1, .from = spec->position.vector, .to = spec->position.vector,
                 .heading = {1, 0, 0}}};
}

static const roam_tuning *own_keys(const roaming *walker, const noted_map *map)
{
    return &map->tuning->roamers.items[walker->roamer.agent - 1];
}

static void set_off(roaming *walker, noted_map *map, int64_t now_ms)
{
    walker->walk.speed = roaming_speed(map->tuning, walker->roam, own_keys(walker, map));
    walker->has_no_way = !walk_to(&walker->walk, map, &walker->roamer, now_ms);
}

/* The next of the times that the scenario draws for it, if any is left. */
static void draw_time(const value *draws, size_t *drawn, int64_t min_ms, int64_t max_ms,
                      int64_t *ms)
{
    if (*drawn == draws->count)
        return;
    int64_t given_ms = ((const value *)draws->items)[(*drawn)++].ms;
    *ms = given_ms < min_ms ? min_ms : given_ms > max_ms ? max_ms : given_ms;
}

static void draw_linger(roaming *walker)
{
    const ie_roam_options *options = &walker->roamer.options;
    draw_time(&walker->spec->draws.linger, &walker->lingers_drawn, options->linger_min_ms,
              options->linger_max_ms, &walker->roamer.linger_ms);
}

static void resume_roam(roaming *walker, noted_map *map, int64_t now_ms)
{
    const struct resume_spec *resume = &walker->spec->resume;
    ie_roamer *roamer = &walker->roamer;
    ie_point goal;
    roamer->began_ms = ms_or(resume->began, now_ms);
    roamer->previous = resume->previous.id;
    if (resume->arrived.node) {
        roamer->phase = IE_ROAM_LINGERING;
        roamer->arrived_ms = resume->arrived.ms;
        roamer->linger_ms = roamer->options.linger_min_ms;
        draw_linger(walker);
    } else if (ie_map_get(map->sized.map, resume->heading_for.id, now_ms, &goal) == IE_OK) {
        roamer->phase = IE_ROAM_WALKING;
        roamer->point = goal.id;
        roamer->destination = goal.position;
        roamer->picked_ms = roamer->options.interrupt > 0 ? now_ms : 0;
        make_room_on(&map->sized);
        if (roamer->options.claim)
            ie_map_claim(map->sized.map, roamer->agent, goal.id);
    }
}

static void begin_roam(roaming *walker, noted_map *map, int64_t now_ms)
{
    const roam_tuning *state = state_of(map->tuning, walker->next_state);
    ie_roamer *roamer = &walker->roamer;
    bool resumes = walker->spec->resume.node && !walker->has_begun;
    walker->roam = state ? state : own_keys(walker, map);
    walker->about_to_begin = false;
    walker->has_begun = true;
    ie_roam_begin(roamer, &walker->roam->options, roamer->agent, roamer->seed, now_ms);
    draw_time(&walker->spec->draws.duration, &walker->durations_drawn,
              roamer->options.duration_min_ms, roamer->options.duration_max_ms,
              &roamer->duration_ms);
    if (resumes)
        resume_roam(walker, map, now_ms);
    note_roam_begin(map, roamer, walker->walk.to, walker->next_state, resumes);
    if (roamer->point)
        set_off(walker, map, now_ms);
}

/* The seed whose second number is this one, as a pick that strays draws it. It undoes ie_mix(). */
static uint64_t seed_that_strays_with(uint64_t bits)
{
    bits = (bits ^ bits >> 31 ^ bits >> 62) * UINT64_C(0x319642b2d24d8ec3);
    bits = (bits ^ bits >> 27 ^ bits >> 54) * UINT64_C(0x96de1b173f119089);
    return (bits ^ bits >> 30 ^ bits >> 60) - 2 * UINT64_C(0x9e3779b97f4a7c15);
}

/* ie_roam_step(), with what the scenario draws for it in place of chance. */
static ie_status step_with_draws(roaming *walker, noted_map *map, const ie_query *query,
                                 ie_roam_report report, int64_t now_ms, ie_roam_result *result)
{
    const value *strays = &walker->spec->draws.stray;
    ie_roamer *roamer = &walker->roamer;
    double chance = roamer->options.stray;
    uint64_t seed = roamer->seed;
    bool is_drawn = walker->strays_drawn < strays->count && roamer->phase != IE_ROAM_WALKING;
    if (is_drawn) {
        uint64_t stray_seed = ((const value *)strays->items)[walker->strays_drawn].id;
        roamer->options.stray = stray_seed && chance > 0;
        roamer->seed = seed_that_strays_with(stray_seed);
    }
    ie_status status =
        ie_roam_step(map->sized.map, roamer, query, report, now_ms, result, map->ranking);
    if (is_drawn) {
        roamer->options.stray = chance;
        roamer->seed = seed;
        walker->strays_drawn +=
            result->event == IE_ROAM_PICKED || result->event == IE_ROAM_NO_POINT;
    }
    if (result->event == IE_ROAM_ARRIVED || result->event == IE_ROAM_GAVE_UP)
        draw_linger(walker);
    return status;
}

static ie_roam_result step_roam(roaming *walker, noted_map *map, ie_roam_report report,
                                int64_t now_ms)
{
    ie_query query = walker->roam->query;
    ie_roam_result result = {0};
    query.position = walk_position(&walker->walk, now_ms);
    make_room_on(&map->sized);
    if (step_with_draws(walker, map, &query, report, now_ms, &result) != IE_OK)
        ie_roam_step(map->sized.map, &walker->roamer, &query, IE_REPORT_STOP, now_ms, &result,
                     NULL);
    note_roam_step(map, &walker->roamer, query.position, &result);
    walker->has_no_way = false;
    if (walker->roamer.phase != IE_ROAM_WALKING)
        walk_halt(&walker->walk, now_ms);
    else if (result.event == IE_ROAM_PICKED ||
             walk_is_outdated(&walker->walk, map, &walker->roamer))
        set_off(walker, map, now_ms);
    else if (now_ms >= walker->walk.to_ms)
        walk_on(&walker->walk, map, now_ms);
    return result;
}

static int64_t next_due(const roaming *walker)
{
    const ie_roamer *roamer = &walker->roamer;
    int64_t due_ms = roamer->phase == IE_ROAM_WALKING ? walker->walk.to_ms
                                                      : roamer->arrived_ms + roamer->linger_ms;
    int64_t end_ms = roamer->began_ms + roamer->duration_ms;
    return roamer->options.duration_max_ms > 0 && end_ms < due_ms ? end_ms : due_ms;
}

static void go_on_to(roaming *walker, const tuning *tuning, uint32_t state, int64_t now_ms)
{
    walker->about_to_begin = state_of(tuning, state);
    walker->next_state = state;
    walker->due_ms = !walker->about_to_begin             ? NEVER
                     : walker->roamer.began_ms == now_ms ? now_ms + RETRY_MS
                                                         : now_ms;
}

static ie_roam_report report_of(const roaming *walker, int64_t now_ms)
{
    const walk *walk = &walker->walk;
    if (walker->has_no_way)
        return IE_REPORT_UNREACHABLE;
    bool has_arrived = walker->roamer.phase == IE_ROAM_WALKING && now_ms >= walk->to_ms &&
                       walk->legs_begun == walk->way.count;
    return has_arrived ? IE_REPORT_ARRIVED : IE_REPORT_NOTHING;
}

void roaming_act(roaming *walker, noted_map *map, int64_t now_ms)
{
    if (walker->about_to_begin && walker->due_ms <= now_ms)
        begin_roam(walker, map, now_ms);
    while (walker->roamer.phase != IE_ROAM_DONE) {
        ie_roam_result result = step_roam(walker, map, report_of(walker, now_ms), now_ms);
        if (walker->roamer.phase == IE_ROAM_DONE) {
            go_on_to(walker, map->tuning, result.then, now_ms);
        } else if (result.event == IE_ROAM_NO_CHANGE && !walker->has_no_way) {
            walker->due_ms = next_due(walker);
            return;
        }
    }
}

void roaming_send(roaming *walker, noted_map *map, uint32_t state, int64_t now_ms)
{
    walker->roamer.options.then = state;
    if (walker->roamer.phase != IE_ROAM_DONE)
        step_roam(walker, map, IE_REPORT_STOP, now_ms);
    walker->about_to_begin = walker->has_begun = true;
    walker->next_state = state;
    walker->due_ms = now_ms;
}
