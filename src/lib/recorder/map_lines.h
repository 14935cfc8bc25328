/* What the map's records share. */
#ifndef IE_RECORDER_MAP_LINES_H
#define IE_RECORDER_MAP_LINES_H

#include "lib/recorder/recorder.h"

#include <interest/map_recorder.h>

/* The keys of a change's record, in order. Its writer and its reader both work from these. */
typedef struct ie_change_keys {
    bool agent, point, position, radius, bumped;
    bool joins, link;   /* the former only on a map that follows links */
    const char *amount; /* what the amount is called; NULL if there is none */
} ie_change_keys;

ie_change_keys ie_keys_of_change(ie_map_operation operation);

ie_writer *ie_begin_map_line(ie_recorder *recorder, const char *type, int64_t now_ms);

/* Where a position joined the links, if the map follows them. */
void ie_put_join(ie_writer *writer, const ie_named_map *map, uint64_t point);
/* The keys of the changes that links.h adds. */
void ie_put_link_keys(ie_writer *writer, const ie_named_map *map, const ie_map_change *change);
void ie_write_standing_links(ie_recorder *recorder, const ie_named_map *map, int64_t now_ms);
/* Leaves the line open. */
ie_writer *ie_begin_change_line(ie_recorder *recorder, const ie_named_map *map,
                                const ie_map_change *change);

/* NULL if the number has no name. */
const char *ie_name_among(const ie_names *names, uint64_t number);
/* The name, else the number; but null for a 0 with no name. */
void ie_put_named(ie_writer *writer, const ie_names *names, uint64_t number);
/* For points and agents, whose 0 is always null. */
void ie_put_named_id(ie_writer *writer, const ie_names *names, uint64_t id);
void ie_put_map_tags(ie_writer *writer, const ie_named_map *map, uint64_t tags);

#endif
