#include "commands/sweep/grid.h"
#include "commands/sweep/cache.h"

/* An affinity that was not given may not be the same as one given at the fallback's value. */
static bool has_one_current_value(evaluator *evaluator)
{
    const parameter *only = evaluator->plan.parameters.items;
    return evaluator->plan.parameters.count == 1 && only->current >= only->low &&
           only->current <= only->high &&
           values_meet(evaluator, &only->current, DECIDES_AS_BASE, &(range_end){0});
}

sweep_facts facts_of(evaluator *evaluator, word_list varied, arena *arena)
{
    const evaluator_plan *plan = &evaluator->plan;
    const char **runs = arena_allocate(arena, plan->source_count, sizeof *runs);
    sweep_facts facts = {.runs = {runs, plan->source_count},
                         .varied = varied,
                         .parameters = plan->parameters,
                         .expectation_count = evaluator->expectations.count,
                         .base = evaluator->base,
                         .has_passing_range = has_one_current_value(evaluator),
                         .fingerprint = ie_hash_text(plan->expect_profile)};
    for (size_t i = 0; i < plan->source_count; i++) {
        const char *name = run_catalog(evaluator->baselines[i].run)->name;
        runs[i] = name ? name : "";
        facts.fingerprint = ie_mix(facts.fingerprint + evaluator->baselines[i].fingerprint);
    }
    if (facts.has_passing_range)
        facts.passing =
            passing_range_around(evaluator, &plan->parameters.items->current, 0, DECIDES_AS_BASE);
    return facts;
}

typedef struct row_batch {
    evaluator *evaluator;
    const sweep_view *view;
    uint64_t first;
    grid_row *rows;
} row_batch;

static void measure_row(void *context, size_t job, size_t index)
{
    const row_batch *batch = context;
    const parameters *grid = &batch->evaluator->plan.parameters;
    grid_row *row = &batch->rows[index];
    double values[MOST_PARAMETERS];
    row->number = batch->first + index;
    for (size_t k = 0; k < grid->count; k++)
        values[k] = value_in_row(&grid->items[k], row->number);
    row->invalid = evaluate(batch->evaluator, job, values, &row->measures, NULL);
    if (batch->view)
        sweep_view_spell(batch->view, row);
}

size_t measure_rows(evaluator *evaluator, const sweep_view *view, uint64_t first, grid_row *rows,
                    size_t count)
{
    return evaluator_share_out(evaluator, count, measure_row,
                               &(row_batch){evaluator, view, first, rows});
}
