#include "commands/sweep/cache.h"

#include <stdlib.h>

/* A run that would need more is played afresh for each profile. */
enum { LARGEST_CACHE = 256 << 20 };

static void hash_add(uint64_t *hash, uint64_t value)
{
    *hash = ie_mix(*hash + value + 1);
}

static void hash_number(uint64_t *hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    hash_add(hash, number == number ? bits : 0); /* a NaN's sign differs between processors */
}

static void hash_vectors(uint64_t *hash, ie_vector a, ie_direction b)
{
    const double parts[] = {a.x, a.y, a.z, b.x, b.y, b.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hash_number(hash, parts[i]);
}

static void hash_step(uint64_t *hash, const step *step)
{
    hash_add(hash, (uint64_t)step->inputs.now_ms + step->inputs.observer.seed);
    hash_add(hash, step->observer << 16 | step->inputs.observer.context << 2 | step->origin);
    hash_vectors(hash, step->inputs.observer.position, step->inputs.observer.forward);
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        const ie_candidate *c = &step->inputs.candidates[i];
        hash_add(hash, ie_mix(ie_mix(c->id) + c->tags) + (uint64_t)c->event_time_ms);
        hash_add(hash,
                 (uint64_t)c->event_repeats << 40 ^ (uint64_t)c->max_watchers << 20 ^ c->watchers);
        hash_add(hash, (uint64_t)(c->kind << 9 | c->enabled << 8 | c->priority));
        hash_vectors(hash, c->position, c->bearing);
        hash_vectors(hash, (ie_vector){c->attraction, c->salience, c->perception},
                     (ie_direction){c->max_distance, c->event_strength, c->event_directionality});
    }
}

static void hash_record(baseline *baseline, const record *record)
{
    record_text record_text;
    record_text_open(&record_text, run_catalog(baseline->run), IE_DETAIL_FULL);
    hash_add(&baseline->fingerprint, ie_hash_text(spell_record(&record_text, record)));
    record_text_close(&record_text);
}

/* What the JSON says, however it is laid out. */
static void hash_json(uint64_t *hash, const cJSON *node)
{
    for (; node; node = node->next) {
        hash_add(hash, ie_hash_text(node->string) + 3 * ie_hash_text(node->valuestring));
        hash_add(hash, (uint64_t)node->type);
        hash_number(hash, node->valuedouble);
        hash_json(hash, node->child);
    }
}

static size_t number_of(baseline *baseline, const profile *used)
{
    for (size_t i = baseline->profiles.count; i-- > 0;) {
        if (baseline->profiles.items[i] == used)
            return i;
    }
    APPEND(baseline->profiles) = used;
    return baseline->profiles.count - 1;
}

static size_t bytes_with_scores(const input_cache *inputs)
{
    return inputs->bytes + inputs->entries.count * sizeof(cached_score) +
           2 * inputs->step_count * sizeof(score_bounds);
}

/* With so many candidates, the library's crowd step is quicker than scoring each of them again. */
static bool is_quicker_to_replay(const input_cache *inputs, parameters parameters)
{
    enum { MANY = 16 };
    uint64_t rows_per_scoring = UINT64_MAX;
    EACH (const parameter, own, parameters) {
        if (parameter_changes_scores(own) && own->period < rows_per_scoring && own->count != 1)
            rows_per_scoring = own->period;
    }
    return inputs->widest >= MANY && rows_per_scoring < MANY;
}

/* The policy replay knows the fields up to look_away, and no limit on watchers. */
static bool is_beyond_the_cache(const ie_field *field)
{
    return field && field > &ie_fields[IE_ROW_OF_look_away];
}

static bool can_be_cached(const step *step)
{
    for (const ie_field *field = ie_fields; step->profile && field < ie_fields + IE_FIELD_COUNT;
         field++) {
        if (is_beyond_the_cache(field) &&
            !ie_field_is_left_out(field, &step->profile->prepared.profile))
            return false;
    }
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        if (step->inputs.candidates[i].max_watchers)
            return false;
    }
    return true;
}

static void add_step(baseline *baseline, const step *step, parameters parameters)
{
    size_t profile = step->profile ? number_of(baseline, step->profile) : 0;
    if (!baseline->source->scenario)
        hash_step(&baseline->fingerprint, step);
    if (!baseline->is_cached)
        return;
    input_cache_add(&baseline->inputs, step, profile);
    if (!can_be_cached(step) || bytes_with_scores(&baseline->inputs) > LARGEST_CACHE ||
        (baseline->source->scenario && is_quicker_to_replay(&baseline->inputs, parameters))) {
        baseline->is_cached = false;
        input_cache_free(&baseline->inputs);
    }
}

