/* A map as bytes. A load checks everything in one pass, and only then fills the map in another. */
#include <interest/state.h>

#include "lib/common/fields.h"
#include "lib/map/index.h"
#include "lib/state/codec.h"

enum { IE_SAVED_POINT_SIZE = 72, IE_SAVED_VISIT_SIZE = 24, IE_SAVED_CLAIM_SIZE = 16 };

typedef struct ie_map_head {
    ie_map_options options;
    int64_t time_ms;
    ie_map_counts counts;
} ie_map_head;

/* Optional options came after 1.0, so they are in version 2, which only their users get. */
static void code_map_option(ie_codec *codec, const ie_field *field, ie_map_options *options)
{
    void *member = (char *)options + field->offset;
    if (field->flags & IE_FIELD_OPTIONAL && codec->version == 1)
        ie_field_set(field, options, field->initial);
    else if (field->flags & IE_FIELD_DURATION)
        ie_code_i64(codec, member);
    else
        ie_code_double(codec, member);
}

/* The version that holds these options; with none, the latest. */
static uint8_t saved_map_version(const ie_map_options *options)
{
    for (const ie_field *field = ie_map_fields; field < ie_map_fields + IE_MAP_FIELD_COUNT;
         field++) {
        if (field->flags & IE_FIELD_OPTIONAL && !(options && ie_field_is_left_out(field, options)))
            return 2;
    }
    return 1;
}

static void code_map_head(ie_codec *codec, ie_map_head *head)
{
    ie_map_options *options = &head->options;
    for (size_t i = 0; i < IE_MAP_FIELD_COUNT; i++)
        code_map_option(codec, &ie_map_fields[i], options);
    ie_code_u64(codec, &options->clue_kinds);
    for (unsigned kind = 0; kind < IE_MAX_CLUES; kind++) {
        if (options->clue_kinds >> kind & 1) {
            ie_code_double(codec, &options->clues[kind].radius);
            ie_code_double(codec, &options->clues[kind].heat);
        }
    }
    ie_code_i64(codec, &head->time_ms);
    ie_code_u32(codec, &head->counts.points);
    ie_code_u32(codec, &head->counts.visits);
    ie_code_u32(codec, &head->counts.claims);
}

/* These three return what they read, or else what they were given. */
static ie_point code_point(ie_codec *codec, ie_point point)
{
    ie_code_u64(codec, &point.id);
    ie_code_u64(codec, &point.tags);
    ie_code_vector(codec, &point.position);
    ie_code_double(codec, &point.base);
    ie_code_double(codec, &point.written);
    ie_code_i64(codec, &point.written_ms);
    ie_code_u64(codec, &point.claimant);
    return point;
}

static ie_entry code_visit(ie_codec *codec, ie_entry visit)
{
    ie_code_u64(codec, &visit.key.major);
    ie_code_u64(codec, &visit.key.minor);
    ie_code_i64(codec, &visit.value.time_ms);
    return visit;
}

static ie_entry code_claim(ie_codec *codec, ie_entry claim)
{
    ie_code_u64(codec, &claim.key.major);
    ie_code_u64(codec, &claim.value.point);
    return claim;
}

/* ---- Saving ---- */

static const ie_entry *entry_following(const ie_table *table, const ie_entry *entry)
{
    return ie_table_after(table, entry ? entry->key : (ie_pair){0, 0});
}

static uint64_t records_size(ie_map_counts counts)
{
    return (uint64_t)counts.points * IE_SAVED_POINT_SIZE +
           (uint64_t)counts.visits * IE_SAVED_VISIT_SIZE +
           (uint64_t)counts.claims * IE_SAVED_CLAIM_SIZE;
}

static void write_map_fields(ie_codec *codec, const void *state)
{
    const ie_map *map = state;
    ie_map_head head = {map->options, map->time_ms, ie_map_count(map)};
    code_map_head(codec, &head);
    if (!codec->target) {
        codec->at += (size_t)records_size(head.counts);
        return;
    }
    const ie_entry *entry = NULL;
    while ((entry = entry_following(&map->points, entry)) != NULL)
        code_point(codec, ie_point_in(map, &map->slots[entry->value.slot], map->time_ms));
    while ((entry = entry_following(&map->visits, entry)) != NULL)
        code_visit(codec, *entry);
    while ((entry = entry_following(&map->claims, entry)) != NULL)
        code_claim(codec, *entry);
}

size_t ie_map_save(const ie_map *map, void *bytes, size_t size)
{
    return ie_state_write(IE_STATE_MAP, saved_map_version(&map->options), write_map_fields, map,
                          bytes, size);
}

/* ---- Checking ---- */

