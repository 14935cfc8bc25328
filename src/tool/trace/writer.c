#include "tool/trace/private.h"

#include <stdlib.h>

trace_writer trace_writer_open(const catalog *catalog, ie_detail detail, text *out)
{
    ie_recorder_options options = {.name = catalog->name,
                                   .sink = text_sink,
                                   .user = out,
                                   .tag_names = catalog->tags.names,
                                   .tag_count = IE_MAX_TAGS,
                                   .detail = (uint8_t)detail};
    size_t size = ie_recorder_size(&options);
    void *bytes = allocate(size, 1);
    return (trace_writer){ie_recorder_init(bytes, size, &options), bytes, catalog, 0};
}

trace_writer trace_record_text_open(const catalog *catalog, ie_detail detail, text *out)
{
    trace_writer writer = trace_writer_open(catalog, detail, out);
    ie_drop_header(writer.recorder);
    return writer;
}

/* A stream does not say beforehand how many observers and candidates it has. */
static void make_room(trace_writer *writer, const step *step)
{
    ie_recorder_options options = writer->recorder->options;
    bool more_observers = step->observer >= options.max_observers;
    bool more_candidates =
        options.detail >= IE_DETAIL_INPUTS && step->inputs.count > options.max_candidates;
    if (!more_observers && !more_candidates)
        return;
    if (more_observers)
        options.max_observers = step->observer + step->observer / 2 + 1;
    if (more_candidates)
        options.max_candidates = step->inputs.count + step->inputs.count / 4;
    size_t size = ie_recorder_size(&options);
    void *bytes = allocate(size ? size : SIZE_MAX, 1);
    writer->recorder = ie_recorder_move(writer->recorder, bytes, size, &options);
    free(writer->bytes);
    writer->bytes = bytes;
}

static ie_named_profile with_names(const profile *profile)
{
    if (!profile)
        return (ie_named_profile){0};
    return (ie_named_profile){.name = profile->name,
                              .profile = &profile->prepared.profile,
                              .context_names = profile->context_names};
}

static void write_step(trace_writer *writer, const step *step)
{
    ie_named_profile profile = with_names(step->profile);
    ie_step_record record = {.observer = step->observer,
                             .observer_name = step->observer_name,
                             .profile = &profile,
                             .inputs = &step->inputs,
                             .names = step->names,
                             .hidden = step->hidden,
                             .before = &step->before,
                             .decision = &step->decision,
                             .trace = &step->trace,
                             .status = step->status};
    make_room(writer, step);
    ie_write_step(writer->recorder, &record, &step->named, step->origin);
}

void trace_write(trace_writer *writer, const record *record)
{
    ie_recorder *recorder = writer->recorder;
    if (record->type == RECORD_STEP) {
        write_step(writer, record->step);
    } else if (record->type == RECORD_PROFILE) {
        ie_named_profile profile = with_names(record->profile);
        ie_record_profile(recorder, &profile);
    } else if (record->type == RECORD_NOTE && !record->note->implied &&
               note_belongs_at(record->note, (ie_detail)recorder->options.detail)) {
        write_note(recorder, record->note);
    }
}

void trace_writer_flush(trace_writer *writer)
{
    ie_recorder_flush(writer->recorder);
}

void trace_writer_close(trace_writer *writer, bool whole)
{
    if (writer->recorder)
        (whole ? ie_recorder_finish : ie_recorder_flush)(writer->recorder);
    free(writer->bytes);
    *writer = (trace_writer){0};
}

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

void trace_write_coverage(trace_writer *writer, window covers)
{
    note_keys keys = {.writer = ie_begin_coverage(writer->recorder)};
    coverage_keys(&keys, &covers);
    ie_line_end(keys.writer);
}
