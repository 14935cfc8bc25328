#include "tool/trace/trace.h"

typedef struct note_type {
    const char *type;
    ie_detail least_detail;
    bool is_state;
} note_type;

static note_type type_of(fields *note)
{
    static const note_type types[] = {
        {"world", IE_DETAIL_INPUTS, true},
        {"occluder", IE_DETAIL_INPUTS, true},
        {"sight", IE_DETAIL_INPUTS, true},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (type_is(note, types[i].type))
            return types[i];
    }
    static const note_type the_maps[] = {
        [NOTE_NOT_THE_MAPS] = {NULL, IE_DETAIL_CHANGES, false},
        [NOTE_MAP] = {NULL, IE_DETAIL_STEPS, true},
        [NOTE_CHANGE] = {NULL, IE_DETAIL_STEPS, true},
        [NOTE_PREDICT] = {NULL, IE_DETAIL_STEPS, false},
        [NOTE_BEST] = {NULL, IE_DETAIL_CHANGES, false},
        [NOTE_FACTORS] = {NULL, IE_DETAIL_INPUTS, false},
        [NOTE_ROAM] = {NULL, IE_DETAIL_CHANGES, true},
        [NOTE_WALK] = {NULL, IE_DETAIL_STEPS, true},
    };
    return the_maps[map_note_type_of(note)];
}

bool note_belongs_at(fields *note, ie_detail detail)
{
    return detail >= type_of(note).least_detail;
}

bool note_is_state(fields *note)
{
    return type_of(note).is_state;
}

bool note_time(fields *note, int64_t *time_ms)
{
    const field *time = optional(note, "t_ms");
    *time_ms = field_integer(note, time);
    return time;
}

const char *note_subject(fields *note)
{
    map_note_type type = map_note_type_of(note);
    bool is_a_pick = type == NOTE_BEST || type == NOTE_FACTORS;
    return field_text(note, optional(note, is_a_pick ? "agent" : "observer"));
}

void note_check(fields *note)
{
    map_note_reader reader = {0};
    field_integer(note, optional(note, "t_ms"));
    read_map_note(&reader, note);
    map_note_reader_free(&reader);
}
