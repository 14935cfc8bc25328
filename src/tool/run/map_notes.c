#include "tool/run/player.h"

#include <stdlib.h>

enum { FIRST_VISITS = 256, MOST_VISITS = 1 << 24 };

static void lay_empty_map(noted_map *map)
{
    size_t size = ie_map_size(&map->capacity);
    free(map->bytes);
    map->bytes = allocate(size ? size : SIZE_MAX, 1);
    map->map = ie_map_init(map->bytes, size, &map->capacity, &map->tuning->options);
}

void noted_map_make_room(noted_map *map)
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

static const char *name_in(const names *set, uint64_t number)
{
    return number < set->count && *set->items[number] ? set->items[number] : NULL;
}

static note *add_note(noted_map *map, note_type type, int64_t now_ms, uint64_t agent,
                      uint64_t point)
{
    const map_spec *spec = &map->scenario->map;
    note *added = memset(&APPEND(map->notes), 0, sizeof *added);
    added->type = type;
    added->time_ms = now_ms;
    added->agent = name_in(&spec->agent_names, agent);
    added->point = name_in(&spec->point_names, point);
    added->tag_names = &map->tuning->map_tags;
    return added;
}

static change_note *note_change(noted_map *map, const ie_map_change *call)
{
    ie_change_keys has = ie_keys_of_change((ie_map_operation)call->operation);
    note *added = add_note(map, NOTE_CHANGE, call->now_ms, has.agent ? call->agent : 0,
                           has.point ? call->point : 0);
    added->position = call->position;
    added->change = (change_note){*call, .written = call->amount, .since_ms = call->now_ms};
    if (call->operation == IE_MAP_HEARD)
        added->change.kind = name_in(&map->tuning->kinds, call->kind);
    return &added->change;
}

void noted_map_change(noted_map *map, ie_map_change change)
{
    noted_map_make_room(map);
    ie_map_apply(map->map, &change);
    note_change(map, &change);
}

static int by_kind(const void *a, const void *b)
{
    return strcmp(((const named_clue *)a)->kind, ((const named_clue *)b)->kind);
}

static void note_options(noted_map *map, int64_t now_ms)
{
    options_note *options = &add_note(map, NOTE_MAP, now_ms, 0, 0)->options;
    options->values = *ie_map_options_of(map->map);
    options->point_count = ie_map_count(map->map).points;
    options->since_ms = now_ms;
    for (unsigned kind = 0; kind < IE_MAX_CLUES; kind++) {
        if (options->values.clue_kinds >> kind & 1)
            options->clues[options->clue_count++] =
                (named_clue){map->tuning->kinds.items[kind], options->values.clues[kind]};
    }
    sort(options->clues, options->clue_count, sizeof *options->clues, by_kind);
}

void noted_map_open(noted_map *map, const scenario *scenario, const tuning *tuning,
                    bool with_factors, int64_t now_ms)
{
    const map_spec *spec = &scenario->map;
    *map =
        (noted_map){scenario,
                    tuning,
                    .capacity = {.points = (uint32_t)spec->point_names.count,
                                 .visits = FIRST_VISITS,
                                 .claims = (uint32_t)scenario->roamers.count},
                    .ranking = with_factors ? &map->ranking_room : NULL,
                    .ranking_room = {.leaders = map->leaders, .capacity = COUNT_OF(map->leaders)},
                    .opened_ms = now_ms};
    lay_empty_map(map);
    EACH (const ie_map_change, first, spec->first_points)
        ie_map_add(map->map, first->point, first->position, first->amount, first->tags, now_ms);
    map->next_first_point = ie_map_next(map->map, 0);
    note_options(map, now_ms);
}

void noted_map_free(noted_map *map)
{
    free(map->bytes);
    free(map->notes.items);
    arena_free(&map->excluded);
}

static void note_first_point(noted_map *map)
{
    ie_point point;
    ie_map_get(map->map, map->next_first_point, map->opened_ms, &point);
    map->next_first_point = ie_map_next(map->map, point.id);
    ie_map_change call = {.operation = IE_MAP_ADD,
                          .now_ms = map->opened_ms,
                          .point = point.id,
                          .position = point.position,
                          .amount = point.base,
                          .tags = point.tags};
    note_change(map, &call)->standing = true;
}

