#include "tool/trace/trace.h"

void record_text_open(record_text *record_text, const catalog *catalog, ie_detail detail)
{
    record_text->lines = (text){0};
    record_text->writer = trace_record_text_open(catalog, detail, &record_text->lines);
}

const char *spell_record(record_text *record_text, const record *record)
{
    record_text->lines.size = 0;
    trace_write(&record_text->writer, record);
    trace_writer_flush(&record_text->writer);
    return text_string(&record_text->lines);
}

void record_text_close(record_text *record_text)
{
    trace_writer_close(&record_text->writer, false);
    text_free(&record_text->lines);
}
