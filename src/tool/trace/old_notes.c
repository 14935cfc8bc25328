/* TEMPORARY: notes as lines. */
#include "tool/trace/private.h"

#include <stdlib.h>

bool fields_split(fields *line, const char *text, size_t length)
{
    if (!json_line_split(line, text, length))
        return false;
    if (!line->pool || type_is(line, "step") || type_is(line, "candidate"))
        return true;
    if (!line->room) {
        line->room = allocate(1, sizeof *line->room);
        line->room->tags = arena_allocate(&line->pool->arena, 1, sizeof(tag_table));
    }
    read_note(line, line->room, line);
    line->as_read = text;
    line->fault[0] = '\0';
    return true;
}

void fields_free(fields *line)
{
    if (line->room)
        arena_free(&line->room->lists);
    free(line->room);
    json_line_free(line);
}

void note_add_line(note *note, names *pool, text *scratch)
{
    static const catalog none;
    trace_writer writer = trace_record_text_open(&none, IE_DETAIL_FULL, scratch);
    scratch->size = 0;
    write_note(writer.recorder, note);
    trace_writer_close(&writer, false);
    scratch->size--;
    note->pool = pool;
    json_line_split(note, text_string(scratch), scratch->size);
    if (note->type == NOTE_CHANGE)
        note->change.names_a_point = ie_keys_of_change(note->change.call.operation).point;
}

map_note_type map_note_type_of(fields *line)
{
    return note_is_of_the_map(line) ? line->type : NOTE_UNKNOWN;
}

const map_note *read_map_note(map_note_reader *reader, fields *line)
{
    if (!note_is_of_the_map(line))
        return NULL;
    reader->note = *line;
    if (line->tag_names)
        reader->tags = *line->tag_names;
    return &reader->note;
}

void map_note_reader_free(map_note_reader *reader)
{
    (void)reader;
}

bool note_time(fields *note, int64_t *time_ms)
{
    return record_time(&(record){RECORD_NOTE, .note = note}, time_ms);
}

const char *note_subject(fields *note)
{
    return record_subject(&(record){RECORD_NOTE, .note = note});
}

const char *read_mark(fields *note, int64_t *time_ms)
{
    *time_ms = note->time_ms;
    return note->type == NOTE_MARK ? note->text : NULL;
}
