/* Reads a trace as a stream of records. Memory grows with its names, not with its length. */
#ifndef TRACE_READER_H
#define TRACE_READER_H

#include "tool/base/input.h"
#include "tool/trace/record.h"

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

#endif
