/*
 * Recording a map, so that the `interest` command can replay, audit and explain a game's searches.
 * A trace holds one map. interest-map(5) has the records, and says which details keep each.
 *
 * Call ie_record_map() first, and then record every change, pick and roam step as it is made. Each
 * call only reads what it is given, and returns IE_SINK_FAILED from the sink's first failure on.
 */
#ifndef IE_MAP_RECORDER_H
#define IE_MAP_RECORDER_H

#include "links.h"
#include "recorder.h"
#include "roam.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Names for numbers, each used once. What has no name, as with {0}, goes by its number. */
typedef struct ie_names {
    const char *const *list; /* list[number], for a number below `count`; an entry may be NULL */
    size_t count;
    const char *(*look_up)(void *user, uint64_t number); /* for the rest; may be NULL, or give it */
    void *user;
} ie_names;

/* A map, with the names that a person would know its parts by. */
typedef struct ie_named_map {
    const ie_map *map;
    ie_names points, agents; /* by id */
    ie_names tags;           /* by bit */
    ie_names kinds;          /* of noise */
    ie_names states;         /* by a roam's `state` and `then`; 0 with no name is none */
    ie_names links;          /* by id */
    const void *reserved[7];
} ie_named_map;

/* The options, points, visits, claims, links and suspicion as they stand. Call it again after
 * ie_map_load(). */
IE_API ie_status ie_record_map(ie_recorder *recorder, const ie_named_map *map, int64_t now_ms);

/* ---- Changes ---- */

/* Each stands for the call of its name, and reads these fields of a change. */
typedef enum ie_map_operation {
    IE_MAP_ADD,           /* point, position, amount (the strength), tags */
    IE_MAP_REMOVE,        /* point */
    IE_MAP_CLEAR,         /* none */
    IE_MAP_SET,           /* point, amount (the strength) */
    IE_MAP_BUMP,          /* point, amount */
    IE_MAP_BUMP_NEAR,     /* position, radius, amount */
    IE_MAP_HEARD,         /* position, amount (the loudness), kind */
    IE_MAP_VISIT,         /* agent, point */
    IE_MAP_FORGET_VISITS, /* before_ms */
    IE_MAP_CLAIM,         /* agent, point */
    IE_MAP_RELEASE,       /* agent */
    IE_MAP_REMOVE_AGENT,  /* agent */
    IE_MAP_LINK,          /* link */
    IE_MAP_UNLINK,        /* link->id */
    IE_MAP_OPEN,          /* link->id */
    IE_MAP_CLOSE,         /* link->id */
    IE_MAP_SUSPECT,       /* suspicion */
    IE_MAP_SEE            /* seen, seen_count */
} ie_map_operation;

IE_API const char *ie_map_operation_name(ie_map_operation operation);

/*
 * One call that changes a map, as data. With `follow_links`, a noise or a bump_near joins them at
 * `point`. If that is 0 it is set to ie_map_join(), as it is for a suspicion.
 */
typedef struct ie_map_change {
    int64_t now_ms, before_ms;
    uint64_t point, agent, tags;
    ie_vector position;
    double radius, amount;
    uint64_t bumped; /* a result: how many points a noise, a bump_near or suspicion reached */
    uint32_t status; /* a result: what the call returned */
    uint32_t kind;
    uint8_t operation; /* an ie_map_operation */
    uint8_t reserved_bytes[3];
    uint32_t seen_count;
    union {
        const ie_link *link;
        const ie_suspicion *suspicion;
        const uint64_t *seen;
        uint64_t reserved_for_pointer;
    };
    uint64_t reserved[2];
} ie_map_change;

/* Makes the call, fills in the results, and returns the status. */
IE_API ie_status ie_map_apply(ie_map *map, ie_map_change *change);

/* A change that failed is recorded too, with its status. */
IE_API ie_status ie_record_map_change(ie_recorder *recorder, const ie_named_map *map,
                                      const ie_map_change *change);

/* A call of ie_predict() or ie_map_predict() that succeeded. Record what it leads to next. */
typedef struct ie_prediction {
    const char *observer, *target; /* who lost whom; either may be NULL */
    const ie_named_map *map;       /* for ie_map_predict(), with `joins_at`; else NULL */
    const void *reserved_pointers[1];
    int64_t now_ms;
    ie_vector last_position, last_velocity;
    double seconds, longest;
    ie_vector place;
    uint64_t joins_at; /* as ie_map_join() gave it, if the game did not choose */
    uint64_t reserved[3];
} ie_prediction;

IE_API ie_status ie_record_prediction(ie_recorder *recorder, const ie_prediction *prediction);

/* ---- Picks and roams ---- */

/* One call of ie_map_best() that succeeded. `ranking` may be NULL. */
IE_API ie_status ie_record_best(ie_recorder *recorder, const ie_named_map *map,
                                const ie_query *query, int64_t now_ms, const ie_pick *pick,
                                const ie_ranking *ranking);

/* After ie_roam_begin(). `state` is the host's number for what the agent is doing, or 0. */
IE_API ie_status ie_record_roam_begin(ie_recorder *recorder, const ie_named_map *map,
                                      const ie_roamer *roamer, ie_vector position, uint32_t state);

/*
 * After an ie_roam_step() that succeeded. It covers the step's pick, visit and claim, and writes
 * nothing for IE_ROAM_NO_CHANGE. `ranking` may be NULL.
 */
IE_API ie_status ie_record_roam_step(ie_recorder *recorder, const ie_named_map *map,
                                     const ie_roamer *roamer, ie_vector position,
                                     const ie_roam_result *result, const ie_ranking *ranking);

/* For pictures: the agent moves like this until its next walk or roam record. */
IE_API ie_status ie_record_walk(ie_recorder *recorder, const ie_named_map *map, uint64_t agent,
                                int64_t now_ms, ie_vector position, ie_vector velocity);

#ifdef __cplusplus
}
#endif

#endif
