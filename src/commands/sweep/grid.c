#include "commands/sweep/sweep.h"

#include <stdlib.h>

enum { BATCH_ROWS = 2048 };

static bool decides_as_base(const lab *lab, const measures *measured)
{
    return measured->of[MEASURE_FINGERPRINT] == lab->base.of[MEASURE_FINGERPRINT];
}

/* An affinity that was not given may not be the same as one given at the fallback's value. */
static bool has_one_current_value(lab *lab)
{
    const knob *only = lab->plan.knobs.items;
    measures measured;
    return lab->plan.knobs.count == 1 && only->current >= only->low &&
           only->current <= only->high && !rig_try(lab->rigs[0], &only->current, &measured) &&
           decides_as_base(lab, &measured);
}

sweep_facts facts_of(lab *lab, word_list varied, arena *arena)
{
    const lab_plan *plan = &lab->plan;
    const char **runs = arena_allocate(arena, plan->source_count, sizeof *runs);
    sweep_facts facts = {{runs, plan->source_count},
                         varied,
                         plan->knobs,
                         lab->expectation_count,
                         lab->base,
                         has_one_current_value(lab),
                         .fingerprint = ie_hash_text(plan->expect_profile)};
    for (size_t i = 0; i < plan->source_count; i++) {
        const char *name = run_catalog(lab->takes[i].run)->name;
        runs[i] = name ? name : "";
        facts.fingerprint = ie_mix(facts.fingerprint + lab->takes[i].fingerprint);
    }
    if (facts.has_room)
        facts.room = room_around(lab, &plan->knobs.items->current, 0, decides_as_base);
    return facts;
}

static void try_row(void *context, rig *rig, size_t index)
{
    const sweeper *own = context;
    const knobs *grid = &own->lab->plan.knobs;
    row *tried = &own->rows[index];
    double values[MOST_KNOBS];
    tried->number = own->next + index;
    for (size_t k = 0; k < grid->count; k++)
        values[k] = knob_value(&grid->items[k], knob_place(&grid->items[k], tried->number));
    tried->invalid = rig_try(rig, values, &tried->measures);
    tried->spelled.size = 0;
    own->spell(own->context, tried);
}

batch sweeper_next(sweeper *sweeper)
{
    uint64_t left = sweeper->end - sweeper->next;
    if (!sweeper->rows)
        sweeper->rows = allocate(BATCH_ROWS, sizeof(row));
    size_t done =
        lab_work(sweeper->lab, left < BATCH_ROWS ? (size_t)left : BATCH_ROWS, try_row, sweeper);
    sweeper->next += done;
    return (batch){sweeper->rows, done};
}

void sweeper_free(sweeper *sweeper)
{
    for (size_t i = 0; sweeper->rows && i < BATCH_ROWS; i++)
        text_free(&sweeper->rows[i].spelled);
    free(sweeper->rows);
}

static void extend_plateaus(sweep_totals *totals, const row *row)
{
    plateau *last =
        totals->plateaus.count ? &totals->plateaus.items[totals->plateaus.count - 1] : NULL;
    if (last && last->last + 1 == row->number &&
        last->measures.of[MEASURE_FINGERPRINT] == row->measures.of[MEASURE_FINGERPRINT])
        last->last++;
    else
        APPEND(totals->plateaus) = (plateau){row->number, row->number, row->measures};
}

void totals_add(sweep_totals *totals, const sweep_facts *facts, const row *row)
{
    totals->rows++;
    if (row->invalid) {
        size_t reason = names_add(&totals->reasons, row->invalid);
        AT(totals->skipped, reason)++;
        return;
    }
    totals->valid++;
    totals->passing += row->measures.of[MEASURE_EXPECT_FAILED] == 0;
    if (facts->knobs.count == 1)
        extend_plateaus(totals, row);
}

void totals_free(sweep_totals *totals)
{
    names_free(&totals->reasons);
    free(totals->skipped.items);
    free(totals->plateaus.items);
}
