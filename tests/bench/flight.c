/* What the flight recorder costs beside the plain one, and whether a stream's memory grows. */
#include "support/random.h"
#include "support/timing.h"
#include "tool/base/base.h"

#include <interest/flight.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { CANDIDATES = 30, MOVING = 10, STEPS = 10000, HISTORY = 1 << 20 };

typedef struct game {
    ie_recorder *recorder;
    ie_flight *flight;
    ie_workspace *workspace;
    ie_prepared prepared;
    ie_candidate candidates[CANDIDATES];
    const char *names[CANDIDATES];
    ie_memory memory;
    int64_t now_ms;
} game;

static bool count_steps(void *count, const void *bytes, size_t size)
{
    static const char word[] = "\"step\"";
    for (size_t i = 0; count && i + sizeof word - 1 <= size; i++)
        *(size_t *)count += memcmp((const char *)bytes + i, word, sizeof word - 1) == 0;
    return true;
}

static void play(void *context)
{
    game *game = context;
    ie_named_profile profile = {.name = "calm", .profile = &game->prepared.profile};
    for (size_t k = 0; k < STEPS; k++, game->now_ms += 100) {
        for (size_t i = 0; i < MOVING; i++)
            game->candidates[i].position.x += k / 100 % 2 ? 0.13f : -0.13f;
        ie_inputs inputs = {&game->prepared, game->candidates, CANDIDATES, .now_ms = game->now_ms,
                            .observer = ie_observer_default()};
        ie_memory before = game->memory;
        ie_decision decision;
        ie_step(game->workspace, &inputs, &game->memory, &decision, NULL);
        ie_step_record step = {0,           "Guard", &profile, &inputs,
                               game->names, NULL,    &before,  .decision = &decision};
        if (game->recorder)
            ie_record_step(game->recorder, &step);
        if (game->flight)
            ie_flight_step(game->flight, &step);
    }
}

static game new_game(arena *arena)
{
    game made = {0};
    uint64_t seed = 1;
    ie_profile profile = ie_profile_default();
    ie_prepare(&profile, &made.prepared);
    size_t size = ie_workspace_size(CANDIDATES);
    made.workspace = ie_workspace_init(arena_allocate(arena, size, 1), size, CANDIDATES);
    for (size_t i = 0; i < CANDIDATES; i++) {
        ie_candidate *c = &made.candidates[i];
        *c = ie_candidate_default();
        c->id = i + 1;
        c->tags = random_below(&seed, 8);
        c->position.x = random_between(&seed, -20, 20);
        c->position.y = random_between(&seed, -20, 20);
        c->attraction = (float)random_between(&seed, 0, 1);
        c->salience = (float)random_between(&seed, 0, 1);
        made.names[i] = "Passer-by";
    }
    return made;
}

/* The most that any child has used so far, so ask for the fewest lines first. */
static double peak_after_streaming(int lines)
{
    char command[512];
    snprintf(command, sizeof command,
             "awk 'BEGIN { for (i = 1; i <= %d; i++) printf \"{\\\"t_ms\\\": %%d, "
             "\\\"candidates\\\": [{\\\"name\\\": \\\"n%%d\\\"}]}\\n\", i, i }' | "
             "\"$BUILD/interest\" stream --record /dev/null >/dev/null",
             lines);
    struct rusage usage;
    if (system(command) != 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        exit(1);
    return (double)usage.ru_maxrss;
}

int main(void)
{
    double short_stream = peak_after_streaming(20000), long_stream = peak_after_streaming(200000);
    arena arena = {0};
    ie_recorder_options options = ie_recorder_options_default();
    options.sink = count_steps;
    game games[] = {new_game(&arena), new_game(&arena), new_game(&arena)};
    size_t size = ie_recorder_size(&options);
    games[1].recorder = ie_recorder_init(arena_allocate(&arena, size, 1), size, &options);
    size = ie_flight_size(&options, HISTORY);
    games[2].flight = ie_flight_init(arena_allocate(&arena, size, 1), size, &options);
    workload work[] = {{play, &games[0], 0}, {play, &games[1], 0}, {play, &games[2], 0}};
    time_workloads(work, COUNT_OF(work), 5);
    size_t kept = 0;
    ie_flight_dump(games[2].flight, count_steps, &kept);

    printf("Recording steps of %d candidates, %d of them moving\n", CANDIDATES, MOVING);
    report_at_most("with the flight recorder, to with the plain one",
                   work[2].seconds / work[1].seconds, 1);
    report_at_most("with the flight recorder, to with none", work[2].seconds / work[0].seconds, 0);
    report_at_most("bytes kept, to the size of the candidates",
                   (double)HISTORY / (double)kept / sizeof games->candidates, 0);
    report_at_most("stream's memory, with ten times the lines", long_stream / short_stream, 1.1);
    arena_free(&arena);
    return 0;
}
