#include "commands/sweep/cache.h"

#include <stdlib.h>

/* A scenario that would need more is played afresh for each profile. A trace cannot be. */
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
    hash_add(hash, (uint64_t)step->inputs.now_ms);
    hash_add(hash, step->observer << 16 | step->inputs.observer.context << 2 | step->origin);
    hash_vectors(hash, step->inputs.observer.position, step->inputs.observer.forward);
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        const ie_candidate *c = &step->inputs.candidates[i];
        hash_add(hash, ie_mix(ie_mix(c->id) + c->tags) + (uint64_t)c->event_time_ms);
        hash_add(hash, (uint64_t)(c->kind << 9 | c->enabled << 8 | c->priority));
        hash_vectors(hash, c->position, c->bearing);
        hash_vectors(hash, (ie_vector){c->attraction, c->salience, c->perception},
                     (ie_direction){c->max_distance, c->event_strength, c->event_directionality});
    }
}

static void hash_profile(baseline *baseline, const record *record)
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

static void add_step(baseline *baseline, const step *step)
{
    meter_base_step(&baseline->base, step);
    if (!baseline->source->scenario)
        hash_step(&baseline->fingerprint, step);
    if (baseline->is_cached)
        input_cache_add(&baseline->inputs, step, number_of(baseline, step->profile));
    if (baseline->source->scenario && bytes_with_scores(&baseline->inputs) > LARGEST_CACHE) {
        baseline->is_cached = false;
        input_cache_free(&baseline->inputs);
    }
}

/* Decisions that reach the map can move roamers, and so change the inputs that follow. */
static bool needs_the_map(const scenario *scenario, const char *expect_profile)
{
    bool needs = false;
    EACH (const observer, own, scenario->observers)
        needs |= own->on_lost.node != NULL;
    EACH (const expectation, expected, scenario->expect)
        needs |= is_about_the_map(expected) && same_text(expected->profile.text, expect_profile);
    return needs;
}

static void score_base(baseline *baseline)
{
    ie_prepared *prepared = allocate(baseline->profiles.count, sizeof *prepared);
    for (size_t i = 0; i < baseline->profiles.count; i++)
        prepared[i] = baseline->profiles.items[i]->prepared;
    score_inputs(&baseline->inputs, prepared, &baseline->scores);
    free(prepared);
}

bool baseline_open(baseline *baseline, source *source, const evaluator_plan *plan, text *problem)
{
    const overrides *overrides = &plan->overrides;
    const char *expect_profile = plan->expect_profile;
    const scenario *scenario = source->scenario;
    run_options options = {*overrides, .least = IE_DETAIL_INPUTS, .step_again = true};
    *baseline =
        (struct baseline){source, run_open(source, &options, problem), .is_cached = !plan->in_full};
    if (!baseline->run)
        return false;
    judge *judge = scenario ? judge_open(scenario, overrides->hz, expect_profile) : NULL;
    if (scenario) {
        baseline->inputs = (input_cache){scenario, cadence_of(scenario, overrides->hz),
                                         .expect_profile = expect_profile};
        baseline->is_cached &= !needs_the_map(scenario, expect_profile);
        hash_json(&baseline->fingerprint, scenario->document.root);
        hash_number(&baseline->fingerprint, baseline->inputs.cadence.hz);
    }
    for (const record *record; (record = run_next(baseline->run));) {
        if (judge)
            judge_record(judge, record);
        if (record->type == RECORD_STEP) {
            add_step(baseline, record->step);
        } else if (record->type == RECORD_PROFILE) {
            number_of(baseline, record->profile);
            hash_profile(baseline, record);
        }
    }
    if (judge) {
        baseline->expectation_count = judge_expectation_count(judge);
        baseline->failed_count = judge_finish(judge).failed;
        judge_close(judge);
    }
    baseline->tags = run_catalog(baseline->run)->tags;
    if (baseline->is_cached)
        score_base(baseline);
    return !run_failed(baseline->run);
}

void baseline_free(baseline *baseline)
{
    run_close(baseline->run);
    free(baseline->profiles.items);
    meter_free(&baseline->base);
    input_cache_free(&baseline->inputs);
    score_cache_free(&baseline->scores);
}

bool parameter_applies(const baseline *baseline, const parameter *parameter, const profile *profile)
{
    bool has_tag = !parameter->setting.tag;
    for (unsigned bit = 0; !has_tag && bit < baseline->tags.count; bit++)
        has_tag = same_text(baseline->tags.names[bit], parameter->setting.tag);
    return has_tag && parameter_reaches(parameter, profile);
}
