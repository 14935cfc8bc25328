#include "commands/sweep/output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *sweep_format_word(int format)
{
    return WORD_AT(format, "text", "csv", "json", "svg");
}

static void begin_csv(const sweep_view *view)
{
    EACH (const knob, own, view->facts->knobs) {
        put_csv(view->out, own->name);
        text_put(view->out, ",");
    }
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        text_print(view->out, "%s%s", i ? "," : "", columns[i].key);
    text_put(view->out, "\n");
}

static void spell_csv(const sweep_view *view, row *row)
{
    EACH (const knob, own, view->facts->knobs) {
        text_put(&row->spelled, knob_spell_row(own, row->number).text);
        text_put(&row->spelled, ",");
    }
    for (const column *own = columns; own < columns + COLUMN_COUNT; own++) {
        text_put(&row->spelled, column_exact(own, column_value(own, &row->measures)).text);
        text_put(&row->spelled, own + 1 < columns + COLUMN_COUNT ? "," : "\n");
    }
}

static void begin_json(const sweep_view *view)
{
    const sweep_facts *facts = view->facts;
    text *out = view->out;
    for (size_t i = 0; i < facts->runs.count; i++) {
        text_put(out, i ? "," : "{\"runs\":[");
        put_json(out, facts->runs.items[i]);
    }
    for (size_t i = 0; i < facts->knobs.count; i++) {
        text_put(out, i ? "," : "],\"fields\":[");
        put_json(out, facts->knobs.items[i].name);
    }
    text_print(out, "],\"steps\":%" PRIu64 ",\"expectations\":%" PRIu64 ",\n\"base\":{",
               facts->base.of[MEASURE_STEPS], facts->expectation_count);
    EACH (const knob, own, facts->knobs)
        put_json_member(out, own->name,
                        isnan(own->current) ? (spelled){""} : knob_spell(own, own->current), ",");
    put_json_columns(out, &facts->base);
    text_put(out, "},\n\"rows\":[\n");
}

static void spell_json(const sweep_view *view, row *row)
{
    text_put(&row->spelled, "{");
    EACH (const knob, own, view->facts->knobs)
        put_json_member(&row->spelled, own->name, knob_spell_row(own, row->number), ",");
    put_json_columns(&row->spelled, &row->measures);
    text_put(&row->spelled, "}");
}

static void put_ranges(const sweep_view *view)
{
    const knob *only = view->facts->knobs.items;
    text *out = view->out;
    text_put(out, ",\n\"ranges\":[");
    EACH (const plateau, range, view->totals.plateaus)
        text_print(out,
                   "%s\n{\"from\":%s,\"to\":%s,\"changes\":%" PRIu64 ",\"differing\":%" PRIu64 "}",
                   range == view->totals.plateaus.items ? "" : ",",
                   knob_spell_row(only, range->first).text, knob_spell_row(only, range->last).text,
                   changes_in(&range->measures), range->measures.of[MEASURE_DIFFERING]);
    text_put(out, view->facts->has_room ? "],\n\"room\":{" : "],\n\"room\":null");
    if (view->facts->has_room) {
        put_json_room(out, only, view->facts->room);
        text_put(out, "}");
    }
}

static void end_json(const sweep_view *view)
{
    const sweep_totals *totals = &view->totals;
    text *out = view->out;
    text_print(out,
               "],\n\"complete\":%s,\"combinations\":%" PRIu64 ",\"passing\":%" PRIu64
               ",\"invalid\":%" PRIu64 ",\"invalid_reasons\":{",
               totals->rows == view->facts->knobs.rows ? "true" : "false", view->facts->knobs.rows,
               totals->passing, totals->rows - totals->valid);
    for (size_t i = 0; i < totals->reasons.count; i++)
        put_json_member(out, totals->reasons.items[i], as_double((double)totals->skipped.items[i]),
                        i + 1 < totals->reasons.count ? "," : "");
    text_put(out, "}");
    if (view->facts->knobs.count == 1)
        put_ranges(view);
    text_put(out, "}\n");
}

static const struct {
    void (*begin)(const sweep_view *view);
    void (*spell)(const sweep_view *view, row *row);
    const char *between;
    void (*end)(const sweep_view *view);
} formats[] = {[SWEEP_TEXT] = {sweep_table_begin, sweep_table_spell, "", sweep_table_end},
               [SWEEP_CSV] = {begin_csv, spell_csv, "", NULL},
               [SWEEP_JSON] = {begin_json, spell_json, ",\n", end_json},
               [SWEEP_SVG] = {NULL, NULL, "", draw_heat_map}};

void sweep_view_open(sweep_view *view)
{
    if (view->format == SWEEP_TEXT)
        sweep_table_measure(view);
    if (view->format == SWEEP_SVG)
        view->cells = allocate((size_t)view->facts->knobs.rows, sizeof(heat_cell));
}

void sweep_view_spell(const sweep_view *view, row *row)
{
    if (!row->invalid && formats[view->format].spell)
        formats[view->format].spell(view, row);
}

void sweep_view_add(sweep_view *view, const row *row)
{
    totals_add(&view->totals, view->facts, row);
    if (view->cells)
        view->cells[row->number] = (heat_cell){
            row->invalid ? NAN : column_value(view->drawn, &row->measures), true,
            row->invalid != NULL, !row->invalid && row->measures.of[MEASURE_EXPECT_FAILED] == 0};
    if (row->invalid || view->cells)
        return;
    if (view->totals.valid == 1)
        formats[view->format].begin(view);
    else
        text_put(view->out, formats[view->format].between);
    text_add(view->out, row->spelled.bytes, row->spelled.size);
}

void sweep_view_finish(sweep_view *view)
{
    if (view->totals.valid && formats[view->format].end)
        formats[view->format].end(view);
}

void sweep_view_free(sweep_view *view)
{
    totals_free(&view->totals);
    free(view->cells);
}

void say_skipped(text *out, const sweep_totals *totals)
{
    for (size_t i = 0; i < totals->reasons.count; i++)
        text_print(out, "%" PRIu64 " skipped as invalid: %s\n", totals->skipped.items[i],
                   totals->reasons.items[i]);
}
