#include "commands/sweep/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *sweep_format_word(int format)
{
    return WORD_AT(format, "text", "csv", "json", "svg");
}

static void begin_csv(sweep_view *view)
{
    EACH (const parameter, own, view->facts->parameters) {
        put_csv(view->out, own->name);
        text_put(view->out, ",");
    }
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (has_column(&columns[i], &view->facts->base))
            text_print(view->out, "%s%s", i ? "," : "", columns[i].key);
    }
    text_put(view->out, "\n");
}

static void spell_csv(const sweep_view *view, grid_row *row)
{
    EACH (const parameter, own, view->facts->parameters) {
        text_put(&row->spelled, parameter_spell(own, value_in_row(own, row->number)).text);
        text_put(&row->spelled, ",");
    }
    for (const measure_column *own = columns; own < columns + COLUMN_COUNT; own++) {
        if (!has_column(own, &view->facts->base))
            continue;
        text_put(&row->spelled, own > columns ? "," : "");
        text_put(&row->spelled, column_exact(own, column_value(own, &row->measures)).text);
    }
    text_put(&row->spelled, "\n");
}

static void begin_json(sweep_view *view)
{
    const sweep_facts *facts = view->facts;
    json_writer *json = &view->json;
    json_object(json, NULL);
    json_strings(json, "runs", facts->runs.items, facts->runs.count);
    json_list(json, "fields");
    EACH (const parameter, own, facts->parameters)
        json_string(json, NULL, own->name);
    json_close(json);
    json_count(json, "steps", facts->base.of[MEASURE_STEPS]);
    json_count(json, "expectations", facts->expectation_count);
    json_object(json_newline(json), "base");
    EACH (const parameter, own, facts->parameters)
        put_value_json(json, own->name, own, own->current);
    put_measures_json(json, &facts->base);
    json_close(json);
    json_list(json_newline(json), "rows");
}

static void spell_json(const sweep_view *view, grid_row *row)
{
    json_writer json = {.out = &row->spelled};
    json_object(&json, NULL);
    EACH (const parameter, own, view->facts->parameters)
        put_value_json(&json, own->name, own, value_in_row(own, row->number));
    put_measures_json(&json, &row->measures);
    json_close(&json);
}

static void put_ranges(sweep_view *view)
{
    const sweep_facts *facts = view->facts;
    const parameter *only = facts->parameters.items;
    json_writer *json = &view->json;
    json_list(json_newline(json), "ranges");
    EACH (const equal_rows, range, view->equal_rows) {
        json_object(json_newline(json), NULL);
        put_value_json(json, "from", only, value_in_row(only, range->first));
        put_value_json(json, "to", only, value_in_row(only, range->last));
        json_count(json, "changes", changes_in(&range->measures));
        json_count(json, "differing", range->measures.of[MEASURE_DIFFERING]);
        json_close(json);
    }
    json_close(json);
    put_passing_range_json(json_newline(json), only,
                           facts->has_passing_range ? &facts->passing : NULL);
}

static void end_json(sweep_view *view)
{
    json_writer *json = &view->json;
    json_close(json);
    json_bool(json_newline(json), "complete", view->rows == view->facts->parameters.rows);
    json_count(json, "combinations", view->facts->parameters.rows);
    json_count(json, "passing", view->passing);
    json_count(json, "invalid", view->rows - view->valid);
    json_object(json, "invalid_reasons");
    for (size_t i = 0; i < view->reasons.count; i++)
        json_count(json, view->reasons.items[i], view->skipped.items[i]);
    json_close(json);
    if (view->facts->parameters.count == 1)
        put_ranges(view);
    json_end(json);
}

static const struct {
    void (*begin)(sweep_view *view);
    void (*spell)(const sweep_view *view, grid_row *row);
    void (*end)(sweep_view *view);
} formats[] = {[SWEEP_TEXT] = {sweep_table_begin, sweep_table_spell, sweep_table_end},
               [SWEEP_CSV] = {begin_csv, spell_csv, NULL},
               [SWEEP_JSON] = {begin_json, spell_json, end_json},
               [SWEEP_SVG] = {NULL, NULL, draw_heat_map}};

void sweep_view_open(sweep_view *view)
{
    view->json.out = view->out;
    if (view->shard_count)
        shard_begin(view);
    else if (view->format == SWEEP_TEXT)
        sweep_table_measure(view);
    else if (view->format == SWEEP_SVG)
        view->cells = allocate((size_t)view->facts->parameters.rows, sizeof(heat_cell));
}

void sweep_view_spell(const sweep_view *view, grid_row *row)
{
    row->spelled.size = 0;
    if (view->shard_count)
        shard_spell(row);
    else if (!row->invalid && formats[view->format].spell)
        formats[view->format].spell(view, row);
}

static void extend_equal_rows(sweep_view *view, const grid_row *row)
{
    size_t count = view->equal_rows.count;
    equal_rows *last = count ? &view->equal_rows.items[count - 1] : NULL;
    if (last && last->last + 1 == row->number &&
        last->measures.of[MEASURE_FINGERPRINT] == row->measures.of[MEASURE_FINGERPRINT])
        last->last++;
    else
        APPEND(view->equal_rows) = (equal_rows){row->number, row->number, row->measures};
}

void sweep_view_add(sweep_view *view, grid_row *row)
{
    bool passes = !row->invalid && row->measures.of[MEASURE_EXPECT_FAILED] == 0;
    view->rows++;
    if (view->shard_count) {
        shard_add(view, &row->spelled);
        return;
    }
    if (view->cells)
        view->cells[row->number] =
            (heat_cell){row->invalid ? NAN : column_value(view->drawn, &row->measures), true,
                        row->invalid != NULL, passes};
    if (row->invalid) {
        size_t reason = names_add(&view->reasons, row->invalid);
        AT(view->skipped, reason)++;
        return;
    }
    view->passing += passes;
    if (view->facts->parameters.count == 1)
        extend_equal_rows(view, row);
    if (view->valid++ == 0 && formats[view->format].begin)
        formats[view->format].begin(view);
    if (view->format == SWEEP_JSON)
        json_raw(json_newline(&view->json), NULL, text_string(&row->spelled));
    else
        text_add(view->out, row->spelled.bytes, row->spelled.size);
}

void sweep_view_finish(sweep_view *view)
{
    if (view->shard_count)
        shard_end(view);
    else if (view->valid && formats[view->format].end)
        formats[view->format].end(view);
}

void sweep_view_free(sweep_view *view)
{
    names_free(&view->reasons);
    free(view->skipped.items);
    free(view->equal_rows.items);
    free(view->shown.items);
    free(view->cells);
}

void say_runs(text *out, word_list names)
{
    text_print(out, "%s", names.items[0]);
    if (names.count > 1)
        text_print(out, " and %zu other run%s", names.count - 1, plural(names.count - 1));
}

void say_skipped(text *out, const sweep_view *view)
{
    for (size_t i = 0; i < view->reasons.count; i++)
        text_print(out, "%" PRIu64 " skipped as invalid: %s\n", view->skipped.items[i],
                   view->reasons.items[i]);
}