static bool saved_points_are_sound(ie_codec *codec, const ie_map_head *head)
{
    uint64_t last_id = 0;
    uint32_t claimed = 0;
    for (uint32_t i = 0; i < head->counts.points; i++) {
        ie_point point = code_point(codec, (ie_point){0});
        if (point.id <= last_id || !ie_vector_is_finite(point.position) ||
            !ie_is_amount(point.base) || !ie_is_amount(point.written) ||
            point.written_ms > head->time_ms)
            return false;
        last_id = point.id;
        claimed += point.claimant != 0;
    }
    return claimed == head->counts.claims;
}

static bool saved_visits_are_sound(ie_codec *codec, const ie_map_head *head)
{
    ie_pair last = {0, UINT64_MAX}; /* so that agent 0 is out of order */
    for (uint32_t i = 0; i < head->counts.visits; i++) {
        ie_entry visit = code_visit(codec, (ie_entry){0});
        if (!ie_pair_precedes(last, visit.key) || visit.key.minor == 0 ||
            visit.value.time_ms > head->time_ms)
            return false;
        last = visit.key;
    }
    return true;
}

/* By binary search, given a codec at the first point. 0 if there is no such point. */
static uint64_t saved_claimant(const ie_codec *points, uint32_t count, uint64_t id)
{
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        ie_codec probe = *points;
        probe.at += middle * IE_SAVED_POINT_SIZE;
        ie_point point = code_point(&probe, (ie_point){0});
        if (point.id == id)
            return point.claimant;
        if (point.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

static bool saved_claims_are_sound(ie_codec *codec, const ie_map_head *head, const ie_codec *points)
{
    uint64_t last_agent = 0;
    for (uint32_t i = 0; i < head->counts.claims; i++) {
        ie_entry claim = code_claim(codec, (ie_entry){0});
        if (claim.key.major <= last_agent ||
            claim.key.major != saved_claimant(points, head->counts.points, claim.value.point))
            return false;
        last_agent = claim.key.major;
    }
    return true;
}

/* Leaves the codec at the first point. */
static ie_status open_saved_map(ie_codec *codec, ie_map_head *head, const void *bytes, size_t size)
{
    ie_status status = ie_state_open(codec, IE_STATE_MAP, saved_map_version(NULL), bytes, size);
    if (status != IE_OK)
        return status;
    *head = (ie_map_head){0};
    code_map_head(codec, head);
    ie_codec ahead = *codec;
    bool sound = !codec->damaged && !ie_map_options_problem(&head->options) &&
                 records_size(head->counts) == codec->end - codec->at &&
                 saved_points_are_sound(&ahead, head) && saved_visits_are_sound(&ahead, head) &&
                 saved_claims_are_sound(&ahead, head, codec);
    return sound ? IE_OK : IE_DAMAGED_STATE;
}

ie_status ie_map_saved_counts(const void *bytes, size_t size, ie_map_counts *counts)
{
    ie_codec codec;
    ie_map_head head;
    ie_status status = open_saved_map(&codec, &head, bytes, size);
    if (status == IE_OK)
        *counts = head.counts;
    return status;
}

/* ---- Loading ---- */

static void load_points(ie_map *map, ie_codec *codec, uint32_t count)
{
    ie_map_clear(map);
    map->epoch_ms = map->time_ms;
    while (map->slots_used < count) {
        ie_point point = code_point(codec, (ie_point){0});
        ie_entry *entry = ie_table_insert(&map->points, (ie_pair){point.id, 0});
        map->slots[map->slots_used++] = (ie_spot){.position = point.position,
                                                  .written = fabs(point.written),
                                                  .base = fabs(point.base),
                                                  .written_ms = point.written_ms,
                                                  .tags = point.tags,
                                                  .entry = ie_table_index(&map->points, entry)};
        if (point.written_ms < map->epoch_ms)
            map->epoch_ms = point.written_ms;
    }
    ie_index_rebuild(map);
}

ie_status ie_map_load(ie_map *map, const void *bytes, size_t size)
{
    ie_codec codec;
    ie_map_head head;
    ie_status status = open_saved_map(&codec, &head, bytes, size);
    if (status != IE_OK)
        return status;
    if (head.counts.points > map->points.capacity || head.counts.visits > map->visits.capacity ||
        head.counts.claims > map->claims.capacity)
        return IE_INSUFFICIENT_CAPACITY;
    map->options = head.options;
    map->time_ms = head.time_ms;
    load_points(map, &codec, head.counts.points);
    ie_table_clear(&map->visits);
    for (uint32_t i = 0; i < head.counts.visits; i++) {
        ie_entry visit = code_visit(&codec, (ie_entry){0});
        ie_table_insert(&map->visits, visit.key)->value = visit.value;
    }
    for (uint32_t i = 0; i < head.counts.claims; i++) {
        ie_entry claim = code_claim(&codec, (ie_entry){0});
        ie_map_claim(map, claim.key.major, claim.value.point);
    }
    return IE_OK;
}
