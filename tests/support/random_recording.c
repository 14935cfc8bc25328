#include "support/random.h"
#include "support/random_runs.h"
#include "support/unit.h"

#include <interest/interest.h>

enum { WATCHERS = 3, THINGS = 3, POINTS = 3, TICKS = 16, TICK_MS = 100, REX = 1 };
enum { ANN, BO, IDLE };

static const char *const watchers[] = {"Ann", "Bo", "Idle"};
static const char *const things[] = {"Cat", "Dog", "Bell"};
static const char *const points[] = {NULL, "Well", "Barn", "Gate"};
static const char *const agents[] = {NULL, "Rex"};

/* Each input is a hash of the seed, the part and the tick, so that any tick can be played again. */
typedef struct random_game {
    uint64_t seed, part, guess; /* a guess other than 0 gives other inputs */
    bool is_old, is_crowd, has_map, is_wrong;
    ie_recorder *recorder; /* NULL while it catches up with a tick */
    ie_prepared prepared;
    ie_workspace *workspace;
    ie_crowd *crowd;
    ie_map *map;
    ie_named_map named_map;
    ie_memory memories[WATCHERS];
    arena arena;
} random_game;

static size_t roll(const random_game *game, int tick, uint64_t what, size_t sides)
{
    uint64_t seed = ie_mix(ie_mix(game->seed) + game->part * 1000 + (uint64_t)tick) + what * 7919 +
                    game->guess * 104729;
    return random_below(&seed, sides);
}

static bool is_there(const random_game *game, size_t who, int tick)
{
    return who == ANN || game->is_old || (game->part == 0 && tick == TICKS - 1) ||
           roll(game, tick / 3, who, 3) > 0;
}

static void step_watcher(random_game *game, size_t who, const ie_candidate *list, int tick)
{
    ie_memory before = game->memories[who], *memory = &game->memories[who];
    ie_decision decision;
    ie_observer observer = {.position = {0, (double)who, 0}, .forward = {1, 0, 0}};
    ie_inputs inputs = {.prepared = &game->prepared,
                        .candidates = list,
                        .count = who == IDLE ? 0 : THINGS,
                        .observer = observer,
                        .now_ms = (int64_t)tick * TICK_MS};
    ie_member member = {&game->prepared, .observer = observer};
    ie_step_record step = {who, watchers[who],
                           &(ie_named_profile){.profile = &game->prepared.profile},
                           .before = &before, .decision = &decision};
    if (game->is_crowd && who != IDLE) {
        step.member = &member;
        step.status = ie_crowd_step(game->crowd, &member, memory, &decision, NULL);
    } else {
        step.inputs = &inputs;
        step.names = things;
        step.status = ie_step(game->workspace, &inputs, memory, &decision, NULL);
    }
    if (game->recorder)
        assert_int_equal(ie_record_step(game->recorder, &step), IE_OK);
}

static void change_map(random_game *game, ie_map_change change)
{
    assert_int_equal(ie_map_apply(game->map, &change), IE_OK);
    if (game->recorder)
        ie_record_map_change(game->recorder, &game->named_map, &change);
}

static void search(random_game *game, int tick)
{
    int64_t now_ms = (int64_t)tick * TICK_MS;
    ie_query query = ie_query_default();
    query.agent = REX;
    query.position.x = (double)roll(game, tick, 20, 12);
    if (roll(game, tick, 21, 5) == 0)
        change_map(game, (ie_map_change){now_ms, .position = query.position, .amount = 1,
                                         .kind = IE_PLAIN_NOISE, .operation = IE_MAP_HEARD});
    if (roll(game, tick, 22, 3) > 0 && (game->part > 0 || tick != TICKS / 2))
        return;
    ie_pick pick;
    assert_int_equal(ie_map_best(game->map, &query, now_ms, &pick, NULL), IE_OK);
    if (game->recorder)
        ie_record_best(game->recorder, &game->named_map, &query, now_ms, &pick, NULL);
    if (pick.id)
        change_map(game, (ie_map_change){now_ms, .point = pick.id, .agent = REX,
                                         .operation = IE_MAP_VISIT});
}

static void play_tick(random_game *game, int tick)
{
    int64_t now_ms = (int64_t)tick * TICK_MS;
    ie_candidate list[THINGS];
    for (size_t i = 0; i < THINGS; i++) {
        list[i] = ie_candidate_default();
        list[i].id = i + 1;
        list[i].position = (ie_vector){2 + (double)roll(game, tick / 2, 10 + i, 20), 0, 0};
        list[i].attraction = (float)roll(game, tick / 4, 13 + i, 5) / 4;
    }
    if (game->is_wrong && now_ms == WRONG_MS)
        list[THINGS - 1].salience = 0.125f;
    if (game->has_map)
        search(game, tick);
    for (size_t who = 0; who < WATCHERS; who++) {
        bool leaves = !is_there(game, who, tick) && game->memories[who].has_stepped;
        /* Without a rollback record, a reset in the first tick played again would begin a part. */
        if (leaves || (!game->is_old && who == ANN && roll(game, tick, 4, 12) == 0))
            game->memories[who] = (ie_memory){0};
        if (leaves && game->recorder)
            ie_record_leave(game->recorder, who, watchers[who], now_ms);
    }
    ie_crowd_pack(game->crowd, list, THINGS, now_ms);
    if (game->is_crowd && game->recorder)
        ie_record_frame(game->recorder, list, things, THINGS, now_ms);
    for (size_t who = 0; who < WATCHERS; who++) {
        if (is_there(game, who, tick))
            step_watcher(game, who, list, tick);
    }
}

