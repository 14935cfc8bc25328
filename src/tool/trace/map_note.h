/* The map's lines in a trace, as structs. interest-map(5) has their keys. */
#ifndef TRACE_MAP_NOTE_H
#define TRACE_MAP_NOTE_H

#include "tool/trace/json_line.h"
#include "tool/trace/profile.h"

#include <interest/map_recorder.h>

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

#endif
