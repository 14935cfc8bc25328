/*
 * The recorder: writes what a game's steps saw and decided as a trace, for the `interest` command
 * to audit, explain and retune. interest-trace(5) has the format.
 *
 * It allocates nothing and only reads what it is given, so it cannot disturb a decision. Record
 * the observers that you care about and leave the rest out. A recorder serves one thread at a time.
 */
#ifndef IE_RECORDER_H
#define IE_RECORDER_H

#include "crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Names are UTF-8, and a longer one is cut to this many bytes. */
enum { IE_MAX_NAME = 255 };

typedef enum ie_detail {
    IE_DETAIL_CHANGES, /* the steps that acquire, switch or clear */
    IE_DETAIL_STEPS,   /* every step; needs an ie_trace, with or without values */
    IE_DETAIL_INPUTS,  /* every decision and the inputs that changed; the command does the rest */
    IE_DETAIL_FULL,    /* every input and every value; needs an ie_trace with values */
    IE_DETAIL_FRAMES   /* as `inputs`, but a crowd's list is written once a frame */
} ie_detail;

IE_API const char *ie_detail_name(ie_detail detail);

/* Takes the next bytes of the trace. After it returns false it is not called again. */
typedef bool ie_sink(void *user, const void *bytes, size_t size);

/* What the pointers lead to must outlive the recorder. */
typedef struct ie_recorder_options {
    const char *name; /* of the run */
    ie_sink *sink;
    void *user;
    const char *const *tag_names; /* tag_count of them, from bit 0; other tags go by number */
    size_t tag_count;
    size_t max_observers;
    size_t max_candidates; /* of one ie_step(); may be 0 if all are members of a crowd */
    const void *reserved_pointers[3];
    uint8_t detail;     /* an ie_detail */
    bool says_coverage; /* at `changes`: writes when each observer began and ended */
    uint8_t reserved_bytes[2];
    uint32_t max_crowd; /* at `frames`: the candidates in a crowd's list */
    uint8_t reserved[24];
} ie_recorder_options;

/* Detail `inputs`, for 64 observers of 256 candidates. Set the sink. */
IE_API ie_recorder_options ie_recorder_options_default(void);

typedef struct ie_recorder ie_recorder;

/* The bytes that a recorder needs; 0 if the options ask for too much. */
IE_API size_t ie_recorder_size(const ie_recorder_options *options);

/* Lays a recorder in the caller's bytes, at any alignment. NULL if too few, or with no sink. */
IE_API ie_recorder *ie_recorder_init(void *bytes, size_t size, const ie_recorder_options *options);

typedef struct ie_named_profile {
    const char *name; /* NULL is "default" */
    const ie_profile *profile;
    const char *const *context_names; /* one a context; with NULL they go by number */
    const void *reserved[3];
} ie_named_profile;

/*
 * One call of ie_step() or ie_crowd_step(), with the names that a person would know it by. A slot
 * may pass from one name to another, and a name from one slot to another.
 */
typedef struct ie_step_record {
    size_t observer;           /* its own slot in the recorder, below max_observers */
    const char *observer_name; /* unique; with NULL it goes by its slot */
    const ie_named_profile *profile;
    const ie_inputs *inputs;
    /* Each NULL, or one entry a candidate, which may be NULL too. */
    const char *const *names;  /* a candidate with no name goes by its id */
    const char *const *hidden; /* why its perception is 0, such as "behind Pillar 2" */
    const ie_memory *before;   /* a copy from before the step: shows resets and rollbacks */
    const ie_decision *decision;
    const ie_trace *trace; /* may be NULL where the detail does not need it */
    /* For a member of the latest frame's crowd, in place of `inputs`, `names` and `hidden`. */
    const ie_member *member;
    const ie_answers *answers; /* may be NULL if the member has no `perceive` */
    const void *reserved_pointers[1];
    uint32_t status; /* what the step returned */
    uint32_t reserved[7];
} ie_step_record;

/*
 * Each call below returns IE_SINK_FAILED from the sink's first failure on. Bytes reach the sink a
 * few kilobytes at a time.
 */

/* Record a profile before the first step that uses it, and again whenever it is retuned. */
IE_API ie_status ie_record_profile(ie_recorder *recorder, const ie_named_profile *profile);

/*
 * IE_INSUFFICIENT_CAPACITY beyond the options' limits, and IE_INVALID_ARGUMENT without what the
 * detail needs. The step is then left out, and the trace stays valid.
 */
IE_API ie_status ie_record_step(ie_recorder *recorder, const ie_step_record *step);

/*
 * A crowd's list, as given to ie_crowd_pack(), before its members' steps. Members can be recorded
 * at `frames` and `changes`. `names` is as in a step, and both lists must last until the last of
 * those steps is recorded.
 */
IE_API ie_status ie_record_frame(ie_recorder *recorder, const ie_candidate *candidates,
                                 const char *const *names, size_t count, int64_t now_ms);

/* The observer of that slot and name is gone. If it comes back, give it a fresh memory. */
IE_API ie_status ie_record_leave(ie_recorder *recorder, size_t observer, const char *name,
                                 int64_t now_ms);

/*
 * Begins a part, such as a level, a reload or a match, whose clock may start anywhere. Everyone has
 * left, and profiles stay. Record the map again, if there is one. `name` may be NULL.
 */
IE_API ie_status ie_record_part(ie_recorder *recorder, int64_t now_ms, const char *name);

/*
 * The game is about to simulate again from this time on, so what was recorded at or after it no
 * longer counts, marks aside. Record the map next, if there is one, as it has been restored.
 */
IE_API ie_status ie_record_rollback(ie_recorder *recorder, int64_t from_ms);

/* A moment to find again with `--at mark:TEXT`, such as a tester pressing the bug key. */
IE_API ie_status ie_record_mark(ie_recorder *recorder, int64_t time_ms, const char *text);

/* Hands everything so far to the sink. */
IE_API ie_status ie_recorder_flush(ie_recorder *recorder);

/* Writes the end record, without which a trace counts as cut, and flushes. Call nothing after. */
IE_API ie_status ie_recorder_finish(ie_recorder *recorder);

#ifdef __cplusplus
}
#endif

#endif
