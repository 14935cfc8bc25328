#include "tool/run/recorded_map.h"

#include <interest/state.h>

#include <stdlib.h>

enum { FIRST_VISITS = 256, MOST_VISITS = 1 << 24 };

static void lay_empty_map(recorded_map *map)
{
    size_t size = ie_map_size(&map->capacity);
    free(map->bytes);
    map->bytes = allocate(size ? size : SIZE_MAX, 1);
    map->map = ie_map_init(map->bytes, size, &map->capacity, &map->scenario->map.options);
    map->named.map = map->map;
}

static const char *name_numbered(void *known, uint64_t number)
{
    const names *set = known;
    return number < set->count && *set->items[number] ? set->items[number] : NULL;
}

static ie_names names_from(const names *set)
{
    return (ie_names){.look_up = name_numbered, .user = (names *)set};
}

void recorded_map_open(recorded_map *map, const scenario *scenario, ie_recorder *notes,
                       int64_t now_ms)
{
    const map_spec *spec = &scenario->map;
    *map = (recorded_map){.scenario = scenario,
                          .notes = notes,
                          .named = {.points = names_from(&spec->point_names),
                                    .agents = names_from(&spec->agent_names),
                                    .tags = {.list = spec->tags.names, .count = spec->tags.count},
                                    .kinds = names_from(&spec->kinds),
                                    .states = names_from(&spec->state_names)},
                          .capacity = {.points = (uint32_t)spec->point_names.count,
                                       .visits = FIRST_VISITS,
                                       .claims = (uint32_t)scenario->roamers.count}};
    lay_empty_map(map);
    EACH (const ie_map_change, first, spec->first_points)
        ie_map_add(map->map, first->point, first->position, first->amount, first->tags, now_ms);
    ie_record_map(notes, &map->named, now_ms);
}

void recorded_map_make_room(recorded_map *map)
{
    if (ie_map_count(map->map).visits < map->capacity.visits || map->capacity.visits == MOST_VISITS)
        return;
    size_t size = ie_map_save(map->map, NULL, 0);
    void *saved = allocate(size, 1);
    ie_map_save(map->map, saved, size);
    map->capacity.visits *= 4;
    lay_empty_map(map);
    ie_map_load(map->map, saved, size);
    free(saved);
}

void recorded_map_change(recorded_map *map, ie_map_change change)
{
    recorded_map_make_room(map);
    ie_map_apply(map->map, &change);
    ie_record_map_change(map->notes, &map->named, &change);
}
