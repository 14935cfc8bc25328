/* A sweep for the terminal. Rows are written as they come, so widths are settled beforehand. */
#include "commands/sweep/output.h"

#include <inttypes.h>
#include <math.h>

typedef struct heading {
    text upper;
    const char *lower;
} heading;

/* "switch" over "margin", or a context over its tag. */
static heading heading_of(const knob *knob)
{
    const setting *setting = &knob->setting;
    heading made = {.lower = setting->tag ? setting->tag : "fallback"};
    if (setting->profile)
        text_print(&made.upper, "%s.", setting->profile);
    if (!setting->field) {
        text_print(&made.upper, "%s", setting->context);
        return made;
    }
    const char *name = setting->field->name, *gap = strchr(name, '_');
    text_add(&made.upper, name, gap ? (size_t)(gap - name) : 0);
    made.lower = gap ? gap + 1 : name;
    return made;
}

static void widen(int *width, const char *words, size_t spare)
{
    int needed = (int)(display_width(words) + spare);
    *width = needed > *width ? needed : *width;
}

/* With zeros at the end, so that the points line up. */
static spelled padded(const sweep_view *view, size_t knob, double value)
{
    if (isnan(value))
        return (spelled){"mixed"};
    spelled number = knob_spell(&view->facts->knobs.items[knob], value);
    size_t whole = strcspn(number.text, "."), length = strlen(number.text);
    size_t wanted = view->knob_decimals[knob] ? whole + 1 + (size_t)view->knob_decimals[knob] : 0;
    for (; length < wanted && length + 1 < sizeof number.text && !strchr(number.text, 'e');
         length++)
        memcpy(number.text + length, length == whole ? "." : "0", 2);
    return number;
}

static spelled padded_in_row(const sweep_view *view, size_t k, uint64_t row)
{
    const knob *own = &view->facts->knobs.items[k];
    return padded(view, k, knob_value(own, knob_place(own, row)));
}

/* The last few values of a range have as many digits as any. */
static void measure_knob(sweep_view *view, size_t k)
{
    enum { SAMPLES = 10 };
    const knob *own = &view->facts->knobs.items[k];
    int *width = &view->knob_widths[k];
    for (uint64_t i = 0; i < own->count && (own->list || i < SAMPLES); i++) {
        spelled number = knob_spell(own, knob_value(own, own->count - 1 - i));
        const char *point = strchr(number.text, '.');
        widen(&view->knob_decimals[k], point ? point + 1 : "", 0);
    }
    heading words = heading_of(own);
    widen(width, text_string(&words.upper), 0);
    widen(width, words.lower, 0);
    widen(width, padded(view, k, own->current).text, 0);
    widen(width, padded(view, k, knob_value(own, own->count - 1)).text, 0);
    text_free(&words.upper);
}

void sweep_table_measure(sweep_view *view)
{
    const sweep_facts *facts = view->facts;
    for (size_t k = 0; k < facts->knobs.count; k++)
        measure_knob(view, k);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const column *own = &columns[i];
        bool is_steps = own->counts == MEASURE_DIFFERING;
        double usual =
            is_steps ? (double)facts->base.of[MEASURE_STEPS] : column_value(own, &facts->base);
        widen(&view->column_widths[i], own->upper, 0);
        widen(&view->column_widths[i], own->lower, 0);
        widen(&view->column_widths[i],
              own->unit == UNIT_COUNT ? column_brief(own, usual).text : "0.00s",
              own->unit == UNIT_COUNT && !is_steps ? 2 : 0);
    }
}

static void put_cell(text *out, const char *words, int width)
{
    text_put(out, " ");
    text_pad(out, words, -width);
}

static void put_measures(const sweep_view *view, text *out, const measures *measured)
{
    text_put(out, " ");
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        double value = column_value(&columns[i], measured);
        bool is_verdict = columns[i].counts == MEASURE_EXPECT_FAILED;
        if (is_verdict && view->facts->expectation_count)
            text_style(out, value > 0 ? BAD : GOOD);
        put_cell(
            out,
            column_brief(&columns[i], is_verdict && !view->facts->expectation_count ? NAN : value)
                .text,
            view->column_widths[i]);
    }
    text_style(out, PLAIN);
    text_put(out, "\n");
}

