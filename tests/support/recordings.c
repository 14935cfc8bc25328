#include "support/recordings.h"
#include "support/awkward.h"
#include "support/random.h"
#include "support/runs.h"
#include "tool/trace/trace.h"

#include <stdlib.h>

void taping_begin(taping *tape, ie_detail detail, size_t observers, size_t candidates)
{
    static const char *const tags[] = {"person", "animal"};
    ie_recorder_options options = ie_recorder_options_default();
    options.sink = text_sink;
    options.user = &tape->out;
    options.tag_names = tags;
    options.tag_count = COUNT_OF(tags);
    options.max_observers = observers;
    options.max_candidates = candidates;
    options.detail = (uint8_t)detail;
    size_t size = ie_recorder_size(&options);
    *tape = (taping){.bytes = allocate(size, 1)};
    tape->recorder = ie_recorder_init(tape->bytes, size, &options);
}

ie_status taping_step(taping *tape, ie_step_record record, ie_memory *memory)
{
    static ie_values values[AWKWARD_CAPACITY];
    static char room[1 << 18];
    static ie_workspace *workspace;
    workspace = workspace ? workspace : ie_workspace_init(room, sizeof room, AWKWARD_CAPACITY);
    ie_memory before = *memory;
    ie_decision decision = {0};
    ie_trace trace = {.values = values, .capacity = AWKWARD_CAPACITY};
    record.status = ie_step(workspace, record.inputs, memory, &decision, &trace);
    record.before = &before;
    record.decision = &decision;
    record.trace = &trace;
    return ie_record_step(tape->recorder, &record);
}

text taping_end(taping *tape)
{
    ie_recorder_finish(tape->recorder);
    free(tape->bytes);
    text_string(&tape->out);
    return tape->out;
}

static void stir(ie_candidate *candidate, uint64_t *seed, int64_t now_ms)
{
    size_t luck = random_below(seed, 16);
    candidate->position.y += random_between(seed, -0.5, 0.5);
    candidate->perception = luck < 2 ? 0 : 1;
    candidate->enabled = luck != 2;
    if (luck > 8)
        candidate->salience = (float)random_between(seed, 0, 1);
    if (luck == 3 || luck == 4)
        candidate->priority = luck == 3;
    if (luck == 5) {
        candidate->event_time_ms = now_ms;
        candidate->event_strength = 0.5f;
    }
}

static ie_profile playtest_profile(const ie_context *contexts)
{
    ie_profile profile = ie_profile_default();
    profile.contexts = contexts;
    profile.context_count = 2;
    profile.salience_weight = 6;
    profile.angle_sharpness = 1.7f;
    profile.acquire = 0.6f;
    profile.release = 0.45f;
    profile.override_margin = 0.2f;
    profile.min_dwell_ms = 150;
    profile.lost_grace_ms = 150;
    profile.max_stare_ms = 350;
    profile.look_away_ms = 300;
    return profile;
}

text record_playtest(ie_detail detail)
{
    uint64_t seed = 4445;
    enum {
        STEPS = 56,
        RETUNING = 16,
        FAILURE = 21,
        SAVE = 27,
        ROLLBACK = 33,
        MARK = 40,
        RESET = 46
    };
    static const char *const names[] = {"Fox", "Crow", "Crow"}, *const guards[] = {"Ann", "Bob"};
    ie_context contexts[] = {ie_context_default(), ie_context_default()};
    ie_context_set_affinity(&contexts[1], 1, 0.9f);
    ie_profile profile = playtest_profile(contexts);
    ie_named_profile named = {"guard", &profile,
                              .context_names = (const char *[]){"idle", "alert"}};
    ie_candidate candidates[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        candidates[i] = ie_candidate_default();
        candidates[i].id = 9 - i;
        candidates[i].tags = i;
        candidates[i].position.x = 3 + (double)i;
    }
    ie_memory memories[2] = {0}, saved = {0};
    ie_prepared prepared;
    taping tape;
    taping_begin(&tape, detail, 2, COUNT_OF(names));
    for (int i = 0; i < STEPS; i++) {
        size_t guard = (size_t)i % 2;
        ie_inputs inputs = {&prepared, candidates, COUNT_OF(names),
                            .now_ms = (int64_t)(i / 2) * (guard ? 93 : 100),
                            .observer = ie_observer_default()};
        inputs.observer.context = (uint32_t)guard;
        inputs.observer.forward.x = i == FAILURE ? 0 : 1;
        for (size_t k = 0; guard && k < COUNT_OF(names); k++)
            stir(&candidates[k], &seed, inputs.now_ms);
        profile.switch_margin = i < RETUNING ? 0.12f : 0.1f;
        ie_prepare(&profile, &prepared);
        if (i == 0 || i == RETUNING)
            ie_record_profile(tape.recorder, &named);
        if (i == MARK)
            ie_record_mark(tape.recorder, inputs.now_ms, "bug");
        saved = i == SAVE ? memories[guard] : saved;
        memories[guard] = i == ROLLBACK ? saved : i == RESET ? (ie_memory){0} : memories[guard];
        taping_step(&tape, (ie_step_record){guard, guards[guard], &named, &inputs, .names = names},
                    &memories[guard]);
    }
    return taping_end(&tape);
}

