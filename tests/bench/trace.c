/* Writing, auditing and storing a trace, against the obvious ways. */
#include "support/random.h"
#include "support/recordings.h"
#include "support/timing.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

enum { OBSERVERS = 4, TICKS = 100, STEPS = OBSERVERS * TICKS, CANDIDATES = 50 };

typedef struct frame {
    ie_candidate candidates[CANDIDATES];
    ie_values values[CANDIDATES];
    ie_inputs inputs;
    ie_memory before;
    ie_decision decision;
    ie_trace trace;
} frame;

typedef struct playtest {
    ie_prepared prepared;
    frame frames[STEPS];
    char spelled_names[CANDIDATES][16];
    const char *names[CANDIDATES];
    text full;
    size_t written;
} playtest;

static const char *const guards[OBSERVERS] = {"Ann", "Bob", "Cat", "Dan"};

/* Everyone is in range and perceived, so that no value is a cheap 0; a quarter have an event. */
static void populate(playtest *game, ie_candidate *candidates, uint64_t *seed)
{
    for (size_t i = 0; i < CANDIDATES; i++) {
        ie_candidate *c = &candidates[i];
        *c = ie_candidate_default();
        c->id = 1 + i;
        c->tags = i % 3;
        c->position.x = random_between(seed, -15, 15);
        c->position.y = random_between(seed, -15, 15);
        c->attraction = (float)random_between(seed, 0, 1);
        c->salience = (float)random_between(seed, 0, 1);
        c->event_strength = i % 4 ? 0 : 1;
        snprintf(game->spelled_names[i], sizeof *game->spelled_names, "Walker %zu", i);
        game->names[i] = game->spelled_names[i];
    }
}

static void play(playtest *game, size_t moving)
{
    uint64_t seed = 1;
    ie_profile profile = ie_profile_default();
    profile.angle_sharpness = 1.7f;
    ie_prepare(&profile, &game->prepared);
    size_t size = ie_workspace_size(CANDIDATES);
    void *bytes = allocate(size, 1);
    ie_workspace *workspace = ie_workspace_init(bytes, size, CANDIDATES);
    ie_candidate candidates[CANDIDATES];
    ie_memory memories[OBSERVERS] = {0};
    populate(game, candidates, &seed);
    for (size_t i = 0; i < STEPS; i++) {
        frame *m = &game->frames[i];
        for (size_t k = 0; i % OBSERVERS == 0 && k < moving; k++) {
            candidates[k].position.x += random_between(&seed, -0.1, 0.1);
            candidates[k].position.y += random_between(&seed, -0.1, 0.1);
        }
        memcpy(m->candidates, candidates, sizeof candidates);
        m->inputs = (ie_inputs){&game->prepared, m->candidates, CANDIDATES,
                                .now_ms = (int64_t)(i / OBSERVERS) * 100,
                                .observer = ie_observer_default()};
        m->inputs.observer.position.x = (double)(i % OBSERVERS);
        m->trace = (ie_trace){.values = m->values, .capacity = CANDIDATES};
        m->before = memories[i % OBSERVERS];
        ie_step(workspace, &m->inputs, &memories[i % OBSERVERS], &m->decision, &m->trace);
    }
    free(bytes);
}

static bool count_bytes(void *total, const void *bytes, size_t size)
{
    (void)bytes;
    *(size_t *)total += size;
    return true;
}

/* With `only_count`, the bytes are counted and dropped. */
static text record_game(playtest *game, ie_detail detail, bool only_count)
{
    ie_named_profile profile = {.profile = &game->prepared.profile};
    taping tape;
    taping_begin(&tape, detail, OBSERVERS, CANDIDATES);
    game->written = 0;
    if (only_count) {
        tape.recorder->writer.sink = count_bytes;
        tape.recorder->writer.user = &game->written;
    }
    ie_record_profile(tape.recorder, &profile);
    for (size_t i = 0; i < STEPS; i++) {
        const frame *m = &game->frames[i];
        ie_record_step(tape.recorder,
                       &(ie_step_record){i % OBSERVERS, guards[i % OBSERVERS], &profile, &m->inputs,
                                         game->names, NULL, &m->before, &m->decision,
                                         .trace = &m->trace});
    }
    return taping_end(&tape);
}

