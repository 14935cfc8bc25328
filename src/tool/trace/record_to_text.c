#include "tool/trace/record_to_text.h"

void speller_open(speller *speller, const catalog *catalog, ie_detail detail)
{
    speller->lines = (text){0};
    speller->writer = trace_speller_open(catalog, detail, &speller->lines);
}

const char *spell_record(speller *speller, const record *record)
{
    speller->lines.size = 0;
    trace_write(&speller->writer, record);
    trace_writer_flush(&speller->writer);
    return text_string(&speller->lines);
}

void speller_close(speller *speller)
{
    trace_writer_close(&speller->writer, false);
    text_free(&speller->lines);
}
