/* A recorder's life, from the header to the end record. */
#include "lib/recorder/recorder.h"

#include "lib/common/enum_names.h"

_Static_assert(sizeof(ie_recorder_options) == 32 + 10 * sizeof(void *), "options changed size");
_Static_assert(sizeof(ie_named_profile) == 6 * sizeof(void *), "ie_named_profile changed size");
_Static_assert(sizeof(ie_step_record) == 32 + 12 * sizeof(void *), "ie_step_record changed size");

enum { IE_RECORDER_ALIGNMENT = 16, IE_RECORDER_LIMIT = 1 << 24 };

const char *ie_detail_name(ie_detail detail)
{
    static const char *const names[] = {"changes", "steps", "inputs", "full", "frames"};
    return IE_NAME_AT(names, detail);
}

ie_recorder_options ie_recorder_options_default(void)
{
    return (ie_recorder_options){
        .detail = IE_DETAIL_INPUTS, .max_observers = 64, .max_candidates = 256};
}

static size_t written_per_slot(const ie_recorder_options *options)
{
    return ie_writes_changed_inputs(options) ? options->max_candidates : 0;
}

static size_t larger_of(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t longest_written(const ie_recorder_options *options)
{
    return larger_of(written_per_slot(options), ie_crowd_recorded(options));
}

size_t ie_recorder_size(const ie_recorder_options *options)
{
    if (options->detail > IE_DETAIL_FRAMES || options->max_observers > IE_RECORDER_LIMIT ||
        options->max_candidates > IE_RECORDER_LIMIT || options->max_crowd > IE_RECORDER_LIMIT)
        return 0;
    uint64_t slots = options->max_observers, crowd = ie_crowd_recorded(options);
    uint64_t written = slots * written_per_slot(options) + crowd;
    uint64_t indices = crowd + larger_of(options->max_candidates, options->max_observers);
    uint64_t size = IE_RECORDER_ALIGNMENT + sizeof(ie_recorder) + slots * sizeof(ie_slot) +
                    written * sizeof(ie_written) +
                    (uint64_t)longest_written(options) * sizeof(ie_difference) +
                    indices * sizeof(uint32_t);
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
    ie_written *written = (void *)(recorder->slots + options->max_observers);
    for (size_t i = 0; i < options->max_observers; i++, written += written_per_slot(options))
        recorder->slots[i].written.items = written;
    recorder->crowd.items = written;
    recorder->differences = (void *)(written + ie_crowd_recorded(options));
    recorder->crowd_order = (void *)(recorder->differences + longest_written(options));
    recorder->order = recorder->crowd_order + ie_crowd_recorded(options);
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
    if (options->says_coverage)
        ie_line_end(ie_begin_coverage(recorder));
    return recorder;
}

void ie_drop_header(ie_recorder *recorder)
{
    recorder->writer.used = 0;
}

ie_writer *ie_begin_coverage(ie_recorder *recorder)
{
    recorder->options.says_coverage = true;
    return ie_begin_note(recorder, "covers");
}

static ie_written_list moved_list(ie_written_list list, ie_written *room)
{
    list.items = memcpy(room, list.items, list.count * sizeof *room);
    return list;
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
    moved->frame = recorder->frame;
    moved->crowd = moved_list(recorder->crowd, moved->crowd.items);
    memcpy(moved->crowd_order, recorder->crowd_order, moved->crowd.count * sizeof(uint32_t));
    moved->first_unchanged = recorder->first_unchanged;
    moved->unchanged_count = recorder->unchanged_count;
    moved->writer = recorder->writer;
    for (size_t i = 0; i < recorder->options.max_observers; i++) {
        ie_written *room = moved->slots[i].written.items;
        moved->slots[i] = recorder->slots[i];
        moved->slots[i].written = moved_list(recorder->slots[i].written, room);
    }
    return moved;
}

ie_writer *ie_begin_line(ie_recorder *recorder, const char *type)
{
    ie_write_unchanged_members(recorder);
    ie_line_begin(&recorder->writer, type);
    return &recorder->writer;
}

ie_writer *ie_begin_note(ie_recorder *recorder, const char *type)
{
    recorder->others++;
    return ie_begin_line(recorder, type);
}

void ie_write_notes(ie_recorder *recorder, const char *bytes, size_t size)
{
    ie_write_unchanged_members(recorder);
    for (size_t i = 0; i < size; i++)
        recorder->others += bytes[i] == '\n';
    ie_put_bytes(&recorder->writer, bytes, size);
}

void ie_count_unwritten_steps(ie_recorder *recorder, uint64_t count)
{
    recorder->steps += count;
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
    ie_write_unchanged_members(recorder);
    ie_writer_flush(&recorder->writer);
    return ie_recorder_status(recorder);
}

ie_status ie_recorder_finish(ie_recorder *recorder)
{
    ie_free_all_slots(recorder);
    ie_writer *writer = ie_begin_line(recorder, "end");
    IE_PUT(writer, "steps", signed, (int64_t)recorder->steps);
    IE_PUT(writer, "changes", signed, (int64_t)recorder->changes);
    if (recorder->others)
        IE_PUT(writer, "others", signed, (int64_t)recorder->others);
    ie_line_end(writer);
    return ie_recorder_flush(recorder);
}
