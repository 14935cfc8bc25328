/* A value that is missing or malformed is read as 0, and left for the checksum to find. */
#include "commands/sweep/grid.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct shard_file {
    const char *path;
    uint64_t place, order;
    input_file input; /* a pipe's copy stays open, but a file does not, as there may be thousands */
} shard_file;

typedef struct shard_reader {
    merger *merger;
    shard_file *file;
    reader lines;
    const char *written;
    cJSON *line;
    uint64_t checksum; /* of the lines before this one */
} shard_reader;

static uint64_t whole_in(const cJSON *node)
{
    double number = cJSON_GetNumberValue(node);
    return number >= 0 && number < 0x1p64 ? (uint64_t)number : 0;
}

static const char *word_in(const cJSON *node)
{
    return cJSON_IsString(node) ? node->valuestring : "";
}

static const char *kept(const shard_reader *in, const char *word)
{
    return arena_text(in->merger->arena, word, strlen(word));
}

static bool damaged(const shard_reader *in, const char *how)
{
    return complain(in->merger->problem, "%s:%zu: this shard is damaged: %s", in->file->path,
                    in->lines.line, how);
}

static bool not_one_sweep(const shard_reader *in, const char *why)
{
    return complain(in->merger->problem, "%s and %s are not shards of one sweep: %s",
                    in->merger->files.items[0].path, in->file->path, why);
}

static bool next_line(shard_reader *in, const char *type)
{
    size_t length;
    text *problem = in->merger->problem;
    bool is_first = !in->written;
    in->checksum = is_first ? 0 : shard_checksum(in->checksum, in->written);
    in->written = reader_line(&in->lines, &length, problem);
    cJSON_Delete(in->line);
    in->line = cJSON_Parse(in->written);
    if (same_text(word_in(member(in->line, "type")), type))
        return true;
    if (in->lines.failed)
        return false;
    if (is_first)
        return complain(problem, "%s is not a shard; \"sweep --shard I/N\" makes them",
                        in->file->path);
    if (!in->written || in->lines.line_was_cut)
        return complain(problem, "%s was cut short; run that shard again", in->file->path);
    return damaged(in, "a line is missing, or out of place");
}

static bool read_label(shard_reader *in)
{
    merger *merger = in->merger;
    uint64_t count = whole_in(member(in->line, "of"));
    const char *format = word_in(member(in->line, "format"));
    const char *measure = word_in(member(in->line, "measure"));
    if (whole_in(member(in->line, "version")) > SHARD_VERSION)
        return complain(merger->problem, "%s is from a later version of interest; upgrade",
                        in->file->path);
    in->file->place = whole_in(member(in->line, "shard")) - 1;
    if (in->file->place >= count || count > INT32_MAX)
        return damaged(in, "its number is out of range");
    if (!merger->shard_count) {
        merger->shard_count = count;
        merger->format = kept(in, format);
        merger->measure = kept(in, measure);
    }
    if (count != merger->shard_count)
        return not_one_sweep(in, "they split it into different numbers of shards");
    return (same_text(format, merger->format) && same_text(measure, merger->measure)) ||
           not_one_sweep(in, "they differ in --format or --measure");
}

static word_list read_words(const shard_reader *in, const char *key)
{
    const cJSON *list = member(in->line, key), *item;
    const char **words =
        arena_allocate(in->merger->arena, (size_t)cJSON_GetArraySize(list), sizeof *words);
    size_t count = 0;
    cJSON_ArrayForEach(item, list) words[count++] = kept(in, word_in(item));
    return (word_list){words, count};
}

static measures read_measures(const cJSON *line)
{
    measures read;
    const cJSON *list = member(line, "measures");
    for (int i = 0; i < MEASURE_COUNT; i++)
        read.of[i] = whole_in(cJSON_GetArrayItem(list, i));
    return read;
}

