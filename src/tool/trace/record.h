/* The stream of records that every command reads, whether it comes from a replay or a file. */
#ifndef TRACE_RECORD_H
#define TRACE_RECORD_H

#include "lib/recorder/recorder.h"
#include "tool/trace/json_line.h"
#include "tool/trace/profile.h"

/*
 * One step of one observer. Names and profiles last as long as the run; the lists only until the
 * next record. What a trace's detail leaves out is zero.
 */
typedef struct step {
    size_t observer; /* numbered from 0: in the scenario's order, or as a trace first names them */
    const char *observer_name;
    const profile *profile; /* NULL at detail `changes` */
    const char *context;
    /* `candidates` is NULL below detail `inputs`, though `count` is still right at `steps`. */
    ie_inputs inputs;
    const char *const *names, *const *hidden; /* one a candidate; a `hidden` entry may be NULL */
    const size_t *lines;                      /* each candidate's line, if read from a trace */
    ie_origin origin;
    /* The memory that it began with. Without the kernel's help: the target, scores and times. */
    ie_memory before;
    ie_status status; /* a step that failed has nothing below but cast.previous */
    /* Below detail `inputs`, a trace's ids only say who is who within the step. Go by name. */
    ie_decision decision;
    ie_cast cast;
    ie_trace trace;   /* has `values`, one a candidate, at detail `full` */
    const char *held; /* from a trace: the name of the target in `before` */
} step;

/* Something wrong with a trace as a file, whatever the rules say. */
typedef struct damage {
    const char *rule; /* syntax, missing_record, repeated_record, order, count or cut */
    const char *message;
    bool fatal; /* something was lost, other than by a cut */
} damage;

typedef enum record_type { RECORD_PROFILE, RECORD_STEP, RECORD_NOTE, RECORD_DAMAGE } record_type;

typedef struct record {
    record_type type;
    size_t line; /* 0 in a replay of a scenario */
    union {
        const profile *profile;
        step *step;
        fields *note; /* any other line: a mark, the stage, the map, or a type yet to come */
        damage damage;
    };
} record;

static inline bool step_is_change(const step *step)
{
    return step->status == IE_OK && ie_is_change(&step->decision);
}

/* A step that failed leaves the target as it was. */
static inline const char *target_after(const step *step)
{
    return step->status == IE_OK ? step->cast.target : step->cast.previous;
}

/* Of a step that changed nothing, so that a trace of changes has no line for it. */
enum { REASON_UNWRITTEN = UINT8_MAX };

static inline bool step_is_unwritten(const step *step)
{
    return step->decision.reason == REASON_UNWRITTEN;
}

/* One that keeps whatever the memory holds, which is called `target`. */
step unwritten_step(size_t observer, const char *name, int64_t now_ms, const char *target,
                    ie_memory memory);

/* For a name whose id a trace does not give, the reader counts down from the top. */
static inline bool is_stand_in(uint64_t id)
{
    return id > UINT64_MAX - UINT32_MAX;
}

/* Whether two steps speak of the same candidate, at any detail. */
static inline bool same_one(const char *name, uint64_t id, const char *other, uint64_t other_id)
{
    return id == other_id || ((is_stand_in(id) || is_stand_in(other_id)) && same_text(name, other));
}

/* As much of the memory that a step left as its own record tells. */
ie_memory memory_after(const step *step);

/* The place of the first candidate with that id or name, or NOT_FOUND. */
size_t step_find_id(const step *step, uint64_t id);
size_t step_find_name(const step *step, const char *name);

/* The library's enums as vocabularies. */
const char *detail_word(int value);
const char *status_word(int value);
const char *kind_word(int value);
const char *decision_word(int value);
const char *reason_word(int value);
const char *eligibility_word(int value);

#endif
