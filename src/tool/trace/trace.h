/* The records that every command reads, and how a trace is read into them and written from them. */
#ifndef TRACE_H
#define TRACE_H

#include "lib/borrowed.h"
#include "tool/base/base.h"

#include <interest/base.h>
#include <interest/map_recorder.h>
#include <interest/recorder.h>
#include <string.h>

/* ---- Json line ---- */

/* One line of a trace, split into its keys and values. */

/* Spans of the line, not terminated. The value is JSON as written. */
typedef struct field {
    const char *key, *value;
    size_t key_length, length;
} field;

/* Start from {.pool = ...}. */
typedef struct fields {
    field *items;
    size_t count, capacity;
    const char *line; /* terminated, with no line break */
    size_t length;
    names *pool; /* keeps the strings that are read */
    size_t cursor;
    text scratch, respelled;
    /* The first value of this line that was missing or of the wrong kind; empty if none was. */
    char fault[256];
} fields;

/* False unless the line is one JSON object. The line must stay where it is. */
bool fields_split(fields *line, const char *text, size_t length);
/* Drops a split line's spaces, and spells its whole and non-finite numbers as the recorder does. */
void fields_respell(fields *line);
void fields_free(fields *line);

static inline bool key_is(const field *field, const char *key)
{
    return field->key_length == strlen(key) && memcmp(field->key, key, field->key_length) == 0;
}

/* NULL if there is no such key. Quickest when keys are asked for in order. */
const field *optional(fields *line, const char *key);
/* The same, but a missing key is a fault. */
const field *required(fields *line, const char *key);
bool type_is(fields *line, const char *type);

/* A NULL field, or one of the wrong kind, gives zero; the latter is a fault. */
double field_number(fields *line, const field *field); /* need not be finite */
int64_t field_integer(fields *line, const field *field);
uint8_t field_byte(fields *line, const field *field);
uint64_t field_id(fields *line, const field *field);
bool field_bool(fields *line, const field *field);
ie_vector field_vector(fields *line, const field *field);
ie_direction field_direction(fields *line, const field *field);
const char *field_text(fields *line, const field *field); /* kept in the pool; NULL for null */
/* The place of the value among name(0), name(1) and so on, until that gives NULL. */
int field_word(fields *line, const field *field, const char *(*name)(int));

/* Steps through a list or an object. Start with `item` zeroed. */
bool field_next(fields *line, const field *list, field *item);
const char *field_key_text(fields *line, const field *item);

void field_fault(fields *line, const field *field, const char *expected);

/* ---- Profile ---- */

/* Profiles, contexts and tags, with the names that people know them by. */

/* A tag's bit is its place here. The names must outlive the table. */
typedef struct tag_table {
    const char *names[IE_MAX_TAGS];
    unsigned count;
} tag_table;

/* Adds the tag if it is new. False if it would be the 65th. */
bool tag_bit(tag_table *tags, const char *name, unsigned *bit);

typedef struct profile {
    const char *name;
    ie_prepared prepared; /* the fields and contexts are in prepared.profile */
    const char *const *context_names;
} profile;

size_t profile_find_context(const profile *profile, const char *name);
/* The only context, or the one called "default", or NOT_FOUND. */
size_t profile_default_context(const profile *profile);
/* Whether they have the same fields and contexts, whatever they are called. */
bool profiles_agree(const profile *a, const profile *b);

/* A profile being put together. */
typedef struct draft {
    ie_profile fields;
    ARRAY(ie_context) contexts;
    ARRAY(const char *) context_names;
} draft;

draft draft_from(const profile *profile);
/* The context of that name, added with the defaults if there is none. */
ie_context *draft_context(draft *draft, const char *name);
/* Prepares it, valid or not, and frees the draft. The names must live as long as the arena. */
profile *draft_finish(draft *draft, const char *name, arena *arena);
void draft_free(draft *draft);

/* Why a profile is not valid, with the values at fault. */
void explain_invalid_profile(const profile *profile, text *out);

/* ---- Record ---- */

/* The stream of records that every command reads, whether it comes from a replay or a file. */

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
    ie_step_names named;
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
    return step->status == IE_OK ? step->named.target : step->named.previous;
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

/* ---- Kept step ---- */

/* A copy of a step that outlasts its record, though not its run. Start from {0}. */

typedef struct kept_step {
    step step; /* its observer_name is NULL until one is kept */
    ARRAY(ie_candidate) candidates;
    ARRAY(ie_values) values;
    ARRAY(const char *) names, hidden;
} kept_step;

void keep_step(kept_step *kept, const step *step);
/* The same, with only the candidates that have one of these names. A name may be NULL. */
void keep_step_of(kept_step *kept, const step *step, const char *const *names, size_t count);
void kept_step_free(kept_step *kept);

/* ---- Map note ---- */

/* The map's lines in a trace, as structs. interest-map(5) has their keys. */

typedef enum map_note_type {
    NOTE_NOT_THE_MAPS,
    NOTE_MAP,
    NOTE_BEST,
    NOTE_FACTORS,
    NOTE_ROAM,
    NOTE_WALK,
    NOTE_PREDICT,
    NOTE_CHANGE
} map_note_type;

typedef struct change_note {
    ie_map_change call; /* `point` is an add's id; the names stand in for the other numbers */
    const char *kind, *claimant;
    bool names_a_point;
    /* What a map that was recorded part way through already held. */
    bool standing;
    double written;
    int64_t since_ms;
} change_note;

