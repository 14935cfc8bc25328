#include "tool/run/map_player.h"

#include <math.h>
#include <stdlib.h>

static const event *next_event(const map_player *player, const scenario *scenario)
{
    return player->events_done < scenario->map_timeline.count
               ? scenario->map_timeline.items[player->events_done]
               : NULL;
}

static void reschedule(map_player *player, size_t roamer)
{
    int64_t *soonest_ms = player->soonest_ms;
    size_t node = player->first_leaf + roamer;
    soonest_ms[node] = player->roamers.items[roamer].due_ms;
    for (node /= 2; node > 0; node /= 2) {
        int64_t left = soonest_ms[2 * node], right = soonest_ms[2 * node + 1];
        soonest_ms[node] = left < right ? left : right;
    }
}

static void add_roamers(map_player *player, const scenario *scenario)
{
    for (player->first_leaf = 1; player->first_leaf < scenario->roamers.count;)
        player->first_leaf *= 2;
    player->soonest_ms = allocate(2 * player->first_leaf, sizeof *player->soonest_ms);
    for (size_t node = 1; node < 2 * player->first_leaf; node++)
        player->soonest_ms[node] = NEVER;
    for (size_t i = 0; i < scenario->roamers.count; i++) {
        APPEND(player->roamers) = roaming_of(scenario, i);
        reschedule(player, i);
    }
}

void map_player_open(map_player *player, const scenario *scenario, ie_recorder *notes,
                     bool with_factors)
{
    if (!scenario->map.node)
        return;
    const event *first = next_event(player, scenario);
    int64_t start_ms = ms_or(scenario->clock.start, 0);
    recorded_map_open(&player->map, scenario, notes,
                      first && first->at.ms < start_ms ? first->at.ms : start_ms);
    player->ranking =
        (ie_ranking){.leaders = player->leaders, .capacity = COUNT_OF(player->leaders)};
    player->map.ranking = with_factors ? &player->ranking : NULL;
    add_roamers(player, scenario);
}

void map_player_free(map_player *player)
{
    free(player->map.bytes);
    free(player->roamers.items);
    free(player->soonest_ms);
}

static void summon(map_player *player, const summons *summons, int64_t now_ms)
{
    for (size_t i = summons->first; i < summons->end; i++) {
        roaming *walker = &player->roamers.items[i];
        if (!is_summoned(summons, walker->spec))
            continue;
        roaming_summon(walker, &player->map, summons->state_number, now_ms);
        reschedule(player, i);
    }
}

static void pick_best(map_player *player, const map_event *event, int64_t now_ms)
{
    recorded_map *map = &player->map;
    ie_query query = event->picks.query;
    ie_pick pick;
    query.agent = event->change.agent;
    query.position = event->position.vector;
    if (!event->position.node && query.agent > 0 && query.agent <= player->roamers.count)
        query.position = roaming_position(&player->roamers.items[query.agent - 1], now_ms);
    if (ie_map_best(map->map, &query, now_ms, &pick, map->ranking) == IE_OK)
        ie_record_best(map->notes, &map->named, &query, now_ms, &pick, map->ranking);
}

static void play_event(map_player *player, const event *event)
{
    if (event->type == EVENT_SUMMONS)
        summon(player, &event->map.summons, event->at.ms);
    else if (event->type == EVENT_BEST)
        pick_best(player, &event->map, event->at.ms);
    else
        recorded_map_change(&player->map, event->map.change);
}

static void wake(map_player *player, size_t roamer, int64_t now_ms)
{
    roaming_act(&player->roamers.items[roamer], &player->map, now_ms);
    reschedule(player, roamer);
}

/* Each once, in the scenario's order. */
static void wake_those_due(map_player *player, size_t node, int64_t now_ms)
{
    if (player->soonest_ms[node] != now_ms)
        return;
    if (node >= player->first_leaf) {
        wake(player, node - player->first_leaf, now_ms);
        return;
    }
    wake_those_due(player, 2 * node, now_ms);
    wake_those_due(player, 2 * node + 1, now_ms);
}

/* Whether the point that someone is walking to may have moved, gone or lost its claim. */
static bool may_take_a_point_away(const event *event)
{
    int operation = event->map.change.operation;
    bool only_strengths = operation >= IE_MAP_SET && operation <= IE_MAP_HEARD;
    return event->type == EVENT_MAP_CHANGE && !only_strengths;
}

bool map_player_advance(map_player *player, int64_t until_ms)
{
    const scenario *scenario = player->map.scenario;
    if (!scenario)
        return false;
    const event *event = next_event(player, scenario);
    bool eventful = event && event->at.ms <= player->soonest_ms[1];
    int64_t now_ms = eventful ? event->at.ms : player->soonest_ms[1];
    if (now_ms > until_ms)
        return false;
    bool disturbed = false;
    for (; (event = next_event(player, scenario)) && event->at.ms == now_ms;
         player->events_done++) {
        play_event(player, event);
        disturbed |= may_take_a_point_away(event);
    }
    if (!disturbed)
        wake_those_due(player, 1, now_ms);
    for (size_t i = 0; disturbed && i < player->roamers.count; i++)
        wake(player, i, now_ms);
    return true;
}

static bool lets_lost_target_go(const step *step)
{
    const ie_decision *decision = &step->decision;
    return step->status == IE_OK && decision->lost && decision->last_seen &&
           decision->selected != decision->previous;
}

void map_player_after_step(map_player *player, const observer *observer, const step *step)
{
    static const int64_t usual_ms = 2000;
    static const double usual_radius = 10, usual_amount = 4;
    const on_lost *lost = &observer->on_lost;
    if (!lets_lost_target_go(step) || !lost->node ||
        (lost->target.node && !name_fits(lost->target.text, step->named.previous)))
        return;
    ie_prediction guess = {.observer = step->observer_name,
                           .target = step->named.previous,
                           .now_ms = step->inputs.now_ms,
                           .last_position = step->decision.last_position,
                           .last_velocity = step->decision.last_velocity,
                           .seconds = (double)ms_or(lost->seconds, usual_ms) / 1000,
                           .longest = number_or(lost->longest, INFINITY)};
    if (ie_predict(guess.last_position, guess.last_velocity, guess.seconds, guess.longest,
                   &guess.place) != IE_OK)
        return;
    ie_record_prediction(player->map.notes, &guess);
    double radius = number_or(lost->radius, usual_radius * units_per_meter(player->map.scenario));
    recorded_map_change(&player->map,
                        (ie_map_change){.operation = IE_MAP_BUMP_NEAR,
                                        .now_ms = guess.now_ms,
                                        .position = guess.place,
                                        .radius = radius,
                                        .amount = number_or(lost->amount, usual_amount)});
    if (lost->summons.state.node)
        summon(player, &lost->summons, guess.now_ms);
}
