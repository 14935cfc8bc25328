#include "commands/check/check.h"

#include <errno.h>
#include <stdlib.h>

static run *open_replay(source *scenario, const golden_file *golden, text *problem)
{
    return run_open(scenario,
                    &(run_options){golden->overrides, &golden->window,
                                   .only_changes = golden->detail == IE_DETAIL_CHANGES,
                                   .least = golden->detail},
                    problem);
}

bool golden_write(source *scenario, const golden_file *golden, text *problem)
{
    output out;
    if (!use_file(golden->path, USE_GOLDEN, problem) || !make_folders_for(golden->path, problem) ||
        !output_open_listed(&out, golden->path, problem))
        return false;
    run *run = open_replay(scenario, golden, problem);
    if (run)
        run_write_trace(run, golden->detail, &out.text);
    if (run_close(run))
        return output_commit(&out, problem);
    output_abandon(&out);
    return false;
}

/* A replay's trace, a record at a time. */
typedef struct fresh_trace {
    run *run;
    trace_writer writer;
    text lines;
    bool begun;
    change_list *changes;
} fresh_trace;

static bool fresh_open(fresh_trace *fresh, source *scenario, const golden_file *golden,
                       text *problem)
{
    fresh->run = open_replay(scenario, golden, problem);
    if (fresh->run)
        fresh->writer = trace_writer_open(run_catalog(fresh->run), golden->detail, &fresh->lines);
    return fresh->run;
}

/* Puts the lines of the next record in `lines`. False at the end. */
static bool fresh_next(fresh_trace *fresh)
{
    for (fresh->lines.size = 0; fresh->lines.size == 0 && fresh->writer.recorder;
         fresh->begun = true) {
        const record *record = fresh->begun ? run_next(fresh->run) : NULL;
        if (record)
            trace_write(&fresh->writer, record);
        if (record && fresh->changes)
            change_list_add(fresh->changes, record);
        if (record || !fresh->begun)
            trace_writer_flush(&fresh->writer);
        else
            trace_writer_close(&fresh->writer, true);
    }
    return fresh->lines.size > 0;
}

static bool fresh_close(fresh_trace *fresh)
{
    trace_writer_close(&fresh->writer, false);
    text_free(&fresh->lines);
    return run_close(fresh->run);
}

static golden_state compare_bytes(fresh_trace *fresh, FILE *file)
{
    golden_state state = GOLDEN_SAME;
    char block[16 << 10];
    size_t size = 0, at = 0;
    while (fresh_next(fresh)) {
        for (const char *byte = fresh->lines.bytes, *end = byte + fresh->lines.size; byte < end;
             at++) {
            if (at == size && (at = 0, size = fread(block, 1, sizeof block, file)) == 0)
                return GOLDEN_CHANGED;
            if (block[at] == *byte)
                byte++;
            else if (block[at] == '\r' && *byte == '\n')
                state = GOLDEN_HAS_CRLF;
            else
                return GOLDEN_CHANGED;
        }
    }
    return at == size && getc(file) == EOF ? state : GOLDEN_CHANGED;
}

/* The golden file's own lines, gathered as the replay's come: a record with those that belong to
 * it. */
typedef struct kept_trace {
    reader reader;
    const char *waiting;
    text lines;
} kept_trace;

static bool is_of_type(const char *line, const char *type)
{
    static const char start[] = "{\"type\":\"";
    return starts_with(line, start) && starts_with(line + strlen(start), type) &&
           line[strlen(start) + strlen(type)] == '"';
}

static bool continues_a_record(const char *earlier, const char *line)
{
    return is_of_type(line, "candidate") || is_of_type(line, "input") ||
           is_of_type(line, "context") ||
           (is_of_type(earlier, "reset") || is_of_type(earlier, "memory"));
}

