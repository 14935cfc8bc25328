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

typedef struct ie_difference {
    ie_written now;
    size_t place;
} ie_difference;

/* The candidates that the trace has given for a slot or a crowd, in id order. */
typedef struct ie_written_list {
    ie_written *items;
    size_t count;
    bool starts_afresh;
} ie_written_list;

/* A little more than a trace keeps of a name, so that a copy is cut in the same place. */
typedef char ie_kept_name[IE_MAX_NAME + 4];

/* What the trace says so far about one observer. */
typedef struct ie_slot {
    bool is_taken;
    bool is_stale; /* the trace may have said other things of this name, elsewhere or before */
    bool has_stepped;
    bool has_inputs; /* for details `inputs` and `frames` */
    bool is_member;  /* a `member` record has tied its name to this slot */
    bool is_at_self; /* its position is that of the candidate `self` */
    bool is_present; /* a `first_step` record says so */
    uint8_t reason;
    uint64_t name_hash;
    uint64_t target;
    int64_t chosen_ms, last_step_ms;
    int64_t first_ms, latest_ms; /* of its steps since it came, failed or not */
    uint64_t profile_hash, context_hash, answers_hash;
    uint64_t self;
    size_t self_place; /* where that was last found in the crowd's written list */
    ie_observer observer;
    ie_written_list written;
    ie_kept_name name, target_name;
} ie_slot;

/* The list of the latest frame, which is the caller's. */
typedef struct ie_frame {
    const ie_candidate *candidates;
    const char *const *names;
    size_t count;
    int64_t now_ms;
    bool is_open;
} ie_frame;

struct ie_recorder {
    ie_recorder_options options;
    uint64_t steps, changes, others;
    bool names_have_moved; /* from then on, a newcomer to a slot may not be new to the trace */
    ie_slot *slots;
    ie_difference *differences; /* from the list before, in the one being written */
    uint32_t *order;            /* of the step's candidates */
    ie_frame frame;
    ie_written_list crowd;
    uint32_t *crowd_order;
    /* The slots of members in a row that stepped with nothing new, and have yet to be written. */
    size_t first_unchanged, unchanged_count;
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

/* ---- For the command, which writes a stream of records ---- */

/* Moves a recorder to bytes that suit `larger`, which differs only in its limits. */
ie_recorder *ie_recorder_move(const ie_recorder *recorder, void *bytes, size_t size,
                              const ie_recorder_options *larger);

/* Just after ie_recorder_init(): for records that are to stand apart from any trace. */
void ie_drop_header(ie_recorder *recorder);

/*
 * Just after ie_recorder_init() without says_coverage: turns that on, and begins the `covers`
 * record, to which the caller adds its window.
 */
ie_writer *ie_begin_coverage(ie_recorder *recorder);

/*
 * ie_record_step() for a caller that knows the names and the origin, and keeps one name to a slot.
 * Below `inputs` it needs no candidates. A member's step needs the time and observer in `inputs`.
 */
void ie_write_step(ie_recorder *recorder, const ie_step_record *step, const ie_step_names *named,
                   ie_origin origin);

/* Begins a record that is not a step, a candidate or a profile, and counts it for `end`. */
ie_writer *ie_begin_note(ie_recorder *recorder, const char *type);

/* Whole lines of such records, which may come in pieces. */
void ie_write_notes(ie_recorder *recorder, const char *bytes, size_t size);

/* For `end`: steps that a trace of changes only counted. */
void ie_count_unwritten_steps(ie_recorder *recorder, uint64_t count);

/* ---- For the parts of the recorder ---- */

static inline bool ie_writes_changed_inputs(const ie_recorder_options *options)
{
    return options->detail == IE_DETAIL_INPUTS || options->detail == IE_DETAIL_FRAMES;
}

static inline bool ie_same_place(ie_vector a, ie_vector b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Begins any record. */
ie_writer *ie_begin_line(ie_recorder *recorder, const char *type);
ie_writer *ie_begin_observer_line(ie_recorder *recorder, const char *type,
                                  const ie_step_record *step);

/* The observer's slot, emptied first if another name had it. */
ie_slot *ie_take_slot(ie_recorder *recorder, size_t observer, const char *name);
void ie_keep_name(ie_kept_name kept, const char *name);
/* Writes what a trace of changes must say of one that has stepped for the last time. */
void ie_free_slot(ie_recorder *recorder, ie_slot *slot);
void ie_free_all_slots(ie_recorder *recorder);
void ie_note_presence(ie_recorder *recorder, const ie_step_record *step);

/* Checks a list, and makes it the latest frame. */
ie_status ie_open_frame(const ie_recorder_options *options, ie_frame *frame, ie_frame given);

/* How many of a crowd's candidates need room. */
static inline size_t ie_crowd_recorded(const ie_recorder_options *options)
{
    return options->detail == IE_DETAIL_FRAMES ? options->max_crowd : 0;
}

/* Checks a step, and for a member fills in its `inputs` and `names` from the frame. */
ie_status ie_complete_step(const ie_recorder_options *options, const ie_frame *frame,
                           ie_step_record *step, ie_inputs *room);

void ie_write_origin(ie_recorder *recorder, const ie_step_record *step, const char *target,
                     ie_origin origin);
void ie_put_outcome(ie_writer *writer, const ie_step_record *step, const ie_step_names *named);
void ie_write_member(ie_recorder *recorder, const ie_step_record *step, const ie_step_names *named,
                     ie_origin origin);
void ie_write_unchanged_members(ie_recorder *recorder);
void ie_order_candidates(const ie_recorder *recorder, const ie_step_record *step, uint32_t *order);
void ie_write_candidates(ie_recorder *recorder, const ie_step_record *step);
void ie_put_changed_inputs(ie_writer *writer, const ie_candidate *now, const ie_candidate *before,
                           bool full);

/* Which of an observer's inputs differ from those last written, as bits. */
enum {
    IE_NEW_PROFILE = 1,
    IE_NEW_CONTEXT = 2,
    IE_NEW_POSITION = 4,
    IE_NEW_FORWARD = 8,
    IE_NEW_SEED = 16
};
/* Finds those, and takes them as written. */
unsigned ie_update_viewpoint(ie_slot *slot, const ie_step_record *step);
void ie_put_viewpoint(ie_writer *writer, const ie_step_record *step, unsigned news);
/* Finishes the step's or the frame's own line first. */
void ie_write_changed_list(ie_recorder *recorder, const ie_step_record *step, const uint32_t *order,
                           ie_written_list *list);

/* A candidate without what the kernel did not read, and with one spelling for 0 and for NaN. */
ie_candidate ie_candidate_as_written(const ie_candidate *candidate);

void ie_put_fields(ie_writer *writer, const ie_field *fields, size_t count, const void *owner);

size_t ie_usable_contexts(const ie_profile *profile);
const char *ie_profile_name(const ie_named_profile *profile);
/* NULL if there is no such context. */
const char *ie_context_name(const ie_named_profile *profile, size_t index,
                            char room[IE_NUMBER_ROOM]);

#endif
