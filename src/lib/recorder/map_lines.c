/* The records of a map's state and of changes to it. */
#include "lib/recorder/map_lines.h"

#include "lib/map/change.h"

_Static_assert(sizeof(ie_named_map) == 32 * sizeof(void *), "ie_named_map changed size");
_Static_assert(sizeof(ie_prediction) == 128 + 4 * sizeof(void *), "ie_prediction changed size");

ie_change_keys ie_keys_of_change(ie_map_operation operation)
{
    static const ie_change_keys keys[] = {
        [IE_MAP_ADD] = {.point = true, .position = true, .amount = "strength"},
        [IE_MAP_REMOVE] = {.point = true},
        [IE_MAP_SET] = {.point = true, .amount = "strength"},
        [IE_MAP_BUMP] = {.point = true, .amount = "amount"},
        [IE_MAP_BUMP_NEAR] =
            {.position = true, .radius = true, .amount = "amount", .bumped = true, .joins = true},
        [IE_MAP_HEARD] = {.position = true, .amount = "loudness", .bumped = true, .joins = true},
        [IE_MAP_VISIT] = {.agent = true, .point = true},
        [IE_MAP_CLAIM] = {.agent = true, .point = true},
        [IE_MAP_RELEASE] = {.agent = true},
        [IE_MAP_REMOVE_AGENT] = {.agent = true},
        [IE_MAP_LINK] = {.link = true},
        [IE_MAP_UNLINK] = {.link = true},
        [IE_MAP_OPEN] = {.link = true},
        [IE_MAP_CLOSE] = {.link = true},
        [IE_MAP_SUSPECT] = {.bumped = true, .joins = true},
        [IE_MAP_SEE] = {.bumped = true},
    };
    return keys[operation];
}

ie_writer *ie_begin_map_line(ie_recorder *recorder, const char *type, int64_t now_ms)
{
    ie_writer *writer = ie_begin_note(recorder, type);
    IE_PUT(writer, "t_ms", signed, now_ms);
    return writer;
}

const char *ie_name_among(const ie_names *names, uint64_t number)
{
    if (names->list && number < names->count)
        return names->list[number];
    return names->look_up ? names->look_up(names->user, number) : NULL;
}

void ie_put_named(ie_writer *writer, const ie_names *names, uint64_t number)
{
    const char *name = ie_name_among(names, number);
    if (name || number)
        ie_put_name(writer, name, number);
    else
        ie_put_short(writer, "null");
}

void ie_put_named_id(ie_writer *writer, const ie_names *names, uint64_t id)
{
    if (id)
        ie_put_named(writer, names, id);
    else
        ie_put_short(writer, "null");
}

void ie_put_map_tags(ie_writer *writer, const ie_named_map *map, uint64_t tags)
{
    const char *names[IE_MAX_TAGS] = {0};
    for (unsigned bit = 0; bit < IE_MAX_TAGS && tags >> bit; bit++)
        names[bit] = tags >> bit & 1 ? ie_name_among(&map->tags, bit) : NULL;
    const char *const *candidate_tags = writer->tag_names;
    size_t candidate_tag_count = writer->tag_count;
    writer->tag_names = names;
    writer->tag_count = IE_MAX_TAGS;
    ie_put_tags(writer, tags);
    writer->tag_names = candidate_tags;
    writer->tag_count = candidate_tag_count;
}

static bool kind_is_listed(const ie_named_map *map, unsigned kind)
{
    return kind < IE_MAX_CLUES && ie_map_options_of(map->map)->clue_kinds >> kind & 1;
}

static void ie_put_noise_kind(ie_writer *writer, const ie_named_map *map, unsigned kind)
{
    const char *name = ie_name_among(&map->kinds, kind);
    if (name || kind_is_listed(map, kind))
        ie_put_name(writer, name, kind);
    else
        ie_put_short(writer, "null");
}

static void ie_put_clues(ie_writer *writer, const ie_named_map *map)
{
    const char *comma = "";
    const char *names[IE_MAX_CLUES];
    uint32_t order[IE_MAX_CLUES];
    for (unsigned kind = 0; kind < IE_MAX_CLUES; kind++)
        names[kind] = ie_name_among(&map->kinds, kind);
    ie_sort_names(order, IE_MAX_CLUES, names);
    ie_put_short(writer, "{");
    for (size_t i = 0; i < IE_MAX_CLUES; i++) {
        unsigned kind = order[i];
        if (!kind_is_listed(map, kind))
            continue;
        ie_clue clue = ie_map_options_of(map->map)->clues[kind];
        ie_put_short(writer, comma);
        ie_put_noise_kind(writer, map, kind);
        ie_put_short(writer, ":{\"radius\":");
        ie_put_double(writer, clue.radius);
        IE_PUT(writer, "heat", double, clue.heat);
        ie_put_short(writer, "}");
        comma = ",";
    }
    ie_put_short(writer, "}");
}