typedef struct best_note {
    double score, strongest, range;
    uint64_t tags, stray_seed;
    bool ignore_strength, stray;
    const char *leave_out;
    const char *const *exclude;
    size_t exclude_count, consideration_count;
    ie_consideration considerations[IE_MAX_CONSIDERATIONS];
} best_note;

/* A roam's beginning has the place of the event that is never recorded. */
enum { ROAM_BEGAN = IE_ROAM_NO_CHANGE };

typedef struct roam_note {
    int event;         /* ROAM_BEGAN, or an ie_roam_event */
    const char *state; /* that begins, or that follows an end */
    bool claim, limited;
    int64_t duration_ms, linger_ms;
} roam_note;

typedef struct named_clue {
    const char *kind;
    ie_clue clue;
} named_clue;

typedef struct options_note {
    double decay;
    int64_t visited_ms, point_count;
    int64_t since_ms; /* the last write before the record */
    ie_clue noise;
    named_clue clues[IE_MAX_CLUES];
    size_t clue_count;
} options_note;

/* Names last as long as the line's pool; `exclude` only until the reader's next note. */
typedef struct map_note {
    map_note_type type;
    int64_t time_ms;
    const char *agent, *point; /* either may be NULL */
    ie_vector position;
    union {
        options_note options;
        change_note change;
        best_note best;
        struct {
            ie_factors factors; /* of its point, only the strength */
            int64_t rank;
        };
        roam_note roam;
        ie_vector velocity;
        ie_prediction prediction;
    };
} map_note;

/* Start from {0}. The map's tags are its own, apart from the candidates'. */
typedef struct map_note_reader {
    map_note note;
    tag_table tags;
    ARRAY(const char *) exclude;
} map_note_reader;

map_note_type map_note_type_of(fields *line);
/* NULL for a line that is not the map's. A bad value is left in line->fault. */
const map_note *read_map_note(map_note_reader *reader, fields *line);
void map_note_reader_free(map_note_reader *reader);

static inline bool roam_has_ended(int event)
{
    return event >= IE_ROAM_NO_POINT;
}

/* The map's enums as vocabularies. */
const char *operation_word(int value);
const char *roam_word(int value);
const char *input_word(int value);
const char *curve_word(int value);
const char *veto_word(int value);

/* ---- Notes ---- */

/* The records that are neither steps nor profiles, and which details and windows keep them. */

bool note_belongs_at(fields *note, ie_detail detail);

/* Whether later records make no sense without it, so that --from must keep it. */
bool note_is_state(fields *note);

/* False for a note that holds for the whole run. */
bool note_time(fields *note, int64_t *time_ms);

/* Who --observer must name for it to be kept; NULL if everyone needs it. */
const char *note_subject(fields *note);

/* Leaves the first key that is missing or of the wrong kind in note->fault. */
void note_check(fields *note);

/* ---- Reader ---- */

/* Reads a trace as a stream of records. Memory grows with its names, not with its length. */

/* What a stream of records shares, and what it adds to as it goes. */
typedef struct catalog {
    const char *name;
    ie_detail detail;
    tag_table tags;
    names observers;
    names pool;
    arena arena;
    /* Those that a trace of detail `changes` only counts; known at its end. */
    uint64_t unseen_steps;
} catalog;

void catalog_free(catalog *catalog);

typedef struct trace_reader trace_reader;

/* Whether text begins like a trace and not like a scenario. */
bool looks_like_a_trace(const char *start);

/* Reads the header. NULL if the trace cannot be read at all. */
trace_reader *trace_open(reader *lines, catalog *catalog, text *problem);
/* NULL at the end, or once lines->failed. Reading goes on after damage. */
record *trace_next(trace_reader *trace);
void trace_close(trace_reader *trace);

/* The tags that a field lists. */
uint64_t field_tags(fields *line, const field *field, tag_table *tags);

/* ---- Record facts ---- */

/* Small things that several readers of records ask. */

/* The counts go by ie_decision_kind. */
static inline uint64_t changes_among(const uint64_t decisions[IE_CLEAR + 1])
{
    return decisions[IE_ACQUIRE] + decisions[IE_SWITCH] + decisions[IE_CLEAR];
}

/* A mark's text, with its time. NULL for any other note. */
static inline const char *read_mark(fields *note, int64_t *time_ms)
{
    bool is_a_mark = type_is(note, "mark") && note_time(note, time_ms);
    return is_a_mark ? field_text(note, optional(note, "text")) : NULL;
}

/* ---- Writer ---- */

/* Writes a stream of records as a trace, with the library's recorder. */

typedef struct trace_writer {
    ie_recorder *recorder;
    void *bytes;
} trace_writer;

/* Begins with the header. Bytes reach `out` a few kilobytes at a time, or on a flush. */
trace_writer trace_writer_open(const catalog *catalog, ie_detail detail, text *out);
/* The record must have what the detail needs. Damage is left out. */
void trace_write(trace_writer *writer, const record *record);
void trace_writer_flush(trace_writer *writer);
/* Writes the end record if `whole`. */
void trace_writer_close(trace_writer *writer, bool whole);

/* A writer that leaves out the header, for spelling single records. */
trace_writer trace_record_text_open(const catalog *catalog, ie_detail detail, text *out);

/* ---- Record to text ---- */

/* Writes one record at a time as its lines. Detail `inputs` will not do, since it needs a past. */

typedef struct record_text {
    trace_writer writer;
    text lines;
} record_text;

void record_text_open(record_text *record_text, const catalog *catalog, ie_detail detail);
/* The text lasts until the next call. */
const char *spell_record(record_text *record_text, const record *record);
void record_text_close(record_text *record_text);

#endif
