#include "commands/sweep/shard.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct shard_file {
    const char *path;
    uint64_t place, order;
    input_file input; /* a pipe's copy stays open, but a file does not, as there may be thousands */
} shard_file;

typedef struct pass {
    merger *merger;
    shard_file *file;
    reader lines;
    fields line;
    uint64_t checksum, checksum_before;
    void (*take_row)(void *context, row *row);
    void *context;
} pass;

static bool damaged(const pass *pass, const char *how)
{
    return complain(pass->merger->problem, "%s:%zu: this shard is damaged: %s", pass->file->path,
                    pass->lines.line, how);
}

static bool is_sound(const pass *pass)
{
    return !pass->line.fault[0] || damaged(pass, pass->line.fault);
}

static bool next_line(pass *pass, const char *type)
{
    size_t length;
    bool is_first = pass->lines.line == 0;
    const char *line = reader_line(&pass->lines, &length, pass->merger->problem);
    if (line && fields_split(&pass->line, line, length) && type_is(&pass->line, type)) {
        pass->checksum_before = pass->checksum;
        pass->checksum = shard_checksum(pass->checksum, line);
        return true;
    }
    if (pass->lines.failed)
        return false;
    if (is_first)
        return complain(pass->merger->problem,
                        "%s is not a shard; \"sweep --shard I/N\" makes them", pass->file->path);
    if (!line || pass->lines.line_was_cut)
        return complain(pass->merger->problem, "%s was cut short; run that shard again",
                        pass->file->path);
    return damaged(pass, "a line is missing, or out of place");
}

static uint64_t whole_number(fields *line, const char *key)
{
    return field_id(line, required(line, key));
}

static const char *word(fields *line, const field *field)
{
    const char *found = field_text(line, field);
    return found ? found : "";
}

static bool field_difference(const pass *pass, const char *what)
{
    return complain(pass->merger->problem, "%s and %s are not shards of one sweep: %s",
                    pass->merger->files.items[0].path, pass->file->path, what);
}

static bool read_label(pass *pass)
{
    fields *line = &pass->line;
    shard_label *known = &pass->merger->label;
    if (whole_number(line, "version") > SHARD_VERSION)
        return complain(pass->merger->problem, "%s is from a later version of interest; upgrade",
                        pass->file->path);
    shard_label label = {.place = whole_number(line, "shard") - 1};
    label.count = whole_number(line, "of");
    label.format = word(line, required(line, "format"));
    label.measure = word(line, required(line, "measure"));
    if (!is_sound(pass))
        return false;
    if (label.place >= label.count || label.count > INT32_MAX)
        return damaged(pass, "its number is out of range");
    pass->file->place = label.place;
    if (!known->count)
        *known = label;
    if (label.count != known->count)
        return field_difference(pass, "they split it into different numbers of shards");
    return (same_text(label.format, known->format) && same_text(label.measure, known->measure)) ||
           field_difference(pass, "they differ in --format or --measure");
}

static word_list read_words(pass *pass, const char *key)
{
    const field *list = required(&pass->line, key);
    const char **words =
        arena_allocate(&pass->merger->arena, list ? list->length : 0, sizeof *words);
    size_t count = 0;
    for (field item = {0}; list && field_next(&pass->line, list, &item);)
        words[count++] = word(&pass->line, &item);
    return (word_list){words, count};
}

static measures read_measures(fields *line)
{
    measures read = {0};
    const field *list = required(line, "measures");
    field item = {0};
    for (size_t i = 0; i < MEASURE_COUNT && list && field_next(line, list, &item); i++)
        read.of[i] = field_id(line, &item);
    return read;
}

static wall read_wall(fields *line, const char *key)
{
    return (wall)(whole_number(line, key) % (WALL_RANGE + 1));
}

