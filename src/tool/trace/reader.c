/* The frame of a trace: its header, its lines, its end, and damage to them. */
#include "tool/json/json.h"
#include "tool/trace/private.h"

#include <inttypes.h>
#include <stdlib.h>

void catalog_free(catalog *catalog)
{
    names_free(&catalog->observers);
    names_free(&catalog->pool);
    arena_free(&catalog->arena);
}

bool looks_like_a_trace(const char *start)
{
    start = json_skip_comments(start);
    if (starts_with(start, "{\"type\":"))
        return true;
    /* Another tool may have reordered the keys or added spaces. */
    char first[1024];
    size_t length = strcspn(start, "\r\n");
    if (length >= sizeof first)
        return false;
    memcpy(first, start, length);
    first[length] = '\0';
    return first[0] == '{' && strstr(first, "\"interest-trace\"") && strstr(first, "\"header\"");
}

static void report(trace_reader *trace, damage damage, const char *format, va_list arguments)
{
    text message = {0};
    text_print_list(&message, format, arguments);
    damage.message = arena_text(&trace->messages, text_string(&message), message.size);
    text_free(&message);
    APPEND(trace->ready) = (record){RECORD_DAMAGE, trace->lines->line, .damage = damage};
}

bool lost(trace_reader *trace, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(trace, (damage){.rule = rule, .fatal = true}, format, arguments);
    va_end(arguments);
    return false;
}

bool flawed(trace_reader *trace, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(trace, (damage){.rule = rule}, format, arguments);
    va_end(arguments);
    return false;
}

bool line_was_whole(trace_reader *trace)
{
    if (trace->line.fault[0] && trace->faulty_line != trace->lines->line) {
        trace->faulty_line = trace->lines->line;
        lost(trace, "syntax", "%s", trace->line.fault);
    }
    return !trace->line.fault[0];
}

bool fell_short(trace_reader *trace, size_t line, size_t found, size_t expected, const char *what)
{
    if (!trace->line_waits)
        return false;
    return lost(trace, "missing_record", "line %zu is followed by %zu of its %zu %s records", line,
                found, expected, what);
}

/* The next line that is more than a comment. */
static const char *next_text(trace_reader *trace, size_t *length)
{
    const char *line;
    do
        line = reader_line(trace->lines, length, trace->problem);
    while (line && *line != '{' && json_skip_comments(line) == line + *length);
    return line;
}

bool next_line(trace_reader *trace)
{
    enum { MOST_BAD_LINES_AT_ONCE = 100 };
    if (trace->line_waits) {
        trace->line_waits = false;
        return true;
    }
    size_t length;
    for (const char *line; (line = next_text(trace, &length));) {
        if (json_line_split(&trace->line, line, length))
            return true;
        if (!trace->lines->line_was_cut && trace->ready.count < MOST_BAD_LINES_AT_ONCE)
            lost(trace, "syntax", "this line is not a JSON object");
    }
    return false;
}

bool next_line_is(trace_reader *trace, const char *type)
{
    if (!next_line(trace))
        return false;
    trace->line_waits = !type_is(&trace->line, type);
    return !trace->line_waits;
}

static bool read_header(trace_reader *trace)
{
    json_line *line = &trace->line;
    const char *file = trace->lines->input->name;
    if (!next_line_is(trace, "header") || trace->ready.count > 0)
        return !trace->lines->failed &&
               complain(trace->problem,
                        "%s:1: a trace begins with a whole header record, and this does not", file);
    if (!same_text(field_text(line, optional(line, "format")), "interest-trace"))
        return complain(trace->problem, "%s:%zu: the header's format is not \"interest-trace\"",
                        file, trace->lines->line);
    int64_t version = field_integer(line, required(line, "version"));
    if (!line->fault[0] && version != IE_TRACE_VERSION)
        return complain(trace->problem,
                        "%s:%zu: this trace is version %" PRId64
                        ", and interest %s reads version %d%s",
                        file, trace->lines->line, version, IE_VERSION, IE_TRACE_VERSION,
                        version > IE_TRACE_VERSION ? "; upgrade to read it" : "");
    const char *name = field_text(line, optional(line, "name"));
    trace->catalog->name = name ? name : "Recording";
    trace->catalog->detail = (ie_detail)field_word(line, required(line, "detail"), detail_word);
    return !line->fault[0] ||
           complain(trace->problem, "%s:%zu: %s", file, trace->lines->line, line->fault);
}

trace_reader *trace_open(reader *lines, catalog *catalog, text *problem)
{
    trace_reader *trace = allocate(1, sizeof *trace);
    *trace = (trace_reader){lines, catalog, problem, .line = {.pool = &catalog->pool}};
    catalog->covers = WHOLE_RUN;
    trace->note_room.tags = arena_allocate(&catalog->arena, 1, sizeof(tag_table));
    if (read_header(trace))
        return trace;
    trace_close(trace);
    return NULL;
}

