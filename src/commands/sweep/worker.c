#include "commands/sweep/policy_replay.h"

#include <stdlib.h>

/* The rig's own version of one take. */
typedef struct retake {
    const take *take;
    draft *drafts;
    ie_prepared *prepared;
    bool has_invalid_base; /* only a recording can; its steps have no base scores */
    scores scores;
    meter meter;
    judge *judge;
    verdicts verdicts;
} retake;

struct rig {
    const lab_plan *plan;
    retake *retakes;
    bool changes_scores, has_scored;
    double scored[MOST_KNOBS];
    playback playback;
};

static retake retake_of(const take *take, const lab_plan *plan)
{
    retake made = {take, allocate(take->profiles.count, sizeof(draft)),
                   .prepared = allocate(take->profiles.count, sizeof(ie_prepared))};
    for (size_t i = 0; i < take->profiles.count; i++) {
        made.drafts[i] = draft_from(take->profiles.items[i]);
        made.drafts[i].fields.contexts = made.drafts[i].contexts.items;
        made.has_invalid_base |= !take->profiles.items[i]->prepared.valid;
    }
    if (take->expectation_count)
        made.judge = judge_open(take->source->scenario, plan->overrides.hz, plan->expect_profile);
    return made;
}

rig *rig_open(const lab *lab)
{
    rig *made = allocate(1, sizeof *made);
    made->plan = &lab->plan;
    made->retakes = allocate(lab->plan.source_count, sizeof(retake));
    for (size_t i = 0; i < lab->plan.source_count; i++)
        made->retakes[i] = retake_of(&lab->takes[i], &lab->plan);
    EACH (const knob, own, lab->plan.knobs)
        made->changes_scores |= knob_changes_scores(own);
    return made;
}

void rig_close(rig *rig)
{
    if (!rig)
        return;
    for (retake *own = rig->retakes; own < rig->retakes + rig->plan->source_count; own++) {
        for (size_t i = 0; i < own->take->profiles.count; i++)
            draft_free(&own->drafts[i]);
        free(own->drafts);
        free(own->prepared);
        scores_free(&own->scores);
        meter_free(&own->meter);
        if (own->judge)
            judge_close(own->judge);
    }
    playback_free(&rig->playback);
    free(rig->retakes);
    free(rig);
}

static const char *turn_knobs(retake *own, knobs knobs, const double *values)
{
    const take *take = own->take;
    for (size_t i = 0; i < take->profiles.count; i++) {
        for (size_t k = 0; k < knobs.count; k++) {
            /* It only reads a table that has the tag. */
            if (take_feels(take, &knobs.items[k], take->profiles.items[i]))
                setting_apply(&knobs.items[k].setting, values[k], &own->drafts[i],
                              (tag_table *)&take->tags);
        }
        if (ie_prepare(&own->drafts[i].fields, &own->prepared[i]) != IE_OK &&
            take->profiles.items[i]->prepared.valid)
            return ie_profile_problem(&own->drafts[i].fields);
    }
    return NULL;
}

static bool needs_new_scores(rig *rig, const double *values)
{
    bool stale = rig->changes_scores && !rig->has_scored;
    for (size_t k = 0; k < rig->plan->knobs.count; k++) {
        stale |= knob_changes_scores(&rig->plan->knobs.items[k]) && values[k] != rig->scored[k];
        rig->scored[k] = values[k];
    }
    rig->has_scored = true;
    return stale;
}

static void play_tape(rig *rig, retake *own, bool stale)
{
    playback *playback = &rig->playback;
    playback->tape = &own->take->tape;
    if (stale || own->has_invalid_base)
        score_tape(playback->tape, own->prepared, &own->scores);
    playback->scores =
        rig->changes_scores || own->has_invalid_base ? &own->scores : &own->take->scores;
    playback->profiles = own->prepared;
    playback->meter = &own->meter;
    playback->judge = own->judge;
    play_back(playback);
}

/* The base settings, and then the knobs as --set would take them. */
static word_list settings_for(const lab_plan *plan, const take *take, const double *values,
                              arena *arena)
{
    size_t count = plan->overrides.settings.count;
    const char **words = arena_allocate(arena, count + plan->knobs.count, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = plan->overrides.settings.items[i];
    for (size_t k = 0; k < plan->knobs.count; k++) {
        const knob *own = &plan->knobs.items[k];
        size_t profile = 0;
        while (profile < take->profiles.count &&
               !take_feels(take, own, take->profiles.items[profile]))
            profile++;
        if (profile == take->profiles.count)
            continue;
        size_t size = strlen(own->name) + sizeof(spelled) + 1;
        char *word = arena_allocate(arena, size, 1);
        snprintf(word, size, "%s=%s", own->name, knob_spell(own, values[k]).text);
        words[count++] = word;
    }
    return (word_list){words, count};
}

static bool replay_in_full(const lab_plan *plan, retake *own, const double *values)
{
    arena arena = {0};
    text problem = {0};
    run_options options = {plan->overrides, .step_again = true,
                           .candidates = own->judge && judge_needs_candidates(own->judge)};
    options.overrides.settings = settings_for(plan, own->take, values, &arena);
    run *run = run_open(own->take->source, &options, &problem);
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

const char *rig_try(rig *rig, const double *values, measures *measured)
{
    retake *end = rig->retakes + rig->plan->source_count;
    *measured = (measures){0};
    for (retake *own = rig->retakes; own < end; own++) {
        const char *invalid = turn_knobs(own, rig->plan->knobs, values);
        if (invalid)
            return invalid;
    }
    bool stale = needs_new_scores(rig, values), worked = true;
    for (retake *own = rig->retakes; own < end; own++) {
        meter_restart(&own->meter);
        if (own->judge)
            judge_restart(own->judge);
        if (own->take->has_tape)
            play_tape(rig, own, stale);
        else
            worked &= replay_in_full(rig->plan, own, values);
        meter_read(&own->meter, &own->take->base, measured);
        if (own->judge)
            own->verdicts = judge_finish(own->judge);
        measured->of[MEASURE_EXPECT_FAILED] += own->verdicts.failed;
    }
    return worked ? NULL : "a run could not be replayed";
}

verdicts rig_verdicts(const rig *rig, size_t take)
{
    return rig->retakes[take].verdicts;
}

profile rig_profile(const rig *rig, size_t take, size_t number)
{
    profile turned = *rig->retakes[take].take->profiles.items[number];
    turned.prepared = rig->retakes[take].prepared[number];
    return turned;
}
