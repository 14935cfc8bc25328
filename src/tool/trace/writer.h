/* Writes a stream of records as a trace, with the library's recorder. */
#ifndef TRACE_WRITER_H
#define TRACE_WRITER_H

#include "tool/trace/reader.h"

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
trace_writer trace_speller_open(const catalog *catalog, ie_detail detail, text *out);

#endif
