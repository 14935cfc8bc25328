/* What a scenario does with its map when a target is lost, and with what searchers can see. */
#include "tool/run/player.h"

/* On a map that follows links, the place is a point. False if there is none. */
static bool predict(const noted_map *map, ie_prediction *guess, uint64_t *point)
{
    const sized_map *sized = &map->sized;
    if (!map->tuning->options.follow_links)
        return ie_predict(guess->last_position, guess->last_velocity, guess->seconds,
                          guess->longest, &guess->place) == IE_OK;
    ie_point found;
    guess->joins_at = ie_map_join(sized->map, guess->last_position);
    if (ie_map_predict(sized->map, sized->finder, guess->last_position, guess->joins_at,
                       guess->last_velocity, guess->seconds, guess->longest, point) != IE_OK ||
        ie_map_get(sized->map, *point, guess->now_ms, &found) != IE_OK)
        return false;
    guess->place = found.position;
    return true;
}

void suspect_lost_target(noted_map *map, const step *step)
{
    const on_lost_tuning *keys = on_lost_of(map->tuning, step->observer_name);
    ie_prediction guess = {.observer = step->observer_name,
                           .target = step->named.previous,
                           .now_ms = step->inputs.now_ms,
                           .last_position = step->decision.last_position,
                           .last_velocity = step->decision.last_velocity,
                           .seconds = (double)keys->seconds_ms / 1000,
                           .longest = keys->longest};
    ie_map_change change = {.operation = IE_MAP_BUMP_NEAR,
                            .now_ms = guess.now_ms,
                            .radius = keys->radius,
                            .amount = keys->amount};
    if (!predict(map, &guess, &change.point))
        return;
    note_prediction(map, &guess);
    change.position = guess.place;
    /* One that stood still when it was last seen is taken to have walked off. */
    double speed = keys->speed > 0 ? keys->speed : ie_length(guess.last_velocity);
    static const roam_tuning walks;
    ie_suspicion suspicion = {.position = guess.last_position,
                              .joins_at = guess.joins_at,
                              .since_ms = step->before.sightings[0].time_ms,
                              .speed =
                                  speed > 0 ? speed : roaming_speed(map->tuning, &walks, &walks),
                              .radius = keys->radius,
                              .amount = keys->amount};
    if (keys->spread && map->tuning->options.follow_links)
        change = (ie_map_change){
            .operation = IE_MAP_SUSPECT, .now_ms = guess.now_ms, .suspicion = &suspicion};
    noted_map_change(map, change);
}

static bool is_seen(const map_player *player, const ie_point *point, int64_t now_ms)
{
    EACH (const roaming, walker, player->roamers) {
        if (walker->roamer.phase == IE_ROAM_DONE || !(walker->roam->sight > 0))
            continue;
        ie_vector from = walk_position(&walker->walk, now_ms);
        if (ie_length(ie_subtract(point->position, from)) <= walker->roam->sight &&
            !is_walled_off(player->map.scenario, from, point->position))
            return true;
    }
    return false;
}

bool look_around(map_player *player, int64_t now_ms)
{
    const ie_map *map = player->map.sized.map;
    bool is_spreading = ie_map_suspicion(map), anyone_looks = false;
    EACH (const roaming, walker, player->roamers)
        anyone_looks |= walker->roamer.phase != IE_ROAM_DONE && walker->roam->sight > 0;
    player->seen.count = 0;
    /* Unless suspicion is spreading, only a point that has some strength is changed by a look. */
    for (ie_point point = {0};
         anyone_looks && ie_map_get(map, ie_map_next(map, point.id), now_ms, &point) == IE_OK;) {
        if ((point.strength > 0 || (is_spreading && point.spread == IE_NOT_REACHED)) &&
            is_seen(player, &point, now_ms))
            APPEND(player->seen) = point.id;
    }
    if (!is_spreading && !player->seen.count)
        return false;
    noted_map_change(&player->map, (ie_map_change){.operation = IE_MAP_SEE,
                                                   .now_ms = now_ms,
                                                   .seen = player->seen.items,
                                                   .seen_count = (uint32_t)player->seen.count});
    return true;
}
