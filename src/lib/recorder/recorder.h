/* The inside of a recorder, and the ways in that the command uses. */
#ifndef IE_RECORDER_RECORDER_H
#define IE_RECORDER_RECORDER_H

#include "lib/common/fields.h"
#include "lib/recorder/line.h"

enum { IE_TRACE_VERSION = 1, IE_MAX_MARK = 4096 };

/* What detail `inputs` last wrote for a candidate. */
typedef struct ie_written {
    ie_candidate candidate;
    uint64_t name_hash, hidden_hash;
} ie_written;

/* What the trace says so far about one observer. */
typedef struct ie_slot {
    bool is_taken;
    bool
        is_stale; /* the trace may have said other things of this name, in another slot or before */
    uint64_t name_hash;
    uint64_t target;
    int64_t chosen_ms, last_step_ms;
    bool has_stepped;
    char target_name[IE_MAX_NAME + 4]; /* a little more, so that it is cut in the same place */
    /* For detail `inputs`. */
    bool has_inputs, starts_afresh;
    uint64_t profile_hash, context_hash;
    ie_observer observer;
    size_t written_count;
} ie_slot;

struct ie_recorder {
    ie_recorder_options options;
    uint64_t steps, changes, others;
    bool names_have_moved; /* from then on, a newcomer to a slot may not be new to the trace */
    ie_slot *slots;
    ie_written *written; /* max_candidates for each slot, in id order */
    uint32_t *order;     /* of the step's candidates */
    ie_writer writer;
};

/* Where the memory that a step begins with comes from. */
typedef enum ie_origin { IE_MEMORY_CONTINUED, IE_MEMORY_RESET, IE_MEMORY_LOADED } ie_origin;

/* The names of those that a step speaks of; NULL for nobody. */
typedef struct ie_step_names {
    const char *target, *previous, *leader, *challenger;
} ie_step_names;

static inline bool ie_is_change(const ie_decision *decision)
{
    return decision->kind != IE_NONE && decision->kind != IE_KEEP;
}

static inline ie_status ie_recorder_status(const ie_recorder *recorder)
{
    return recorder->writer.failed ? IE_SINK_FAILED : IE_OK;
}

static inline const char *ie_entry_of(const char *const *list, size_t index)
{
    return list ? list[index] : NULL;
}

/* Moves a recorder to bytes that suit `larger`, which differs only in its limits. */
ie_recorder *ie_recorder_move(const ie_recorder *recorder, void *bytes, size_t size,
                              const ie_recorder_options *larger);

/* ie_record_step() for a caller that knows the cast; below `inputs` it needs no candidates. */
void ie_write_step(ie_recorder *recorder, const ie_step_record *step, const ie_step_names *named,
                   ie_origin origin);

/* Begins a record that is not a step, a candidate or a profile, and counts it for `end`. */
ie_writer *ie_begin_note(ie_recorder *recorder, const char *type);

/* The observer's slot, emptied first if another name had it. */
ie_slot *ie_take_slot(ie_recorder *recorder, size_t observer, const char *name);

/* For the parts of the recorder. */
void ie_begin_observer_line(ie_writer *writer, const char *type, const ie_step_record *step);
void ie_write_origin(ie_recorder *recorder, const ie_step_record *step, const char *target,
                     ie_origin origin);
void ie_order_candidates(ie_recorder *recorder, const ie_step_record *step);
void ie_write_candidates(ie_recorder *recorder, const ie_step_record *step);
void ie_put_changed_inputs(ie_writer *writer, const ie_candidate *now, const ie_candidate *before,
                           bool full);
void ie_write_changed_inputs(ie_recorder *recorder, const ie_step_record *step);

/* A candidate without what the kernel did not read, and with one spelling for 0 and for NaN. */
ie_candidate ie_candidate_as_written(const ie_candidate *candidate);

void ie_put_fields(ie_writer *writer, const ie_field *fields, size_t count, const void *owner);

size_t ie_usable_contexts(const ie_profile *profile);
const char *ie_profile_name(const ie_named_profile *profile);
/* NULL if there is no such context. */
const char *ie_context_name(const ie_named_profile *profile, size_t index,
                            char room[IE_NUMBER_ROOM]);

#endif
