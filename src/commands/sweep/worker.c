#include "commands/sweep/cache.h"

#include <stdlib.h>

/* What one thread keeps for one run. */
typedef struct worker_run {
    const baseline *baseline;
    draft *drafts;
    uint32_t *applies; /* for each profile, a bit for each parameter */
    ie_prepared *prepared;
    bool has_invalid_base; /* only a recording can; its steps have no base scores */
    score_cache scores;
    meter meter;
    judge *judge;
} worker_run;

typedef struct known_answer {
    const char *invalid;
    const uint64_t *misses;
} known_answer;

typedef struct worker {
    const evaluator *evaluator;
    const evaluator_plan *plan;
    worker_run *runs;
    bool changes_scores, has_scored;
    double scored[MOST_PARAMETERS];
    policy_replay *replay;
    names reasons, tried;
    ARRAY(known_answer) answers; /* numbered as the values tried */
    arena arena;
} worker;

static worker_run worker_run_of(const baseline *baseline, const evaluator_plan *plan)
{
    worker_run made = {baseline, allocate(baseline->profiles.count, sizeof(draft)),
                       .applies = allocate(baseline->profiles.count, sizeof(uint32_t)),
                       .prepared = allocate(baseline->profiles.count, sizeof(ie_prepared))};
    for (size_t i = 0; i < baseline->profiles.count; i++) {
        made.drafts[i] = draft_from(baseline->profiles.items[i]);
        made.drafts[i].fields.contexts = made.drafts[i].contexts.items;
        for (size_t k = 0; k < plan->parameters.count; k++)
            made.applies[i] |=
                (uint32_t)parameter_applies(&plan->parameters.items[k], baseline->profiles.items[i],
                                            &baseline->tags)
                << k;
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
    made->evaluator = evaluator;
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
        free(own->applies);
        free(own->prepared);
        score_cache_free(&own->scores);
        meter_free(&own->meter);
        judge_close(own->judge);
    }
    policy_replay_close(worker->replay);
    names_free(&worker->reasons);
    names_free(&worker->tried);
    free(worker->answers.items);
    arena_free(&worker->arena);
    free(worker->runs);
    free(worker);
}

static const char *set_parameters(worker_run *own, parameters parameters, const double *values)
{
    const baseline *baseline = own->baseline;
    for (size_t i = 0; i < baseline->profiles.count; i++) {
        for (size_t k = 0; k < parameters.count; k++) {
            /* It only reads a table that has the tag. */
            if (own->applies[i] >> k & 1)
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

overrides overrides_with(const evaluator *evaluator, const double *values, arena *arena)
{
    overrides made = evaluator->plan.overrides;
    parameters parameters = evaluator->plan.parameters;
    const char **words =
        arena_allocate(arena, made.settings.count + parameters.count, sizeof *words);
    size_t count = 0;
    EACH (const char *const, word, made.settings)
        words[count++] = *word;
    EACH (const parameter, own, parameters)
        words[count++] = setting_word(&own->setting, *values++, arena);
    made.settings = (word_list){words, count};
    return made;
}

/* With nothing to measure, it stops once the expectations are settled. Returns NULL, or why it
 * failed. */
static const char *replay_in_full(worker *worker, worker_run *own, const double *values,
                                  measures *measured)
{
    const baseline *baseline = own->baseline;
    arena arena = {0};
    text problem = {0};
    run_options options = {overrides_with(worker->evaluator, values, &arena),
                           baseline->options.window,
                           .candidates = own->judge && judge_needs_candidates(own->judge),
                           .only_changes = true, .step_again = baseline->options.step_again};
    run *run = run_open(baseline->source, &options, &problem);
    for (const record *record; run && (record = run_next(run));) {
        int64_t time_ms;
        if (measured)
            meter_record(&own->meter, &baseline->base, baseline->source, run, record);
        else if (record_time(record, &time_ms) && time_ms > baseline->last_tested_ms)
            break;
        if (own->judge)
            judge_record(own->judge, record);
    }
    if (run && measured) {
        meter_record(&own->meter, &baseline->base, baseline->source, run, NULL);
        measured->of[MEASURE_UNANSWERED] += run_counted(run).unanswered;
    }
    const char *why = NULL;
    if (!run_close(run)) {
        const char *said = text_string(&problem);
        why = names_keep(&worker->reasons, arena_text(&arena, said, strcspn(said, "\n")));
    }
    text_free(&problem);
    arena_free(&arena);
    return why;
}

static worker *worker_for(evaluator *evaluator, size_t job)
{
    if (!evaluator->workers[job])
        evaluator->workers[job] = worker_open(evaluator);
    return evaluator->workers[job];
}

/* One end would push the other along, and so be reported with a value that it does not have. */
static const char *crossed_span(parameters parameters, const double *values)
{
    for (size_t i = 0; i < parameters.count; i++) {
        setting other_end = parameters.items[i].setting;
        if (other_end.end != MIN_END)
            continue;
        other_end.end = MAX_END;
        for (size_t k = 0; k < parameters.count; k++) {
            if (values[k] < values[i] && settings_overlap(&other_end, &parameters.items[k].setting))
                return "a span's min may not be above its max";
        }
    }
    return NULL;
}

/* `measured` may be NULL. */
static const char *play_runs(worker *worker, const double *values, measures *measured,
                             verdict *verdicts)
{
    worker_run *end = worker->runs + worker->plan->source_count;
    const char *invalid = crossed_span(worker->plan->parameters, values);
    for (worker_run *own = worker->runs; own < end && !invalid; own++)
        invalid = set_parameters(own, worker->plan->parameters, values);
    bool stale = !invalid && needs_new_scores(worker, values);
    for (worker_run *own = worker->runs; own < end && !invalid; own++) {
        const baseline *baseline = own->baseline;
        meter_restart(&own->meter);
        if (own->judge)
            judge_restart(own->judge);
        if (baseline->is_cached)
            replay_from_cache(worker, own, stale);
        else
            invalid = replay_in_full(worker, own, values, measured);
        struct verdicts found = own->judge ? judge_finish(own->judge) : (struct verdicts){0};
        for (size_t i = 0; verdicts && i < found.count; i++)
            *verdicts++ = found.items[i];
        if (measured)
            add_run_measures(baseline, &own->meter, found.failed, measured);
    }
    worker->has_scored &= !stale || !invalid;
    return invalid;
}

const char *evaluate(evaluator *evaluator, size_t job, const double *values, measures *measured,
                     verdict *verdicts)
{
    *measured = (measures){0};
    return play_runs(worker_for(evaluator, job), values, measured, verdicts);
}

const char *count_misses(evaluator *evaluator, size_t job, const double *values,
                         const uint64_t **misses)
{
    worker *worker = worker_for(evaluator, job);
    size_t count = evaluator->expectations.count;
    text key = {0};
    for (size_t k = 0; k < evaluator->plan.parameters.count; k++)
        text_print(&key, "%s ", as_double(values[k]).text);
    size_t number = names_add(&worker->tried, text_string(&key));
    text_free(&key);
    if (number == worker->answers.count) {
        verdict *verdicts = allocate(count, sizeof *verdicts);
        uint64_t *counted = arena_allocate(&worker->arena, count, sizeof *counted);
        const char *invalid = play_runs(worker, values, NULL, verdicts);
        for (size_t i = 0; i < count; i++)
            counted[i] = verdicts[i].misses;
        APPEND(worker->answers) = (known_answer){invalid, counted};
        free(verdicts);
    }
    *misses = worker->answers.items[number].misses;
    return worker->answers.items[number].invalid;
}
