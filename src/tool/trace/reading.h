/* The inside of the trace reader. */
#ifndef TRACE_READING_H
#define TRACE_READING_H

#include "tool/trace/trace.h"

typedef struct candidate_list {
    ie_candidate *items;
    const char **names, **hidden;
    size_t *lines;
    size_t count, capacity;
} candidate_list;

/* What the trace has said so far about one observer. */
typedef struct observed {
    ie_memory memory;
    const char *target;
    ie_origin origin; /* of its next step */
    int64_t origin_ms;
    size_t origin_line;
    /* Detail `inputs` builds on these. */
    const char *profile, *context;
    ie_observer observer;
    candidate_list candidates;
} observed;

struct trace_reader {
    reader *lines;
    catalog *catalog;
    text *problem;
    fields line;
    bool line_waits, ended;
    size_t faulty_line; /* the last whose fault was reported */
    uint64_t steps, changes, others;
    ARRAY(observed) observers;
    names profile_names;
    ARRAY(const profile *) profiles;
    step step;
    candidate_list candidates;
    ARRAY(ie_values) values;
    text earlier_line;
    /* Damage, and then the record that was being read. */
    ARRAY(record) ready;
    size_t delivered;
    arena messages;
};

/* Moves to the next line that is a JSON object. False at the end. */
bool next_line(trace_reader *trace);
/* Moves to the next line if it is of that type, else leaves it waiting. */
bool next_line_is(trace_reader *trace, const char *type);

/* Each reports on the current line, and returns false. */
PRINTF_LIKE(3) bool lost(trace_reader *trace, const char *rule, const char *format, ...);
PRINTF_LIKE(3) bool flawed(trace_reader *trace, const char *rule, const char *format, ...);
/* True unless a value of the current line was missing or wrong, which is reported. */
bool line_was_whole(trace_reader *trace);
/* A record lacks some that should follow it. At the end of the file, that is just the cut. */
bool fell_short(trace_reader *trace, size_t line, size_t found, size_t expected, const char *what);

void read_profile(trace_reader *trace);
void read_origin(trace_reader *trace, ie_origin origin);
void read_step(trace_reader *trace, bool failed);
bool read_candidates(trace_reader *trace, size_t line);
bool read_changed_inputs(trace_reader *trace, size_t line);
void candidate_list_free(candidate_list *list);

#endif
