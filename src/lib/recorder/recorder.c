/* A recorder's life, from the header to the end record. */
#include "lib/recorder/recorder.h"

#include "lib/common/enum_names.h"

_Static_assert(sizeof(ie_recorder_options) == 32 + 10 * sizeof(void *), "options changed size");
_Static_assert(sizeof(ie_named_profile) == 6 * sizeof(void *), "ie_named_profile changed size");
_Static_assert(sizeof(ie_step_record) == 32 + 12 * sizeof(void *), "ie_step_record changed size");

enum { IE_RECORDER_ALIGNMENT = 16, IE_RECORDER_LIMIT = 1 << 24 };

const char *ie_detail_name(ie_detail detail)
{
    static const char *const names[] = {"changes", "steps", "inputs", "full"};
    return IE_NAME_AT(names, detail);
}

ie_recorder_options ie_recorder_options_default(void)
{
    return (ie_recorder_options){
        .detail = IE_DETAIL_INPUTS, .max_observers = 64, .max_candidates = 256};
}

static size_t written_per_slot(const ie_recorder_options *options)
{
    return options->detail == IE_DETAIL_INPUTS ? options->max_candidates : 0;
}

size_t ie_recorder_size(const ie_recorder_options *options)
{
    if (options->detail > IE_DETAIL_FULL || options->max_observers > IE_RECORDER_LIMIT ||
        options->max_candidates > IE_RECORDER_LIMIT)
        return 0;
    uint64_t per_slot = sizeof(ie_slot) + (uint64_t)written_per_slot(options) * sizeof(ie_written);
    uint64_t size = IE_RECORDER_ALIGNMENT + sizeof(ie_recorder) +
                    options->max_observers * per_slot + options->max_candidates * sizeof(uint32_t);
    return size == (size_t)size ? (size_t)size : 0;
}

static ie_recorder *lay_out_recorder(void *bytes, size_t size, const ie_recorder_options *options)
{
    size_t needed = ie_recorder_size(options);
    if (!bytes || needed == 0 || size < needed || !options->sink)
        return NULL;
    ie_recorder *recorder =
        (void *)((char *)bytes + (0 - (uintptr_t)bytes) % IE_RECORDER_ALIGNMENT);
    memset(recorder, 0, sizeof *recorder + options->max_observers * sizeof(ie_slot));
    recorder->options = *options;
    recorder->slots = (void *)(recorder + 1);
    recorder->written = (void *)(recorder->slots + options->max_observers);
    recorder->order =
        (void *)(recorder->written + options->max_observers * written_per_slot(options));
    return recorder;
}

ie_recorder *ie_recorder_init(void *bytes, size_t size, const ie_recorder_options *options)
{
    ie_recorder *recorder = lay_out_recorder(bytes, size, options);
    if (!recorder)
        return NULL;
    ie_writer *writer = &recorder->writer;
    writer->sink = options->sink;
    writer->user = options->user;
    writer->tag_names = options->tag_names;
    writer->tag_count = options->tag_names ? options->tag_count : 0;
    ie_line_begin(writer, "header");
    IE_PUT(writer, "format", short, "\"interest-trace\"");
    IE_PUT(writer, "version", signed, IE_TRACE_VERSION);
    IE_PUT(writer, "name", string, options->name ? options->name : "Recording", IE_MAX_NAME);
    IE_PUT(writer, "detail", string, ie_detail_name((ie_detail)options->detail), IE_MAX_NAME);
    ie_line_end(writer);
    return recorder;
}

ie_recorder *ie_recorder_move(const ie_recorder *recorder, void *bytes, size_t size,
                              const ie_recorder_options *larger)
{
    ie_recorder *moved = lay_out_recorder(bytes, size, larger);
    if (!moved)
        return NULL;
    moved->steps = recorder->steps;
    moved->changes = recorder->changes;
    moved->others = recorder->others;
    moved->names_have_moved = recorder->names_have_moved;
    moved->writer = recorder->writer;
    for (size_t i = 0; i < recorder->options.max_observers; i++) {
        moved->slots[i] = recorder->slots[i];
        memcpy(moved->written + i * written_per_slot(larger),
               recorder->written + i * written_per_slot(&recorder->options),
               recorder->slots[i].written_count * sizeof(ie_written));
    }
    return moved;
}

ie_writer *ie_begin_note(ie_recorder *recorder, const char *type)
{
    recorder->others++;
    ie_line_begin(&recorder->writer, type);
    return &recorder->writer;
}

ie_status ie_record_mark(ie_recorder *recorder, int64_t time_ms, const char *text)
{
    if (!text)
        return IE_INVALID_ARGUMENT;
    ie_writer *writer = ie_begin_note(recorder, "mark");
    IE_PUT(writer, "t_ms", signed, time_ms);
    IE_PUT(writer, "text", string, text, IE_MAX_MARK);
    ie_line_end(writer);
    return ie_recorder_status(recorder);
}

ie_status ie_recorder_flush(ie_recorder *recorder)
{
    ie_writer_flush(&recorder->writer);
    return ie_recorder_status(recorder);
}

ie_status ie_recorder_finish(ie_recorder *recorder)
{
    ie_writer *writer = &recorder->writer;
    ie_line_begin(writer, "end");
    IE_PUT(writer, "steps", signed, (int64_t)recorder->steps);
    IE_PUT(writer, "changes", signed, (int64_t)recorder->changes);
    if (recorder->others)
        IE_PUT(writer, "others", signed, (int64_t)recorder->others);
    ie_line_end(writer);
    return ie_recorder_flush(recorder);
}