static bool kept_next(kept_trace *kept, ie_detail detail, text *problem)
{
    size_t length, last = 0;
    for (kept->lines.size = 0;
         kept->waiting || (kept->waiting = reader_line(&kept->reader, &length, problem));
         kept->waiting = NULL) {
        if (kept->lines.size &&
            (detail == IE_DETAIL_CHANGES ||
             !continues_a_record(text_string(&kept->lines) + last, kept->waiting)))
            break;
        last = kept->lines.size;
        text_put(&kept->lines, kept->waiting);
        text_put(&kept->lines, "\n");
    }
    return kept->lines.size > 0;
}

static bool is_a_setting(text *lines)
{
    return is_of_type(text_string(lines), "header") || is_of_type(text_string(lines), "profile");
}

static void find_mismatches(fresh_trace *fresh, kept_trace *kept, ie_detail detail,
                            golden_finding *finding, text *problem)
{
    kept_next(kept, detail, problem);
    fresh_next(fresh);
    while (!finding->timed.type && (kept->lines.size || fresh->lines.size)) {
        bool settings = is_a_setting(&kept->lines) || is_a_setting(&fresh->lines);
        bool takes_kept = !settings || is_a_setting(&kept->lines);
        bool takes_fresh = !settings || is_a_setting(&fresh->lines);
        field_difference *found = settings ? &finding->setting : &finding->timed;
        if (!found->type)
            *found = find_field_difference(takes_kept ? text_string(&kept->lines) : "",
                                           takes_fresh ? text_string(&fresh->lines) : "",
                                           &finding->pool);
        if (takes_kept)
            kept_next(kept, detail, problem);
        if (takes_fresh)
            fresh_next(fresh);
    }
    while (fresh_next(fresh))
        continue;
}

static bool read_changes(const char *path, change_list *changes, text *why_not)
{
    source *golden = source_open(path, false, why_not);
    run *run = golden && !golden->scenario
                   ? run_open(golden, &(run_options){.as_written = true}, why_not)
                   : NULL;
    for (const record *record; run && (record = run_next(run));)
        change_list_add(changes, record);
    if (golden && golden->scenario)
        complain(why_not, "%s is a scenario", path);
    bool whole = run && !run_was_cut(run);
    whole &= run_close(run);
    source_close(golden);
    return whole;
}

static bool explain_difference(source *scenario, const golden_file *golden, const input_file *file,
                               golden_finding *finding, text *problem)
{
    change_list before = {.pool = &finding->pool}, after = {.pool = &finding->pool};
    fresh_trace fresh = {.changes = &after};
    kept_trace kept = {.reader.input = file};
    if (!read_changes(golden->path, &before, &finding->why_unreadable))
        finding->state = GOLDEN_UNREADABLE;
    if (fresh_open(&fresh, scenario, golden, problem))
        find_mismatches(&fresh, &kept, golden->detail, finding, &finding->why_unreadable);
    if (finding->state == GOLDEN_CHANGED)
        finding->drift = measure_drift(&before, &after);
    if (finding->state == GOLDEN_CHANGED && !finding->setting.type && !finding->timed.type)
        finding->state = GOLDEN_RESAVED;
    reader_free(&kept.reader);
    text_free(&kept.lines);
    change_list_free(&before);
    change_list_free(&after);
    return fresh_close(&fresh);
}

bool golden_compare(source *scenario, const golden_file *golden, golden_finding *finding,
                    text *problem)
{
    input_file file;
    finding->state = GOLDEN_MISSING;
    if (!use_file(golden->path, USE_GOLDEN, problem))
        return false;
    if (kind_of_path(golden->path) == PATH_MISSING)
        return true;
    if (!input_open_listed(&file, golden->path, problem))
        return false;
    fresh_trace fresh = {0};
    if (fresh_open(&fresh, scenario, golden, problem))
        finding->state = compare_bytes(&fresh, file.file);
    bool compared = !ferror(file.file) ||
                    complain(problem, "cannot read %s: %s", golden->path, strerror(errno));
    compared &= fresh_close(&fresh);
    if (compared && finding->state == GOLDEN_CHANGED)
        compared = explain_difference(scenario, golden, &file, finding, problem);
    input_close(&file);
    return compared;
}

void golden_finding_free(golden_finding *finding)
{
    text_free(&finding->why_unreadable);
    names_free(&finding->pool);
}
