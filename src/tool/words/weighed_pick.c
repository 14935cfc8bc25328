#include "tool/words/words.h"

#include <stdlib.h>

/* It leaves out a point that the agent stands at. */
static name_list way_to(weighed_pick *pick, const map_point *end)
{
    const map_state *map = pick->reading.map;
    ARRAY(const char *) backwards = {0};
    for (const map_point *at = end; (at = point_before(map, pick->note, at));) {
        if (distance_between(at->position, pick->note->position) > 0)
            APPEND(backwards) = at->name;
    }
    const char **way = arena_allocate(&pick->ways, backwards.count, sizeof *way);
    for (size_t i = 0; i < backwards.count; i++)
        way[i] = backwards.items[backwards.count - 1 - i];
    free(backwards.items);
    return (name_list){way, backwards.count};
}

static weighed_point weigh(weighed_pick *pick, const char *name, const ie_factors *recorded)
{
    const map_point *point = map_find_point(pick->reading.map, name);
    if (!point || (pick->by_game_distances && !recorded))
        return (weighed_point){0};
    if (pick->by_game_distances)
        return (weighed_point){{point->name, .base = point->base}, .factors = *recorded};
    return (weighed_point){*point,
                           score_point(&pick->reading, point, recorded).factors,
                           pick->reading.asks_the_game && !recorded,
                           pick->reading.map->options.values.follow_links,
                           distance_between(point->position, pick->note->position),
                           way_to(pick, point)};
}

void weigh_pick(weighed_pick *pick, const map_state *map, const note *best, const char *asked)
{
    size_t agent = best->agent ? names_find(&map->agent_names, best->agent) : NOT_FOUND;
    scored_point leaders[PICK_LEADERS];
    arena_free(&pick->ways);
    keep_best(&pick->kept, best);
    pick->note = &pick->kept.note;
    pick->asked = asked;
    pick->by_game_distances = map->options.game_distances;
    pick->reading = read_pick(map, pick->note, ie_consider);
    pick->state = agent == NOT_FOUND ? NULL : map->agents.items[agent].state;
    pick->strongest = pick->reading.strongest_point ? pick->reading.strongest_point->name : NULL;
    pick->visited_ms = map->options.values.visited_ms;
    pick->chosen = weigh(pick, best->point, NULL);
    pick->featured = weigh(pick, asked, NULL);
    pick->leader_count =
        pick->by_game_distances ? 0 : rank_points(&pick->reading, leaders, PICK_LEADERS);
    for (size_t i = 0; i < pick->leader_count; i++)
        pick->leaders[i] = weigh(pick, leaders[i].point->name, NULL);
    pick->awaits_factors = pick->reading.asks_the_game || pick->by_game_distances;
}

void weigh_recorded_factors(weighed_pick *pick, const note *note)
{
    pick->awaits_factors &= note->type == NOTE_FACTORS;
    if (!pick->awaits_factors || !map_find_point(pick->reading.map, note->point))
        return;
    weighed_point weighed = weigh(pick, note->point, &note->factors);
    if (note->rank == 1)
        pick->leader_count = 0;
    if (pick->leader_count < PICK_LEADERS)
        pick->leaders[pick->leader_count++] = weighed;
    if (same_text(note->point, pick->note->point))
        pick->chosen = weighed;
    if (same_text(note->point, pick->asked))
        pick->featured = weighed;
}

const weighed_point *rival_of(const weighed_pick *pick)
{
    if (pick->asked && !same_text(pick->asked, pick->note->point))
        return pick->featured.point.name ? &pick->featured : NULL;
    for (size_t i = 0; i < pick->leader_count; i++) {
        if (!same_text(pick->leaders[i].point.name, pick->note->point))
            return &pick->leaders[i];
    }
    return NULL;
}

void weighed_pick_free(weighed_pick *pick)
{
    arena_free(&pick->ways);
    free(pick->kept.excluded.items);
}