static double bytes_at(playtest *game, ie_detail detail)
{
    text nothing = record_game(game, detail, true);
    text_free(&nothing);
    return (double)game->written;
}

static void write_full(void *game)
{
    bytes_at(game, IE_DETAIL_FULL);
}

/* Only the candidates' lines, with nothing sorted or escaped, which flatters it. */
static void write_with_printf(void *context)
{
    static const char *const tags[] = {"", "\"person\"", "\"animal\""};
    playtest *game = context;
    char line[1024];
    for (size_t i = 0; i < (size_t)STEPS * CANDIDATES; i++) {
        const frame *m = &game->frames[i / CANDIDATES];
        const ie_candidate *c = &m->candidates[i % CANDIDATES];
        const ie_values *v = &m->values[i % CANDIDATES];
        game->written += (size_t)snprintf(
            line, sizeof line,
            "{\"type\":\"candidate\",\"t_ms\":%" PRId64 ",\"observer\":\"%s\",\"name\":\"%s\","
            "\"id\":\"%" PRIu64 "\",\"tags\":[%s],\"position\":[%.17g,%.17g,%.17g],"
            "\"attraction\":%.17g,\"salience\":%.17g,\"perception\":%.17g,\"eligibility\":\"%s\","
            "\"distance\":%.17g,\"distance_gate\":%.17g,\"angle_gate\":%.17g,\"gate\":%.17g,"
            "\"affinity\":%.17g,\"preference\":%.17g,\"raw\":%.17g,\"novelty_gate\":%.17g,"
            "\"event_novelty\":%.17g,\"novelty\":%.17g,\"score\":%.17g}\n",
            m->inputs.now_ms, guards[i / CANDIDATES % OBSERVERS], game->names[i % CANDIDATES],
            c->id, tags[c->tags], c->position.x, c->position.y, c->position.z, c->attraction,
            c->salience, c->perception, eligibility_word(v->eligibility), v->distance,
            v->distance_gate, v->angle_gate, v->gate, v->affinity, v->preference, v->raw,
            v->novelty_gate, v->event_novelty, v->novelty, v->score);
    }
}

static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", what);
    exit(1);
}

static void audit_full(void *context)
{
    outcome found = audit_of(&((playtest *)context)->full, SIZE_MAX);
    require(found.steps == STEPS && !found.violations, "the trace fails its audit");
}

static void parse_with_cjson(void *context)
{
    for (const char *line = ((playtest *)context)->full.bytes, *end; (end = strchr(line, '\n'));
         line = end + 1) {
        cJSON *parsed = cJSON_ParseWithLength(line, (size_t)(end - line));
        require(parsed, "cJSON refuses a line");
        cJSON_Delete(parsed);
    }
}

static void report_size(playtest *game, size_t moving, const char *work)
{
    play(game, moving);
    report_at_least(work, bytes_at(game, IE_DETAIL_FULL) / bytes_at(game, IE_DETAIL_INPUTS), 0);
}

int main(void)
{
    playtest *game = allocate(1, sizeof *game);
    play(game, CANDIDATES);
    game->full = record_game(game, IE_DETAIL_FULL, false);
    workload work[] = {{write_full, game, 0},
                       {write_with_printf, game, 0},
                       {audit_full, game, 0},
                       {parse_with_cjson, game, 0}};
    time_workloads(work, COUNT_OF(work), 15);
    printf("A full trace of %d steps with %d candidates each, %.1f MB\n", STEPS, CANDIDATES,
           (double)game->full.size / 1e6);
    report_at_least("writing it, times as fast as printf(\"%.17g\")",
                    work[1].seconds / work[0].seconds, 4);
    report_at_least("auditing it, times as fast as cJSON parses it",
                    work[3].seconds / work[2].seconds, 1);
    report_size(game, CANDIDATES, "times the size of `inputs`, with every candidate moving");
    report_size(game, CANDIDATES / 5, "times the size of `inputs`, with a fifth moving");
    report_size(game, 0, "times the size of `inputs`, with none moving");
    text_free(&game->full);
    free(game);
    return 0;
}
