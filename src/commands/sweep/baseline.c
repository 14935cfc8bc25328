#include "commands/sweep/sweep.h"

#include <stdlib.h>

/* A scenario that would need more is played afresh for each profile. A trace cannot be. */
enum { LARGEST_TAPE = 256 << 20 };

static void stir(uint64_t *hash, uint64_t value)
{
    *hash = ie_mix(*hash + value + 1);
}

static void stir_number(uint64_t *hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    stir(hash, number == number ? bits : 0); /* a NaN's sign differs between processors */
}

static void stir_vectors(uint64_t *hash, ie_vector a, ie_direction b)
{
    const double parts[] = {a.x, a.y, a.z, b.x, b.y, b.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stir_number(hash, parts[i]);
}

static void stir_step(uint64_t *hash, const step *step)
{
    stir(hash, (uint64_t)step->inputs.now_ms);
    stir(hash, step->observer << 16 | step->inputs.observer.context << 2 | step->origin);
    stir_vectors(hash, step->inputs.observer.position, step->inputs.observer.forward);
    for (size_t i = 0; step->inputs.candidates && i < step->inputs.count; i++) {
        const ie_candidate *c = &step->inputs.candidates[i];
        stir(hash, ie_mix(ie_mix(c->id) + c->tags) + (uint64_t)c->event_time_ms);
        stir(hash, (uint64_t)(c->kind << 9 | c->enabled << 8 | c->priority));
        stir_vectors(hash, c->position, c->bearing);
        stir_vectors(hash, (ie_vector){c->attraction, c->salience, c->perception},
                     (ie_direction){c->max_distance, c->event_strength, c->event_directionality});
    }
}

static void stir_profile(take *take, const record *record)
{
    record_text record_text;
    record_text_open(&record_text, run_catalog(take->run), IE_DETAIL_FULL);
    stir(&take->fingerprint, ie_hash_text(spell_record(&record_text, record)));
    record_text_close(&record_text);
}

/* What the JSON says, however it is laid out. */
static void stir_json(uint64_t *hash, const cJSON *node)
{
    for (; node; node = node->next) {
        stir(hash, ie_hash_text(node->string) + 3 * ie_hash_text(node->valuestring));
        stir(hash, (uint64_t)node->type);
        stir_number(hash, node->valuedouble);
        stir_json(hash, node->child);
    }
}

static size_t number_of(take *take, const profile *used)
{
    for (size_t i = take->profiles.count; i-- > 0;) {
        if (take->profiles.items[i] == used)
            return i;
    }
    APPEND(take->profiles) = used;
    return take->profiles.count - 1;
}

static void add_step(take *take, const step *step)
{
    meter_base_step(&take->base, step);
    if (!take->source->scenario)
        stir_step(&take->fingerprint, step);
    if (take->has_tape)
        tape_add(&take->tape, step, number_of(take, step->profile));
    if (take->source->scenario && bytes_with_scores(&take->tape) > LARGEST_TAPE) {
        take->has_tape = false;
        tape_free(&take->tape);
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

static void score_base(take *take)
{
    ie_prepared *prepared = allocate(take->profiles.count, sizeof *prepared);
    for (size_t i = 0; i < take->profiles.count; i++)
        prepared[i] = take->profiles.items[i]->prepared;
    score_tape(&take->tape, prepared, &take->scores);
    free(prepared);
}

bool take_record(take *take, source *source, const overrides *overrides, const char *expect_profile,
                 bool wants_tape, text *problem)
{
    const scenario *scenario = source->scenario;
    run_options options = {*overrides, .least = IE_DETAIL_INPUTS, .step_again = true};
    *take = (struct take){source, run_open(source, &options, problem), .has_tape = wants_tape};
    if (!take->run)
        return false;
    judge *judge = scenario ? judge_open(scenario, overrides->hz, expect_profile) : NULL;
    if (scenario) {
        take->tape =
            (tape){scenario, cadence_of(scenario, overrides->hz), .expect_profile = expect_profile};
        take->has_tape &= !needs_the_map(scenario, expect_profile);
        stir_json(&take->fingerprint, scenario->document.root);
        stir_number(&take->fingerprint, take->tape.cadence.hz);
    }
    for (const record *record; (record = run_next(take->run));) {
        if (judge)
            judge_record(judge, record);
        if (record->type == RECORD_STEP) {
            add_step(take, record->step);
        } else if (record->type == RECORD_PROFILE) {
            number_of(take, record->profile);
            stir_profile(take, record);
        }
    }
    if (judge) {
        take->expectation_count = judge_expectation_count(judge);
        take->failed_count = judge_finish(judge).failed;
        judge_close(judge);
    }
    take->tags = run_catalog(take->run)->tags;
    if (take->has_tape)
        score_base(take);
    return !run_failed(take->run);
}

void take_free(take *take)
{
    run_close(take->run);
    free(take->profiles.items);
    meter_free(&take->base);
    tape_free(&take->tape);
    scores_free(&take->scores);
}

bool take_feels(const take *take, const knob *knob, const profile *profile)
{
    bool has_tag = !knob->setting.tag;
    for (unsigned bit = 0; !has_tag && bit < take->tags.count; bit++)
        has_tag = same_text(take->tags.names[bit], knob->setting.tag);
    return has_tag && knob_reaches(knob, profile);
}
