#include "support/playtest.h"

#include "support/random.h"

#include <math.h>

enum { TAGS = 3, PROP_NAMES = 6 };

ie_recorder_options playtest_options(void)
{
    static const char *const tags[TAGS] = {"music", "animal", "threat"};
    ie_recorder_options options = ie_recorder_options_default();
    options.name = "Playtest";
    options.tag_names = tags;
    options.tag_count = TAGS;
    options.max_observers = PLAYERS;
    options.max_candidates = PROPS;
    return options;
}

static bool one_in(playtest *game, size_t odds)
{
    return random_below(&game->seed, odds) == 0;
}

static float between(playtest *game, double low, double high)
{
    return (float)random_between(&game->seed, low, high);
}

static int64_t ms_below(playtest *game, size_t limit)
{
    return (int64_t)random_below(&game->seed, limit);
}

static ie_direction any_direction(playtest *game)
{
    float x = between(game, -1, 1), y = between(game, -1, 1);
    return (ie_direction){x, y, 0};
}

static ie_named_profile named(const playtest *game, size_t which)
{
    static const char *const names[] = {"calm", "jumpy"}, *const contexts[] = {"idle", "alert"};
    return (ie_named_profile){names[which], &game->prepared[which].profile,
                              .context_names = contexts};
}

static size_t retune(playtest *game, size_t which)
{
    ie_profile profile = ie_profile_default();
    profile.contexts = game->contexts[which];
    profile.context_count = PLAY_CONTEXTS;
    for (size_t i = 0; i < PLAY_CONTEXTS; i++) {
        ie_context *context = &game->contexts[which][i];
        if (game->steps && one_in(game, 2))
            continue;
        *context = ie_context_default();
        unsigned tag = (unsigned)random_below(&game->seed, TAGS);
        ie_context_set_affinity(context, tag, between(game, 0, 1));
        context->excluded_tags = one_in(game, 4) ? 4 : 0;
    }
    profile.angle_floor = between(game, 0.3, 0.9);
    profile.acquire = between(game, 0.35, 0.5);
    profile.release = between(game, 0.2, 0.35);
    profile.switch_margin = between(game, 0.001, 0.1);
    profile.min_dwell_ms = ms_below(game, 500);
    profile.lost_grace_ms = one_in(game, 4) ? 0 : ms_below(game, 900);
    profile.max_stare_ms = one_in(game, 4) ? 0 : 600 + ms_below(game, 900);
    ie_prepare(&profile, &game->prepared[which]);
    ie_named_profile told = named(game, which);
    return (game->recorder && ie_record_profile(game->recorder, &told) != IE_OK) ||
           (game->flight && ie_flight_profile(game->flight, &told) != IE_OK);
}

static void spawn(playtest *game, size_t place)
{
    static const char *const names[PROP_NAMES] = {"Crate", "Crate",   "Dog",
                                                  "Guard", "\"*\\\n", NULL};
    ie_candidate *prop = &game->props[place];
    uint64_t id = game->unruly && one_in(game, 2) ? random_below(&game->seed, PROPS)
                                                  : (game->steps + 1) * PROPS + place;
    *prop = ie_candidate_default();
    prop->id = one_in(game, 8) ? ~id : id;
    prop->kind = one_in(game, 2) ? IE_POINT : (uint8_t)random_below(&game->seed, 3);
    prop->position.x = between(game, -9, 9);
    prop->position.y = between(game, -9, 9);
    prop->bearing = any_direction(game);
    prop->attraction = between(game, 0, 1);
    prop->max_distance = one_in(game, 4) ? between(game, 5, 20) : 0;
    game->names[place] = names[random_below(&game->seed, PROP_NAMES)];
}

static void stir_prop(playtest *game, size_t place, int64_t now_ms)
{
    ie_candidate *prop = &game->props[place];
    if (game->steps == 0 || one_in(game, 120))
        spawn(game, place);
    prop->position.x += place % 2 ? 0.05 : 0;
    prop->salience = one_in(game, 20) ? between(game, 0, 1) : prop->salience;
    prop->tags = one_in(game, 40) ? random_below(&game->seed, 16) : prop->tags;
    prop->priority = one_in(game, 60) ? one_in(game, 3) : prop->priority;
    prop->enabled = one_in(game, 60) ? !one_in(game, 3) : prop->enabled;
    if (one_in(game, 50)) {
        prop->event_time_ms = now_ms - (one_in(game, 2) ? ms_below(game, 700) : 0);
        prop->event_strength = one_in(game, 4) ? 0 : between(game, 0, 1);
        prop->event_directionality = between(game, 0, 1);
    }
    if (game->unruly && one_in(game, 200))
        *(one_in(game, 2) ? &prop->salience : &prop->perception) = one_in(game, 2) ? NAN : 1.5f;
    if (game->unruly && one_in(game, 200))
        prop->kind = (uint8_t)random_below(&game->seed, 4);
}

