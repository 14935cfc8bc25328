/* The inside of a flight recorder, which packs each call into a ring. */
#ifndef IE_RECORDER_FLIGHT_H
#define IE_RECORDER_FLIGHT_H

#include "lib/recorder/flight_pack.h"
#include "lib/recorder/flight_ring.h"
#include "lib/recorder/recorder.h"

enum { IE_PACKED_NAME = IE_PACKED_TEXT_SIZE(IE_MAX_NAME) };

/* A step's numbers. Its names follow, and then its candidates, or a member's answers. */
typedef struct ie_packed_step {
    int64_t now_ms;
    uint64_t self;
    uint32_t slot, count, context_count;
    uint32_t status;
    uint32_t is_member, has_callback;
    ie_observer observer;
    ie_memory before;
    ie_decision decision;
} ie_packed_step;

/* Begins the entry of a mark, a part, a leave, a rollback or a frame. A text follows. */
typedef struct ie_packed_moment {
    int64_t time_ms;
    uint64_t number; /* a leave's slot, or how many candidates follow a frame */
} ie_packed_moment;

/* A target's name, which outlasts both the candidate and the step that chose it. */
typedef struct ie_packed_target {
    uint64_t id;
    unsigned char name[IE_PACKED_NAME];
} ie_packed_target;

/* Room to unpack a list. */
typedef struct ie_unpacked_list {
    ie_candidate *candidates;
    const char **names, **hidden;
} ie_unpacked_list;

struct ie_flight {
    ie_recorder_options options;
    ie_ring ring;
    ie_packed_target *targets; /* one a slot */
    unsigned char *entry;      /* the one being packed or unpacked */
    ie_frame frame;
    /* The map's records are kept as text, which this recorder writes into the ring. */
    ie_recorder *map_recorder;
    ie_entry_type text_type;
    bool has_map;          /* since the last part or rollback */
    uint64_t next_copy_at; /* in the ring's bytes added */
    /* For a dump. */
    void *recorder_bytes;
    ie_recorder *recorder;
    ie_unpacked_list own, crowd;
    unsigned char *frame_entry; /* holds the crowd's names while its members are unpacked */
    ie_answer *answers;
    unsigned maps_begun;
    ie_context contexts[IE_MAX_CONTEXTS];
    const char *context_names[IE_MAX_CONTEXTS];
};

#endif