static void check_count(trace_reader *trace, const char *key, uint64_t found)
{
    uint64_t claimed = (uint64_t)field_integer(&trace->line, optional(&trace->line, key));
    if (claimed != found)
        flawed(trace, "count", "the end record counts %" PRIu64 " %s, and the trace has %" PRIu64,
               claimed, key, found);
}

static void read_end(trace_reader *trace)
{
    uint64_t steps = (uint64_t)field_integer(&trace->line, required(&trace->line, "steps"));
    bool every_step = trace->catalog->detail != IE_DETAIL_CHANGES;
    if (every_step || steps < trace->steps || steps > INT64_MAX)
        check_count(trace, "steps", trace->steps);
    else
        trace->catalog->unseen_steps = steps - trace->steps;
    check_count(trace, "changes", trace->changes);
    if (optional(&trace->line, "others"))
        check_count(trace, "others", trace->others);
    line_was_whole(trace);
    EACH (observed, observer, trace->observers) {
        if (every_step && observer->origin != IE_MEMORY_CONTINUED)
            flawed(trace, "missing_record", "no step follows line %zu", observer->origin_line);
    }
    trace->ended = true;
    size_t length;
    if (next_text(trace, &length))
        lost(trace, "order", "the trace goes on after its end record");
}

static void read_stray(trace_reader *trace, const char *type)
{
    lost(trace, "repeated_record", "this %s record is repeated or out of place", type);
    while (next_line_is(trace, type))
        continue;
}

/* The points that follow a `map` record were there already. */
static void count_standing_points(trace_reader *trace, note *note)
{
    bool standing = trace->points_to_come > 0 && note->type == NOTE_CHANGE &&
                    note->change.call.operation == IE_MAP_ADD;
    if (standing)
        note->change.standing = true;
    trace->points_to_come = note->type == NOTE_MAP ? note->options.point_count
                            : standing             ? trace->points_to_come - 1
                                                   : 0;
}

static void read_other(trace_reader *trace)
{
    note *note = &trace->line;
    trace->others++;
    read_note(&trace->line, &trace->note_room, note);
    if (!line_was_whole(trace))
        return;
    if (note_is_of_the_map(note))
        count_standing_points(trace, note);
    json_line_respell(&trace->line);
    note->as_read = trace->line.line;
    APPEND(trace->ready) = (record){RECORD_NOTE, trace->lines->line, .note = note};
}

static void read_record(trace_reader *trace)
{
    json_line *line = &trace->line;
    const char *type = field_text(line, required(line, "type"));
    if (!type) {
        lost(trace, "syntax", "this record has no type");
    } else if (same_text(type, "step") || same_text(type, "failed_step")) {
        read_step(trace, same_text(type, "failed_step"));
    } else if (same_text(type, "profile")) {
        read_profile(trace);
    } else if (same_text(type, "reset") || same_text(type, "memory")) {
        read_origin(trace, same_text(type, "reset") ? IE_MEMORY_RESET : IE_MEMORY_LOADED);
    } else if (same_text(type, "end")) {
        read_end(trace);
    } else if (same_text(type, "header") || same_text(type, "context") ||
               same_text(type, "candidate") || same_text(type, "input")) {
        read_stray(trace, type);
    } else {
        read_other(trace);
    }
}

record *trace_next(trace_reader *trace)
{
    if (trace->delivered == trace->ready.count) {
        trace->delivered = trace->ready.count = 0;
        arena_free(&trace->messages);
    }
    while (trace->ready.count == 0 && !trace->ended) {
        if (next_line(trace)) {
            read_record(trace);
            continue;
        }
        trace->ended = true;
        flawed(trace, "cut", "the trace is cut short: it has no end record");
    }
    if (trace->lines->failed || trace->ready.count == 0)
        return NULL;
    return &trace->ready.items[trace->delivered++];
}

void trace_skim(trace_reader *trace)
{
    trace->skims = true;
}

void trace_close(trace_reader *trace)
{
    if (!trace)
        return;
    EACH (observed, observer, trace->observers)
        candidate_list_free(&observer->candidates);
    candidate_list_free(&trace->candidates);
    json_line_free(&trace->line);
    names_free(&trace->profile_names);
    text_free(&trace->earlier_line);
    arena_free(&trace->messages);
    free(trace->observers.items);
    free(trace->profiles.items);
    free(trace->values.items);
    free(trace->ready.items);
    free(trace->note_room.names.items);
    free(trace);
}