ie_writer *ie_begin_change_line(ie_recorder *recorder, const ie_named_map *map,
                                const ie_map_change *change)
{
    ie_map_operation operation = (ie_map_operation)change->operation;
    ie_change_keys keys = ie_keys_of_change(operation);
    ie_writer *writer =
        ie_begin_map_line(recorder, ie_map_operation_name(operation), change->now_ms);
    if (keys.agent)
        IE_PUT(writer, "agent", named_id, &map->agents, change->agent);
    if (keys.point)
        IE_PUT(writer, "point", named_id, &map->points, change->point);
    if (operation == IE_MAP_ADD)
        IE_PUT(writer, "id", id, change->point);
    if (keys.position)
        IE_PUT(writer, "position", vector, change->position);
    if (keys.radius)
        IE_PUT(writer, "radius", double, change->radius);
    if (keys.amount)
        IE_PUT(writer, keys.amount, double, change->amount);
    if (operation == IE_MAP_ADD)
        IE_PUT(writer, "tags", map_tags, map, change->tags);
    if (operation == IE_MAP_HEARD)
        IE_PUT(writer, "kind", noise_kind, map, change->kind);
    if (operation == IE_MAP_FORGET_VISITS)
        IE_PUT(writer, "before_ms", signed, change->before_ms);
    ie_put_link_keys(writer, map, change);
    if (keys.joins)
        ie_put_join(writer, map, change->point);
    if (keys.bumped)
        IE_PUT(writer, "bumped", signed, (int64_t)change->bumped);
    if (change->status != IE_OK)
        IE_PUT(writer, "status", string, ie_status_name((ie_status)change->status), IE_MAX_NAME);
    return writer;
}

ie_status ie_record_map_change(ie_recorder *recorder, const ie_named_map *map,
                               const ie_map_change *change)
{
    if (!map->map || !ie_map_operation_name((ie_map_operation)change->operation) ||
        !ie_status_name((ie_status)change->status) || ie_change_lacks_its_pointer(change))
        return IE_INVALID_ARGUMENT;
    if (recorder->options.detail >= IE_DETAIL_STEPS)
        ie_line_end(ie_begin_change_line(recorder, map, change));
    return ie_recorder_status(recorder);
}

static void write_map_options(ie_recorder *recorder, const ie_named_map *map, int64_t now_ms)
{
    const ie_map_options *options = ie_map_options_of(map->map);
    ie_writer *writer = ie_begin_map_line(recorder, "map", now_ms);
    ie_put_fields(writer, ie_map_fields, IE_MAP_FIELD_COUNT, options);
    IE_PUT(writer, "clues", clues, map);
    IE_PUT(writer, "points", signed, ie_map_count(map->map).points);
    if (ie_map_count(map->map).links)
        IE_PUT(writer, "links", signed, ie_map_count(map->map).links);
    if (ie_map_level_of(map->map)->distance)
        IE_PUT(writer, "game_distances", short, "true");
    if (ie_map_time(map->map) != INT64_MIN && ie_map_time(map->map) != now_ms)
        IE_PUT(writer, "since_ms", signed, ie_map_time(map->map));
    ie_line_end(writer);
}

static void write_standing_point(ie_recorder *recorder, const ie_named_map *map, uint64_t id,
                                 int64_t now_ms)
{
    ie_point point;
    ie_map_get(map->map, id, now_ms, &point);
    ie_map_change added = {.operation = IE_MAP_ADD,
                           .now_ms = now_ms,
                           .point = id,
                           .position = point.position,
                           .amount = point.base,
                           .tags = point.tags};
    ie_writer *writer = ie_begin_change_line(recorder, map, &added);
    if (point.written != point.base) {
        IE_PUT(writer, "written", double, point.written);
        IE_PUT(writer, "since_ms", signed, point.written_ms);
    }
    if (point.claimant)
        IE_PUT(writer, "claimant", named_id, &map->agents, point.claimant);
    ie_line_end(writer);
}

static void write_standing_visit(ie_recorder *recorder, const ie_named_map *map,
                                 const ie_visit *visit, int64_t now_ms)
{
    ie_map_change visited = {
        .operation = IE_MAP_VISIT, .now_ms = now_ms, .agent = visit->agent, .point = visit->point};
    ie_writer *writer = ie_begin_change_line(recorder, map, &visited);
    IE_PUT(writer, "since_ms", signed, visit->time_ms);
    ie_line_end(writer);
}

ie_status ie_record_map(ie_recorder *recorder, const ie_named_map *map, int64_t now_ms)
{
    if (!map->map)
        return IE_INVALID_ARGUMENT;
    if (now_ms < ie_map_time(map->map))
        return IE_TIME_WENT_BACKWARDS;
    if (recorder->options.detail >= IE_DETAIL_STEPS) {
        write_map_options(recorder, map, now_ms);
        for (uint64_t id = 0; (id = ie_map_next(map->map, id)) != 0;)
            write_standing_point(recorder, map, id, now_ms);
        for (ie_visit visit = {0}; ie_map_next_visit(map->map, &visit);)
            write_standing_visit(recorder, map, &visit, now_ms);
        ie_write_standing_links(recorder, map, now_ms);
    }
    return ie_recorder_status(recorder);
}

ie_status ie_record_prediction(ie_recorder *recorder, const ie_prediction *prediction)
{
    if (recorder->options.detail >= IE_DETAIL_STEPS) {
        ie_writer *writer = ie_begin_map_line(recorder, "predict", prediction->now_ms);
        IE_PUT(writer, "observer", string, prediction->observer, IE_MAX_NAME);
        IE_PUT(writer, "target", string, prediction->target, IE_MAX_NAME);
        IE_PUT(writer, "last_position", vector, prediction->last_position);
        IE_PUT(writer, "last_velocity", vector, prediction->last_velocity);
        IE_PUT(writer, "seconds", double, prediction->seconds);
        IE_PUT(writer, "longest", double, prediction->longest);
        IE_PUT(writer, "place", vector, prediction->place);
        if (prediction->map)
            ie_put_join(writer, prediction->map, prediction->joins_at);
        ie_line_end(writer);
    }
    return ie_recorder_status(recorder);
}
