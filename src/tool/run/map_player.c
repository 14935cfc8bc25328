/* Plays the host for a scenario's map: its events and its roamers, each at its own time. */
#include "tool/run/player.h"

#include <stdlib.h>

enum { LOOK_EVERY_MS = 250 };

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

void map_player_open(map_player *player, const scenario *scenario, const tuning *tuning,
                     bool with_factors)
{
    if (!scenario->map.node)
        return;
    const event *first = next_event(player, scenario);
    int64_t start_ms = ms_or(scenario->clock.start, 0);
    int64_t open_ms = first && first->at.ms < start_ms ? first->at.ms : start_ms;
    EACH (const roamer, spec, scenario->roamers)
        open_ms = ms_or(spec->start, start_ms) < open_ms ? spec->start.ms : open_ms;
    noted_map_open(&player->map, scenario, tuning, with_factors, open_ms);
    add_roamers(player, scenario);
    bool looks = false;
    for (size_t i = 0; i < tuning->states.count + tuning->roamers.count; i++) {
        const roam_tuning *roam = i < tuning->states.count
                                      ? &tuning->states.items[i]
                                      : &tuning->roamers.items[i - tuning->states.count];
        player->has_interrupts |= roam->options.interrupt > 0;
        looks |= roam->sight > 0;
    }
    EACH (const on_lost_tuning, keys, tuning->on_lost)
        looks |= keys->spread;
    /* At whole multiples, so that a stretch that is exported keeps the times of its run. */
    int64_t to_next_ms = (LOOK_EVERY_MS - start_ms % LOOK_EVERY_MS) % LOOK_EVERY_MS;
    player->look_ms = looks ? start_ms + to_next_ms : NEVER;
}

void map_player_free(map_player *player)
{
    noted_map_free(&player->map);
    free(player->waking.items);
    EACH (roaming, walker, player->roamers)
        free(walker->walk.way.items);
    free(player->seen.items);
    free(player->roamers.items);
    free(player->soonest_ms);
}

static void send_roamers(map_player *player, const state_change *change, int64_t now_ms)
{
    for (size_t i = change->first; i < change->end; i++) {
        roaming *walker = &player->roamers.items[i];
        if (!is_sent(change, walker->spec))
            continue;
        roaming_send(walker, &player->map, change->state_number, now_ms);
        reschedule(player, i);
    }
}

/* Strengths have changed, so those who can be interrupted must think again. */
static void spread_news(map_player *player, int64_t now_ms)
{
    for (size_t i = 0; player->has_interrupts && i < player->roamers.count; i++) {
        roaming *walker = &player->roamers.items[i];
        if (walker->roamer.phase == IE_ROAM_DONE || !(walker->roamer.options.interrupt > 0))
            continue;
        walker->due_ms = now_ms;
        reschedule(player, i);
    }
}

static void pick_best(map_player *player, const map_event *event, int64_t now_ms)
{
    noted_map *map = &player->map;
    const roam_tuning *state = state_of(map->tuning, event->sends.state_number);
    ie_query query = (state ? state : event->keys)->query;
    ie_pick pick;
    query.agent = event->change.agent;
    query.leave_out = event->change.point;
    query.stray = event->stray_seed.node;
    query.stray_seed = event->stray_seed.id;
    query.ignore_strength |= query.stray;
    query.joins_at = event->joins.id;
    query.finder = map->sized.finder;
    query.position = event->position.vector;
    if (!event->position.node && query.agent > 0 && query.agent <= player->roamers.count)
        query.position = walk_position(&player->roamers.items[query.agent - 1].walk, now_ms);
    if (ie_map_best(map->sized.map, &query, now_ms, &pick, map->ranking) == IE_OK)
        note_best(map, &query, now_ms, &pick);
}

static void play_event(map_player *player, const event *event)
{
    if (event->type == EVENT_ROAM)
        send_roamers(player, &event->map.sends, event->at.ms);
    else if (event->type == EVENT_BEST)
        pick_best(player, &event->map, event->at.ms);
    else
        noted_map_change(&player->map, event->map.change);
    if (event->type == EVENT_MAP_CHANGE)
        spread_news(player, event->at.ms);
}

/* In the scenario's order. */
static void list_those_due(map_player *player, size_t node)
{
    if (!player->is_disturbed && player->soonest_ms[node] != player->now_ms)
        return;
    if (node < player->first_leaf) {
        list_those_due(player, 2 * node);
        list_those_due(player, 2 * node + 1);
    } else if (node - player->first_leaf < player->roamers.count) {
        APPEND(player->waking) = node - player->first_leaf;
    }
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
    if (player->woken < player->waking.count) {
        size_t roamer = player->waking.items[player->woken++];
        roaming_act(&player->roamers.items[roamer], &player->map, player->now_ms);
        reschedule(player, roamer);
        return true;
    }
    const event *event = next_event(player, scenario);
    int64_t soonest_ms =
        player->look_ms < player->soonest_ms[1] ? player->look_ms : player->soonest_ms[1];
    bool eventful = event && event->at.ms <= soonest_ms;
    player->now_ms = eventful ? event->at.ms : soonest_ms;
    if (player->now_ms > until_ms)
        return false;
    if (eventful) {
        play_event(player, event);
        player->is_disturbed |= may_take_a_point_away(event);
        player->events_done++;
    } else if (player->now_ms < player->soonest_ms[1]) {
        /* After the roamers, so that one who has just begun or arrived looks from there. */
        if (look_around(player, player->now_ms))
            spread_news(player, player->now_ms);
        player->look_ms += LOOK_EVERY_MS;
    }
    event = next_event(player, scenario);
    if (!event || event->at.ms != player->now_ms) {
        player->waking.count = player->woken = 0;
        list_those_due(player, 1);
        player->is_disturbed = false;
    }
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
    const on_lost *lost = &observer->on_lost;
    if (!lets_lost_target_go(step) || !lost->node ||
        (lost->target.node && !name_fits(lost->target.text, step->named.previous)))
        return;
    suspect_lost_target(&player->map, step);
    spread_news(player, step->inputs.now_ms);
    if (lost->sends.state.node)
        send_roamers(player, &lost->sends, step->inputs.now_ms);
}