static bool read_facts(shard_reader *in)
{
    const cJSON *line = in->line;
    merger *merger = in->merger;
    sweep_facts *facts = &merger->facts;
    word_list varied = read_words(in, "vary");
    if (merger->sweep_line) {
        bool same_grid = varied.count == facts->varied.count;
        for (size_t i = 0; same_grid && i < varied.count; i++)
            same_grid = same_text(varied.items[i], facts->varied.items[i]);
        return not_one_sweep(in, same_grid ? "they differ in their runs, profiles or expectations"
                                           : "they differ in --vary");
    }
    merger->sweep_line = kept(in, in->written);
    *facts = (sweep_facts){.runs = read_words(in, "runs"),
                           .varied = varied,
                           .expectation_count = whole_in(member(line, "expectations")),
                           .base = read_measures(line),
                           .has_passing_range = member(line, "low"),
                           .passing = {cJSON_GetNumberValue(member(line, "low")),
                                       cJSON_GetNumberValue(member(line, "high")),
                                       whole_in(member(line, "below")) % (END_UNTRIED + 1),
                                       whole_in(member(line, "above")) % (END_UNTRIED + 1)}};
    if (!varied.count || !facts->runs.count ||
        !parse_grid(varied, merger->arena, &facts->parameters, merger->problem))
        return damaged(in, "it does not say what was swept");
    for (size_t i = 0; i < varied.count; i++) {
        const cJSON *current = cJSON_GetArrayItem(member(line, "current"), (int)i);
        if (!scan_non_finite(word_in(current), &facts->parameters.items[i].current))
            facts->parameters.items[i].current = cJSON_GetNumberValue(current);
    }
    return true;
}

static bool read_rows(shard_reader *in, sweep_view *view)
{
    uint64_t rows = in->merger->facts.parameters.rows, count = in->merger->shard_count;
    uint64_t end = shard_start(rows, in->file->place + 1, count);
    grid_row row = {.number = shard_start(rows, in->file->place, count)};
    for (; row.number < end && next_line(in, "row") &&
           (whole_in(member(in->line, "row")) == row.number ||
            damaged(in, "a row is missing, or out of place"));
         row.number++) {
        if (!view)
            continue;
        row.invalid = cJSON_GetStringValue(member(in->line, "invalid"));
        row.measures = read_measures(in->line);
        sweep_view_spell(view, &row);
        sweep_view_add(view, &row);
    }
    text_free(&row.spelled);
    return row.number == end;
}

static bool read_end(shard_reader *in)
{
    size_t length;
    if (!same_text(word_in(member(in->line, "checksum")), as_count(in->checksum).text))
        return damaged(in, "its checksum is wrong");
    return !reader_line(&in->lines, &length, in->merger->problem) ||
           damaged(in, "it goes on after its end; give each shard as a file of its own");
}

/* With no view, it only checks the file. */
static bool read_file(merger *merger, shard_file *file, sweep_view *view)
{
    input_file *input = &file->input;
    bool is_kept = input->file != NULL;
    if (!is_kept && !input_open(input, file->path, merger->problem))
        return false;
    is_kept |= !input->seekable || input->file == stdin;
    shard_reader in = {merger, file, .lines = {.input = input}};
    bool fine = reader_keep_input(&in.lines, input, merger->problem) && next_line(&in, "shard") &&
                read_label(&in) && next_line(&in, "sweep") &&
                (same_text(in.written, merger->sweep_line) || read_facts(&in)) &&
                read_rows(&in, view) && next_line(&in, "end") && read_end(&in);
    reader_free(&in.lines);
    cJSON_Delete(in.line);
    if (!is_kept)
        input_close(input);
    return fine;
}

static int by_place(const void *a, const void *b)
{
    const shard_file *first = a, *second = b;
    return first->place != second->place ? ORDER(first->place, second->place)
                                         : ORDER(first->order, second->order);
}

static bool complain_of_gap(const merger *merger, uint64_t first, uint64_t end)
{
    if (end - first == 1)
        return complain(merger->problem, "shard %" PRIu64 " of %" PRIu64 " is missing", end,
                        merger->shard_count);
    return complain(merger->problem, "shards %" PRIu64 " to %" PRIu64 " of %" PRIu64 " are missing",
                    first + 1, end, merger->shard_count);
}

static bool has_each_once(const merger *merger)
{
    bool fine = true;
    uint64_t next = 0;
    EACH (const shard_file, file, merger->files) {
        if (file->place < next)
            fine = complain(merger->problem, "shard %" PRIu64 " is given twice: %s and %s", next,
                            file[-1].path, file->path);
        else if (file->place > next)
            fine = complain_of_gap(merger, next, file->place);
        next = file->place + 1;
    }
    return (next == merger->shard_count || complain_of_gap(merger, next, merger->shard_count)) &&
           fine;
}

bool merger_open(merger *merger, word_list paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        APPEND(merger->files) = (shard_file){paths.items[i], .order = i};
        if (!read_file(merger, &merger->files.items[i], NULL))
            return false;
    }
    sort(merger->files.items, merger->files.count, sizeof(shard_file), by_place);
    return has_each_once(merger);
}

bool merger_play(merger *merger, sweep_view *view)
{
    EACH (shard_file, file, merger->files) {
        if (!read_file(merger, file, view))
            return false;
    }
    return true;
}

void merger_free(merger *merger)
{
    EACH (shard_file, file, merger->files)
        input_close(&file->input);
    free(merger->files.items);
}