static void read_scenario(baseline *baseline, const scenario *scenario, const evaluator_plan *plan)
{
    baseline->inputs = (input_cache){scenario, cadence_of(scenario, plan->overrides.hz),
                                     .expect_profile = plan->expect_profile};
    hash_json(&baseline->fingerprint, scenario->document.root);
    hash_number(&baseline->fingerprint, baseline->inputs.cadence.hz);
    /* Decisions that reach the map can move roamers, and so change the inputs that follow. */
    baseline->is_cached &= scenario->tuning.on_lost.count == 0;
    EACH (const expectation, expected, scenario->expect) {
        if (!same_text(expected->profile.text, plan->expect_profile))
            continue;
        int64_t last_ms = ms_or(expected->at, ms_or(expected->to, INT64_MAX));
        if (last_ms > baseline->last_tested_ms)
            baseline->last_tested_ms = last_ms;
        baseline->is_cached &= !is_about_the_map(expected);
    }
}

static void score_base(baseline *baseline)
{
    ie_prepared *prepared = allocate(baseline->profiles.count, sizeof *prepared);
    for (size_t i = 0; i < baseline->profiles.count; i++)
        prepared[i] = baseline->profiles.items[i]->prepared;
    score_inputs(&baseline->inputs, prepared, &baseline->scores);
    free(prepared);
}

static bool varies_a_profile(parameters parameters)
{
    bool does = false;
    EACH (const parameter, own, parameters)
        does |= !is_of_the_search(&own->setting);
    return does;
}

bool baseline_open(baseline *baseline, const evaluator_plan *plan, size_t number, text *problem)
{
    source *source = plan->sources[number];
    const scenario *scenario = source->scenario;
    bool steps_again =
        scenario || (varies_a_profile(plan->parameters) && !source->outline.only_a_map);
    /* Which answers a crowd's steps need depends on the profile, so only a replay can tell. */
    bool is_of_frames = !scenario && source->outline.detail == IE_DETAIL_FRAMES;
    *baseline = (struct baseline){
        .source = source,
        .options = {plan->overrides, plan->windows ? &plan->windows[number] : NULL,
                    .candidates = is_of_frames,
                    .least = steps_again ? IE_DETAIL_INPUTS : IE_DETAIL_STEPS,
                    .step_again = steps_again},
        .is_of_frames = is_of_frames,
        .last_tested_ms = INT64_MIN,
        .is_cached = !plan->in_full && !is_of_frames};
    EACH (const parameter, own, plan->parameters)
        baseline->is_cached &=
            !is_of_the_search(&own->setting) && !is_beyond_the_cache(own->setting.field);
    if (!(baseline->run = run_open(source, &baseline->options, problem)))
        return false;
    judge *judge = scenario ? judge_open(scenario, plan->overrides.hz, plan->expect_profile) : NULL;
    if (scenario)
        read_scenario(baseline, scenario, plan);
    for (const record *record; (record = run_next(baseline->run));) {
        if (record->type == RECORD_STEP)
            add_step(baseline, record->step, plan->parameters);
        else if (record->type == RECORD_PROFILE)
            number_of(baseline, record->profile);
        else if (note_of(record, NOTE_PART))
            input_cache_leave(&baseline->inputs, NOT_FOUND, record->note);
        else if (note_of(record, NOTE_LEAVE))
            input_cache_leave(
                &baseline->inputs,
                names_find(&run_catalog(baseline->run)->observers, record->note->observer),
                record->note);
        if (record->type == RECORD_PROFILE || map_note_of(record))
            hash_record(baseline, record);
        if (judge)
            judge_record(judge, record);
        meter_record(&baseline->base, &baseline->base, source, baseline->run, record);
    }
    meter_record(&baseline->base, &baseline->base, source, baseline->run, NULL);
    baseline->expectation_count = judge ? judge_expectation_count(judge) : 0;
    baseline->failed_count = judge ? judge_finish(judge).failed : 0;
    judge_close(judge);
    baseline->tags = run_catalog(baseline->run)->tags;
    if (baseline->is_cached)
        score_base(baseline);
    return !run_failed(baseline->run);
}

void add_run_measures(const baseline *baseline, const meter *meter, size_t failed, measures *sum)
{
    const search_meter *base = &baseline->base.search;
    meter_read(meter, &baseline->base, sum);
    /* A run is cached only if nothing that is varied can change its search. */
    search_meter_read(baseline->is_cached ? base : &meter->search, base, sum);
    sum->of[MEASURE_EXPECT_FAILED] += failed;
    sum->of[MEASURE_FRAMES] += baseline->is_of_frames;
}

void baseline_free(baseline *baseline)
{
    run_close(baseline->run);
    free(baseline->profiles.items);
    meter_free(&baseline->base);
    input_cache_free(&baseline->inputs);
    score_cache_free(&baseline->scores);
}