static void put_headings(const sweep_view *view, bool upper)
{
    text *out = view->out;
    text_style(out, DIM);
    text_put(out, "    ");
    for (size_t k = 0; k < view->facts->knobs.count; k++) {
        heading words = heading_of(&view->facts->knobs.items[k]);
        put_cell(out, upper ? text_string(&words.upper) : words.lower, view->knob_widths[k]);
        text_free(&words.upper);
    }
    text_put(out, " ");
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        put_cell(out, upper ? columns[i].upper : columns[i].lower, view->column_widths[i]);
    text_style(out, PLAIN);
    text_put(out, "\n");
}

void sweep_table_begin(const sweep_view *view)
{
    const sweep_facts *facts = view->facts;
    uint64_t steps = facts->base.of[MEASURE_STEPS];
    text *out = view->out;
    text_style(out, BOLD);
    say_runs(out, facts->runs);
    text_style(out, PLAIN);
    text_print(out, ": %" PRIu64 " profile%s, %" PRIu64 " step%s each\n\n", facts->knobs.rows,
               plural(facts->knobs.rows), steps, plural(steps));
    put_headings(view, true);
    put_headings(view, false);
    text_style(out, ACCENT);
    text_put(out, "base");
    for (size_t k = 0; k < facts->knobs.count; k++)
        put_cell(out, padded(view, k, facts->knobs.items[k].current).text, view->knob_widths[k]);
    put_measures(view, out, &facts->base);
}

void sweep_table_spell(const sweep_view *view, row *row)
{
    row->spelled.color = view->out->color;
    text_put(&row->spelled, "    ");
    for (size_t k = 0; k < view->facts->knobs.count; k++)
        put_cell(&row->spelled, padded_in_row(view, k, row->number).text, view->knob_widths[k]);
    put_measures(view, &row->spelled, &row->measures);
}

/* A value that is alone in its decisions is a row of the table already. */
static void put_plateaus(const sweep_view *view)
{
    const knob *only = view->facts->knobs.items;
    int width = view->knob_widths[0];
    text *out = view->out;
    bool begun = false;
    EACH (const plateau, range, view->totals.plateaus) {
        const uint64_t *of = range->measures.of;
        uint64_t changes = changes_in(&range->measures), differing = of[MEASURE_DIFFERING];
        if (range->first == range->last)
            continue;
        if (!begun)
            text_print(out, "\nThe decisions do not change with %s from\n", only->name);
        begun = true;
        text_put(out, "    ");
        put_cell(out, padded_in_row(view, 0, range->first).text, width);
        text_put(out, " to ");
        text_pad(out, padded_in_row(view, 0, range->last).text, width);
        text_print(out, "  %" PRIu64 " change%s, ", changes, plural(changes));
        if (of[MEASURE_FINGERPRINT] == view->facts->base.of[MEASURE_FINGERPRINT])
            text_put(out, "just as with the base\n");
        else
            text_print(out, "%" PRIu64 " step%s unlike the base\n", differing, plural(differing));
    }
}

static void put_room(const sweep_view *view)
{
    const knob *only = view->facts->knobs.items;
    text *out = view->out;
    text_print(out, "%s is ", only->name);
    say_value(out, only, only->current);
    if (view->facts->room.low == view->facts->room.high) {
        text_put(out,
                 ", and has no room: the next value either way decides otherwise, or is invalid\n");
        return;
    }
    text_put(out, ", and gives the same decisions from ");
    say_room(out, only, view->facts->room);
    text_put(out, "\n");
}

void sweep_table_end(const sweep_view *view)
{
    const sweep_facts *facts = view->facts;
    const sweep_totals *totals = &view->totals;
    text *out = view->out;
    put_plateaus(view);
    text_print(out, "\n%" PRIu64 " profile%s measured", totals->valid, plural(totals->valid));
    if (totals->rows < facts->knobs.rows)
        text_put(out, " before the interrupt");
    if (facts->expectation_count)
        text_print(out, "; %" PRIu64 " meet%s %s %" PRIu64 " expectation%s", totals->passing,
                   totals->passing == 1 ? "s" : "", facts->expectation_count == 1 ? "the" : "all",
                   facts->expectation_count, plural(facts->expectation_count));
    text_put(out, "\n");
    say_skipped(out, totals);
    if (facts->has_room)
        put_room(view);
}
