#include "commands/sweep/cache.h"

#include <stdlib.h>

/* What one thread keeps for one run. */
typedef struct worker_run {
    const baseline *baseline;
    draft *drafts;
    ie_prepared *prepared;
    bool has_invalid_base; /* only a recording can; its steps have no base score_cache */
    score_cache scores;
    meter meter;
    judge *judge;
} worker_run;

typedef struct worker {
    const evaluator_plan *plan;
    worker_run *runs;
    bool changes_scores, has_scored;
    double scored[MOST_PARAMETERS];
    policy_replay *replay;
} worker;

static worker_run worker_run_of(const baseline *baseline, const evaluator_plan *plan)
{
    worker_run made = {baseline, allocate(baseline->profiles.count, sizeof(draft)),
                       .prepared = allocate(baseline->profiles.count, sizeof(ie_prepared))};
    for (size_t i = 0; i < baseline->profiles.count; i++) {
        made.drafts[i] = draft_from(baseline->profiles.items[i]);
        made.drafts[i].fields.contexts = made.drafts[i].contexts.items;
        made.has_invalid_base |= !baseline->profiles.items[i]->prepared.valid;
    }
    if (baseline->expectation_count)
        made.judge =
            judge_open(baseline->source->scenario, plan->overrides.hz, plan->expect_profile);
    return made;
}

static worker *worker_open(const evaluator *evaluator)
{
    worker *made = allocate(1, sizeof *made);
    made->plan = &evaluator->plan;
    made->replay = policy_replay_open();
    made->runs = allocate(evaluator->plan.source_count, sizeof(worker_run));
    for (size_t i = 0; i < evaluator->plan.source_count; i++)
        made->runs[i] = worker_run_of(&evaluator->baselines[i], &evaluator->plan);
    EACH (const parameter, own, evaluator->plan.parameters)
        made->changes_scores |= parameter_changes_scores(own);
    return made;
}

void worker_close(worker *worker)
{
    if (!worker)
        return;
    for (worker_run *own = worker->runs; own < worker->runs + worker->plan->source_count; own++) {
        for (size_t i = 0; i < own->baseline->profiles.count; i++)
            draft_free(&own->drafts[i]);
        free(own->drafts);
        free(own->prepared);
        score_cache_free(&own->scores);
        meter_free(&own->meter);
        if (own->judge)
            judge_close(own->judge);
    }
    policy_replay_close(worker->replay);
    free(worker->runs);
    free(worker);
}

static const char *set_parameters(worker_run *own, parameters parameters, const double *values)
{
    const baseline *baseline = own->baseline;
    for (size_t i = 0; i < baseline->profiles.count; i++) {
        for (size_t k = 0; k < parameters.count; k++) {
            /* It only reads a table that has the tag. */
            if (parameter_applies(baseline, &parameters.items[k], baseline->profiles.items[i]))
                setting_apply(&parameters.items[k].setting, values[k], &own->drafts[i],
                              (tag_table *)&baseline->tags);
        }
        if (ie_prepare(&own->drafts[i].fields, &own->prepared[i]) != IE_OK &&
            baseline->profiles.items[i]->prepared.valid)
            return ie_profile_problem(&own->drafts[i].fields);
    }
    return NULL;
}

static bool needs_new_scores(worker *worker, const double *values)
{
    bool stale = worker->changes_scores && !worker->has_scored;
    for (size_t k = 0; k < worker->plan->parameters.count; k++) {
        stale |= parameter_changes_scores(&worker->plan->parameters.items[k]) &&
                 values[k] != worker->scored[k];
        worker->scored[k] = values[k];
    }
    worker->has_scored = true;
    return stale;
}

static void replay_from_cache(worker *worker, worker_run *own, bool stale)
{
    const baseline *baseline = own->baseline;
    if (stale || own->has_invalid_base)
        score_inputs(&baseline->inputs, own->prepared, &own->scores);
    bool has_own_scores = worker->changes_scores || own->has_invalid_base;
    replay_policy(worker->replay,
                  (policy_run){&baseline->inputs, has_own_scores ? &own->scores : &baseline->scores,
                               own->prepared, &own->meter, own->judge});
}