static bool read_facts(pass *pass, sweep_facts *facts)
{
    fields *line = &pass->line;
    merger *merger = pass->merger;
    facts->runs = read_words(pass, "runs");
    facts->varied = read_words(pass, "vary");
    facts->expectation_count = whole_number(line, "expectations");
    facts->base = read_measures(line);
    if ((facts->has_room = optional(line, "low") != NULL))
        facts->room = (room){field_number(line, required(line, "low")),
                             field_number(line, required(line, "high")), read_wall(line, "below"),
                             read_wall(line, "above")};
    if (!facts->varied.count || !facts->runs.count ||
        !parse_grid(facts->varied, &merger->arena, &facts->knobs, merger->problem))
        return damaged(pass, "it does not say what was swept");
    const field *current = required(line, "current");
    field item = {0};
    for (size_t i = 0; i < facts->knobs.count && current && field_next(line, current, &item); i++)
        facts->knobs.items[i].current = field_number(line, &item);
    merger->sweep_line = names_keep(&merger->pool, line->line);
    return is_sound(pass);
}

static bool check_facts(pass *pass)
{
    const sweep_facts *known = &pass->merger->facts;
    if (!pass->merger->sweep_line)
        return read_facts(pass, &pass->merger->facts);
    if (same_text(pass->line.line, pass->merger->sweep_line))
        return true;
    word_list varied = read_words(pass, "vary");
    bool same_grid = varied.count == known->varied.count;
    for (size_t i = 0; same_grid && i < varied.count; i++)
        same_grid = same_text(varied.items[i], known->varied.items[i]);
    return field_difference(pass, same_grid ? "they differ in their runs, profiles or expectations"
                                            : "they differ in --vary");
}

static bool read_rows(pass *pass)
{
    uint64_t rows = pass->merger->facts.knobs.rows, count = pass->merger->label.count;
    uint64_t end = shard_start(rows, pass->file->place + 1, count);
    row read = {.number = shard_start(rows, pass->file->place, count)};
    for (; read.number < end && next_line(pass, "row"); read.number++) {
        if (whole_number(&pass->line, "row") != read.number && !pass->line.fault[0])
            field_fault(&pass->line, required(&pass->line, "row"), "the next row's number");
        read.invalid = field_text(&pass->line, optional(&pass->line, "invalid"));
        if (!read.invalid)
            read.measures = read_measures(&pass->line);
        if (!is_sound(pass))
            break;
        read.spelled.size = 0;
        if (pass->take_row)
            pass->take_row(pass->context, &read);
    }
    text_free(&read.spelled);
    return read.number == end;
}

static bool read_end(pass *pass)
{
    size_t length;
    if (whole_number(&pass->line, "checksum") != pass->checksum_before)
        return damaged(pass, "its checksum is wrong");
    return !reader_line(&pass->lines, &length, pass->merger->problem) ||
           damaged(pass, "it goes on after its end; give each shard as a file of its own");
}

static bool read_file(pass pass)
{
    input_file *input = &pass.file->input;
    text *problem = pass.merger->problem;
    bool is_kept = input->file != NULL;
    if (!is_kept && !input_open(input, pass.file->path, problem))
        return false;
    is_kept |= !input->seekable || input->file == stdin;
    pass.lines.input = input;
    pass.line.pool = &pass.merger->pool;
    bool fine = reader_keep_input(&pass.lines, input, problem) && next_line(&pass, "shard") &&
                read_label(&pass) && next_line(&pass, "sweep") && check_facts(&pass) &&
                read_rows(&pass) && next_line(&pass, "end") && read_end(&pass);
    reader_free(&pass.lines);
    fields_free(&pass.line);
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
                        merger->label.count);
    return complain(merger->problem, "shards %" PRIu64 " to %" PRIu64 " of %" PRIu64 " are missing",
                    first + 1, end, merger->label.count);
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
    return (next == merger->label.count || complain_of_gap(merger, next, merger->label.count)) &&
           fine;
}

bool merger_open(merger *merger, word_list paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        APPEND(merger->files) = (shard_file){paths.items[i], .order = i};
        if (!read_file((pass){merger, .file = &merger->files.items[i]}))
            return false;
    }
    sort(merger->files.items, merger->files.count, sizeof(shard_file), by_place);
    return has_each_once(merger);
}

bool merger_play(merger *merger, void (*take_row)(void *context, row *row), void *context)
{
    EACH (shard_file, file, merger->files) {
        if (!read_file((pass){merger, file, .take_row = take_row, .context = context}))
            return false;
    }
    return true;
}

void merger_free(merger *merger)
{
    EACH (shard_file, file, merger->files)
        input_close(&file->input);
    free(merger->files.items);
    names_free(&merger->pool);
    arena_free(&merger->arena);
}
