#include "trace/notes.h"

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
    return (note_type){.least_detail = IE_DETAIL_CHANGES};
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