/* Puts the game as it was before that tick, and records the map. */
static void go_to(random_game *game, int tick)
{
    ie_recorder *recorder = game->recorder;
    ie_map_options options = ie_map_options_default();
    options.visited_ms = 500;
    ie_map_counts capacity = {.points = POINTS, POINTS, 1};
    size_t size = ie_map_size(&capacity);
    game->map = ie_map_init(arena_allocate(&game->arena, size, 1), size, &capacity, &options);
    game->named_map = (ie_named_map){game->map, .points = {points, .count = POINTS + 1},
                                     .agents = {agents, .count = REX + 1}};
    for (uint64_t id = 1; id <= POINTS; id++)
        ie_map_add(game->map, id, (ie_vector){(double)id * 4, 1, 0}, 1, 0, 0);
    for (size_t who = 0; who < WATCHERS; who++)
        game->memories[who] = (ie_memory){0};
    game->recorder = NULL;
    for (int earlier = 0; earlier < tick; earlier++)
        play_tick(game, earlier);
    game->recorder = recorder;
    if (game->has_map)
        ie_record_map(recorder, &game->named_map, (int64_t)tick * TICK_MS);
}

static void play_part(random_game *game, peer peer)
{
    if (!game->is_old && (game->part > 0 || roll(game, 0, 30, 2)))
        ie_record_part(game->recorder, 0, WORD_AT(game->part, "Market", NULL, "Harbour"));
    go_to(game, 0);
    for (int tick = 0; tick < TICKS; tick++) {
        if (peer != STEADY_PEER && (tick > 0 || !game->is_old) && roll(game, tick, 31, 4) == 0) {
            int guessed = 1 + game->is_old + (int)roll(game, tick, 32, 4);
            game->guess = 1;
            for (int ahead = 0; ahead < guessed; ahead++)
                play_tick(game, tick + ahead);
            game->guess = 0;
            if (!game->is_old)
                ie_record_rollback(game->recorder, (int64_t)tick * TICK_MS);
            go_to(game, tick);
        }
        play_tick(game, tick);
        if (roll(game, tick, 33, 10) == 0)
            ie_record_mark(game->recorder, (int64_t)tick * TICK_MS, "bug");
    }
}

run_shape write_random_recording(text *out, uint64_t seed, peer peer)
{
    random_game game = {.seed = seed};
    game.is_old = roll(&game, 0, 40, 4) == 0;
    game.is_crowd = !game.is_old && roll(&game, 0, 41, 2);
    game.has_map = !game.is_old && roll(&game, 0, 42, 3);
    run_shape shape = {.to_ms = (int64_t)(TICKS - 1) * TICK_MS, .parts = 1 + roll(&game, 0, 43, 3)};
    APPEND(shape.names) = "Ann";
    APPEND(shape.names) = "Bo";
    APPEND(shape.names) = "I*";
    if (game.has_map)
        APPEND(shape.names) = "Rex";
    ie_profile profile = ie_profile_default();
    profile.lost_grace_ms = (int64_t)roll(&game, 0, 44, 2) * 200;
    profile.min_dwell_ms = 300;
    ie_prepare(&profile, &game.prepared);
    ie_recorder_options options = {.sink = text_sink,
                                   .user = out,
                                   .max_observers = WATCHERS,
                                   .max_candidates = THINGS,
                                   .detail = game.is_crowd ? IE_DETAIL_FRAMES : IE_DETAIL_INPUTS,
                                   .max_crowd = THINGS};
    size_t size = ie_recorder_size(&options);
    game.recorder = ie_recorder_init(arena_allocate(&game.arena, size, 1), size, &options);
    size = ie_workspace_size(THINGS);
    game.workspace = ie_workspace_init(arena_allocate(&game.arena, size, 1), size, THINGS);
    size = ie_crowd_size(THINGS);
    game.crowd = ie_crowd_init(arena_allocate(&game.arena, size, 1), size, THINGS);
    ie_record_profile(game.recorder, &(ie_named_profile){.profile = &profile});
    for (; game.part < shape.parts; game.part++) {
        game.is_wrong = peer == WRONG_PEER && game.part + 1 == shape.parts;
        play_part(&game, peer);
    }
    assert_int_equal(ie_recorder_finish(game.recorder), IE_OK);
    arena_free(&game.arena);
    return shape;
}