static void stir_player(playtest *game, player_state *player)
{
    if (player->observer.forward.x == 0 || one_in(game, 10))
        player->observer.forward = any_direction(game);
    player->observer.position.y += one_in(game, 2) ? 0.1 : 0;
    player->observer.context ^= one_in(game, 25);
    player->profile ^= one_in(game, 40);
    for (size_t i = 0; i < PROPS; i++) {
        player->overlooks[i] ^= one_in(game, player->overlooks[i] ? 4 : 60);
        player->is_blind_to[i] ^= one_in(game, player->is_blind_to[i] ? 4 : 15);
    }
    if (one_in(game, 60))
        player->memory = (ie_memory){0};
    if (game->unruly && one_in(game, 10)) {
        player->saved = player->memory;
        player->saved_ms = player->now_ms;
    } else if (game->unruly && one_in(game, 30)) {
        player->memory = player->saved;
        player->now_ms = one_in(game, 2) ? player->saved_ms : player->now_ms;
    } else if (game->unruly && one_in(game, 40)) {
        player->now_ms -= 300;
    }
}

static size_t step_player(playtest *game, size_t who)
{
    static const char *const player_names[PLAYERS] = {"Guard", "Guard*", NULL};
    player_state *player = &game->players[who];
    ie_candidate seen[PROPS];
    const char *names[PROPS], *hidden[PROPS];
    size_t count = 0;
    for (size_t i = 0; i < PROPS; i++) {
        seen[count] = game->props[i];
        seen[count].perception = player->is_blind_to[i] ? 0 : seen[count].perception;
        names[count] = game->names[i];
        hidden[count] = player->is_blind_to[i] ? "behind a wall" : NULL;
        count += !player->overlooks[i];
    }
    char bytes[8192];
    ie_inputs inputs = {&game->prepared[player->profile], seen, count, .now_ms = player->now_ms,
                        .observer = player->observer};
    ie_named_profile profile = named(game, player->profile);
    ie_memory before = player->memory;
    ie_decision decision;
    ie_step_record step = {who,     player_names[who],    &profile, &inputs, names, hidden,
                           &before, .decision = &decision};
    step.status = ie_step(ie_workspace_init(bytes, sizeof bytes, PROPS), &inputs, &player->memory,
                          &decision, NULL);
    return (game->recorder && ie_record_step(game->recorder, &step) != IE_OK) ||
           (game->flight && ie_flight_step(game->flight, &step) != IE_OK);
}

static size_t play_a_step(playtest *game)
{
    size_t refused = 0, who = 0;
    for (size_t i = 0; i < PLAY_PROFILES; i++)
        refused += game->steps == 0 || one_in(game, 80) ? retune(game, i) : 0;
    for (size_t i = 1; i < PLAYERS; i++)
        who = game->players[i].now_ms < game->players[who].now_ms ? i : who;
    player_state *player = &game->players[who];
    bool paused = game->unruly && game->steps && one_in(game, 15);
    for (size_t i = 0; i < PROPS && !paused; i++)
        stir_prop(game, i, player->now_ms);
    if (!paused)
        stir_player(game, player);
    refused += step_player(game, who);
    if (one_in(game, 50))
        refused += (game->recorder && ie_record_mark(game->recorder, player->now_ms, "bug")) ||
                   (game->flight && ie_flight_mark(game->flight, player->now_ms, "bug"));
    if (!(game->unruly && one_in(game, 6)))
        player->now_ms += one_in(game, 2) ? 100 : 16 + ms_below(game, 150);
    return refused;
}

size_t playtest_run(playtest *game, size_t steps)
{
    size_t refused = 0;
    for (; steps > 0; steps--, game->steps++)
        refused += play_a_step(game);
    return refused;
}