text record_awkward(ie_detail detail, uint64_t seed, size_t steps)
{
    static const char *const pool[] = {
        NULL, "Crow", "Crow", "7", "", "a\"b\\", "\n\t", "caf\xc3\xa9", "\xf0\x9f\xa6\x8a"};
    const char *names[AWKWARD_CAPACITY], *hidden[AWKWARD_CAPACITY];
    awkward_scene *scene = allocate(1, sizeof *scene);
    scene->seed = seed;
    ie_named_profile named = {.profile = &scene->prepared.profile};
    taping tape;
    taping_begin(&tape, detail, 1, AWKWARD_CAPACITY);
    while (steps-- > 0) {
        awkward_advance(scene);
        ie_inputs inputs = awkward_inputs(scene);
        for (size_t i = 0; i < inputs.count; i++) {
            /* Now and then everyone is renamed. */
            names[i] = pool[(inputs.candidates[i].id + steps / 16) % COUNT_OF(pool)];
            hidden[i] = inputs.candidates[i].perception == 0 ? names[i] : NULL;
        }
        ie_record_profile(tape.recorder, &named);
        taping_step(&tape, (ie_step_record){0, NULL, &named, &inputs, names, .hidden = hidden},
                    &scene->memory);
    }
    free(scene);
    return taping_end(&tape);
}

void playback_open(playback *play, const char *bytes, size_t size, run_options options)
{
    *play = (playback){.source = source_of_text(bytes, size)};
    play->run = run_open(play->source, &options, &play->problem);
}

void playback_close(playback *play)
{
    run_close(play->run);
    source_close(play->source);
    text_free(&play->problem);
}

text rewritten(const text *trace, ie_detail detail, bool step_again)
{
    playback play;
    text out = {0};
    playback_open(
        &play, trace->bytes, trace->size,
        (run_options){.candidates = true, .step_again = step_again, .with_rolled_back = true});
    if (play.run) {
        trace_writer writer = trace_writer_open(run_catalog(play.run), detail, &out);
        for (const record *record; (record = run_next(play.run));)
            trace_write(&writer, record);
        writer.recorder->steps += run_catalog(play.run)->unseen_steps;
        trace_writer_close(&writer, true);
    }
    text_put(&out, text_string(&play.problem));
    text_string(&out);
    playback_close(&play);
    return out;
}

static outcome outcome_of(audit_result result)
{
    outcome summary = {.steps = result.steps, .violations = findings_total(result.findings, false)};
    memcpy(summary.totals, result.findings->totals, sizeof summary.totals);
    if (summary.violations) {
        const finding *first = result.findings->violations.items;
        summary.first_rule = first->rule;
        summary.first_line = first->line;
        snprintf(summary.first_message, sizeof summary.first_message, "%s", first->message);
    }
    return summary;
}

outcome audit_of(const text *trace, size_t last_line)
{
    playback play;
    outcome summary = {.refused = true};
    playback_open(
        &play, trace->bytes, trace->size,
        (run_options){
            .candidates = true, .as_written = true, .with_damage = true, .with_rolled_back = true});
    if (play.run) {
        audit_options options = audit_options_default();
        audit *audit = audit_open(&options, run_catalog(play.run)->detail);
        for (const record *record; (record = run_next(play.run)) && record->line <= last_line;)
            audit_record(audit, record);
        summary = outcome_of(audit_finish(audit));
        audit_close(audit);
    }
    playback_close(&play);
    return summary;
}