/* The base settings, and then the parameters as --set would take them. */
static word_list settings_for(const evaluator_plan *plan, const baseline *baseline,
                              const double *values, arena *arena)
{
    size_t count = plan->overrides.settings.count;
    const char **words = arena_allocate(arena, count + plan->parameters.count, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = plan->overrides.settings.items[i];
    for (size_t k = 0; k < plan->parameters.count; k++) {
        const parameter *own = &plan->parameters.items[k];
        size_t profile = 0;
        while (profile < baseline->profiles.count &&
               !parameter_applies(baseline, own, baseline->profiles.items[profile]))
            profile++;
        if (profile == baseline->profiles.count)
            continue;
        size_t size = strlen(own->name) + sizeof(spelled) + 1;
        char *word = arena_allocate(arena, size, 1);
        snprintf(word, size, "%s=%s", own->name, parameter_spell(own, values[k]).text);
        words[count++] = word;
    }
    return (word_list){words, count};
}

static bool replay_in_full(const evaluator_plan *plan, worker_run *own, const double *values)
{
    arena arena = {0};
    text problem = {0};
    run_options options = {plan->overrides, .step_again = true,
                           .candidates = own->judge && judge_needs_candidates(own->judge)};
    options.overrides.settings = settings_for(plan, own->baseline, values, &arena);
    run *run = run_open(own->baseline->source, &options, &problem);
    for (const record *record; run && (record = run_next(run));) {
        if (record->type == RECORD_STEP)
            meter_steps(&own->meter, record->step, 1);
        if (own->judge)
            judge_record(own->judge, record);
    }
    bool worked = run_close(run);
    text_free(&problem);
    arena_free(&arena);
    return worked;
}

const char *evaluate(evaluator *evaluator, size_t job, const double *values, measures *measured,
                     verdict *verdicts)
{
    if (!evaluator->workers[job])
        evaluator->workers[job] = worker_open(evaluator);
    worker *worker = evaluator->workers[job];
    worker_run *end = worker->runs + worker->plan->source_count;
    *measured = (measures){0};
    for (worker_run *own = worker->runs; own < end; own++) {
        const char *invalid = set_parameters(own, worker->plan->parameters, values);
        if (invalid)
            return invalid;
    }
    bool stale = needs_new_scores(worker, values), worked = true;
    for (worker_run *own = worker->runs; own < end; own++) {
        meter_restart(&own->meter);
        if (own->judge)
            judge_restart(own->judge);
        if (own->baseline->is_cached)
            replay_from_cache(worker, own, stale);
        else
            worked &= replay_in_full(worker->plan, own, values);
        meter_read(&own->meter, &own->baseline->base, measured);
        struct verdicts found = own->judge ? judge_finish(own->judge) : (struct verdicts){0};
        measured->of[MEASURE_EXPECT_FAILED] += found.failed;
        for (size_t i = 0; verdicts && i < found.count; i++)
            *verdicts++ = found.items[i];
    }
    return worked ? NULL : "a run could not be replayed";
}

bool find_varied_profile(const evaluator *evaluator, parameters parameters, size_t nth,
                         varied_profile *found)
{
    for (size_t i = 0; i < evaluator->plan.source_count; i++) {
        const baseline *own = &evaluator->baselines[i];
        for (size_t number = 0; number < own->profiles.count; number++) {
            *found = (varied_profile){*own->profiles.items[number], &own->tags, own->source};
            found->profile.prepared = evaluator->workers[0]->runs[i].prepared[number];
            bool applies = false;
            EACH (const parameter, varied, parameters)
                applies |= parameter_applies(own, varied, &found->profile);
            if (applies && nth-- == 0)
                return true;
        }
    }
    return false;
}