note *noted_map_take(noted_map *map)
{
    if (map->notes.count && map->notes_taken == map->notes.count) {
        map->notes.count = map->notes_taken = 0;
        arena_free(&map->excluded);
        if (map->next_first_point)
            note_first_point(map);
    }
    return map->notes.count ? &map->notes.items[map->notes_taken++] : NULL;
}

static void note_factors(noted_map *map, const ie_query *query, int64_t now_ms, size_t place)
{
    const ie_factors *leader = &map->ranking->leaders[place];
    note *added = add_note(map, NOTE_FACTORS, now_ms, query->agent, leader->point.id);
    added->factors = *leader;
    added->rank = (int64_t)place + 1;
    added->consideration_count = query->consideration_count;
    added->stray = query->stray;
}

void note_best(noted_map *map, const ie_query *query, int64_t now_ms, const ie_pick *pick)
{
    const names *points = &map->scenario->map.point_names;
    const char **excluded =
        query->exclude_count
            ? arena_allocate(&map->excluded, query->exclude_count, sizeof *excluded)
            : NULL;
    for (size_t i = 0; i < query->exclude_count; i++)
        excluded[i] = name_in(points, query->exclude[i]);
    note *added = add_note(map, NOTE_BEST, now_ms, query->agent, pick->id);
    added->position = query->position;
    added->best = (best_note){.score = pick->score,
                              .strongest = pick->strongest,
                              .range = query->range,
                              .tags = query->tags,
                              .stray_seed = query->stray ? query->stray_seed : 0,
                              .ignore_strength = query->ignore_strength,
                              .stray = query->stray,
                              .leave_out = name_in(points, query->leave_out),
                              .exclude = excluded,
                              .exclude_count = query->exclude_count,
                              .consideration_count = query->consideration_count};
    for (size_t i = 0; i < query->consideration_count; i++)
        added->best.considerations[i] = query->considerations[i];
    for (size_t i = 0; map->ranking && i < map->ranking->count; i++)
        note_factors(map, query, now_ms, i);
}

void note_roam_begin(noted_map *map, const ie_roamer *roamer, ie_vector position, uint32_t state)
{
    note *added = add_note(map, NOTE_ROAM, roamer->began_ms, roamer->agent, 0);
    bool limited = roamer->options.duration_max_ms > 0;
    added->position = position;
    added->roam = (roam_note){ROAM_BEGAN, name_in(&map->tuning->state_names, state),
                              .limited = limited, .duration_ms = limited ? roamer->duration_ms : 0};
}

void note_roam_step(noted_map *map, const ie_roamer *roamer, ie_vector position,
                    const ie_roam_result *result)
{
    if (result->event == IE_ROAM_NO_CHANGE)
        return;
    if (result->event == IE_ROAM_PICKED || result->event == IE_ROAM_NO_POINT)
        note_best(map, &result->query, roamer->last_step_ms, &result->pick);
    note *added = add_note(map, NOTE_ROAM, roamer->last_step_ms, roamer->agent, result->point);
    bool has_ended = roamer->phase == IE_ROAM_DONE;
    added->position = position;
    added->roam = (roam_note){
        result->event, has_ended ? name_in(&map->tuning->state_names, result->then) : NULL,
        .claim = roamer->options.claim && (has_ended || roamer->phase == IE_ROAM_WALKING),
        .linger_ms = roamer->linger_ms};
}

void note_walk(noted_map *map, uint64_t agent, int64_t now_ms, ie_vector from, ie_vector velocity)
{
    note *added = add_note(map, NOTE_WALK, now_ms, agent, 0);
    added->position = from;
    added->velocity = velocity;
}

void note_prediction(noted_map *map, const ie_prediction *prediction)
{
    note *added = add_note(map, NOTE_PREDICT, prediction->now_ms, 0, 0);
    added->agent = added->observer = prediction->observer;
    added->position = prediction->place;
    added->prediction = *prediction;
}
