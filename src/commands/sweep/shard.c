/* One share of a sweep as a file of JSON lines: a label, the facts, the rows and a checksum. */
#include "commands/sweep/grid.h"

uint64_t shard_start(uint64_t rows, uint64_t place, uint64_t count)
{
    return rows / count * place + rows % count * place / count;
}

uint64_t shard_checksum(uint64_t so_far, const char *line)
{
    return ie_mix(so_far + ie_hash_text(line));
}

static json_writer begin_line(text *line, const char *type)
{
    json_writer json = {.out = line};
    json_object(&json, NULL);
    json_string(&json, "type", type);
    return json;
}

void shard_add(sweep_view *view, text *line)
{
    view->checksum = shard_checksum(view->checksum, text_string(line));
    text_add(view->out, line->bytes, line->size);
    text_put(view->out, "\n");
    line->size = 0;
}

static void put_measures(json_writer *json, const measures *measures)
{
    bool has_more = measures->of[MEASURE_MAPS] || measures->of[MEASURE_FRAMES];
    json_list(json, "measures");
    for (size_t i = 0; i < (has_more ? MEASURE_COUNT : MEASURE_FRAMES); i++)
        json_count(json, NULL, measures->of[i]);
    json_close(json);
}

static void put_facts(text *line, const sweep_facts *facts)
{
    json_writer json = begin_line(line, "sweep");
    json_strings(&json, "runs", facts->runs.items, facts->runs.count);
    json_strings(&json, "vary", facts->varied.items, facts->varied.count);
    json_id(&json, "fingerprint", facts->fingerprint);
    json_count(&json, "expectations", facts->expectation_count);
    json_list(&json, "current");
    EACH (const parameter, own, facts->parameters)
        json_double(&json, NULL, own->current);
    json_close(&json);
    put_measures(&json, &facts->base);
    if (facts->has_passing_range) {
        json_double(&json, "low", facts->passing.low);
        json_double(&json, "high", facts->passing.high);
        json_count(&json, "below", facts->passing.below);
        json_count(&json, "above", facts->passing.above);
    }
    json_close(&json);
}

void shard_begin(sweep_view *view)
{
    text line = {0};
    json_writer json = begin_line(&line, "shard");
    json_count(&json, "version", SHARD_VERSION);
    json_count(&json, "shard", view->shard + 1);
    json_count(&json, "of", view->shard_count);
    json_string(&json, "format", sweep_format_word((int)view->format));
    json_string(&json, "measure", view->drawn->key);
    json_close(&json);
    shard_add(view, &line);
    put_facts(&line, view->facts);
    shard_add(view, &line);
    text_free(&line);
}

void shard_spell(grid_row *row)
{
    json_writer json = begin_line(&row->spelled, "row");
    json_count(&json, "row", row->number);
    if (row->invalid)
        json_string(&json, "invalid", row->invalid);
    else
        put_measures(&json, &row->measures);
    json_close(&json);
}

/* A shard with rows missing gets no end, so that it cannot be merged. */
void shard_end(sweep_view *view)
{
    uint64_t all = view->facts->parameters.rows, count = view->shard_count;
    if (shard_start(all, view->shard, count) + view->rows <
        shard_start(all, view->shard + 1, count))
        return;
    json_writer json = begin_line(view->out, "end");
    json_id(&json, "checksum", view->checksum);
    json_end(&json);
}
