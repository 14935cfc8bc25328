/* A small crowd that does everything that detail `frames` can record. */
#include "support/random.h"
#include "support/recordings.h"

enum { MEMBERS = 6, LISTED = 8, FRAME_MS = 100, FRAMES = 24 };

typedef struct crowd_game {
    ie_recorder *recorder;
    ie_crowd *crowd;
    ie_profile profile;
    ie_prepared prepared;
    uint64_t seed;
    int frame;
    ie_memory memories[MEMBERS];
} crowd_game;

static const char *const listed[LISTED] = {"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Lamp", "Lamp"};

/* A function of its arguments alone, so that a frame that is simulated again comes out the same. */
static double luck(const crowd_game *game, int time, size_t what)
{
    uint64_t seed = game->seed + (uint64_t)time * 1000 + what;
    return random_between(&seed, 0, 1);
}

static float perceive(void *user, size_t index)
{
    const crowd_game *game = user;
    return luck(game, game->frame / 5, 100 + index) < 0.3 ? 0.25f : 1;
}

static void step_member(crowd_game *game, size_t i, const ie_candidate *self)
{
    ie_member member = {&game->prepared, i % 2 ? perceive : NULL, game, .self = self->id,
                        .observer = ie_observer_default()};
    member.observer.position = self->position;
    member.observer.position.z += i == 1 && game->frame % 8 > 5;
    member.observer.forward.x = i == 2 && game->frame == 3 ? 0 : 1; /* a step that fails */
    ie_answer room[LISTED];
    ie_answers answers = {.items = room, .capacity = LISTED};
    ie_memory before = game->memories[i];
    ie_decision decision;
    ie_status status =
        ie_crowd_step_keeping(game->crowd, &member, &game->memories[i], &decision, NULL, &answers);
    ie_record_step(game->recorder,
                   &(ie_step_record){i, listed[i], &(ie_named_profile){.profile = &game->profile},
                                     .before = &before, .decision = &decision, .member = &member,
                                     .answers = &answers, .status = status});
}

static void play_frame(crowd_game *game, int frame)
{
    ie_candidate list[LISTED];
    size_t count = frame % 10 < 7 ? LISTED : LISTED - 1;
    int64_t now_ms = (int64_t)frame * FRAME_MS;
    game->frame = frame;
    for (size_t i = 0; i < count; i++) {
        list[i] = ie_candidate_default();
        list[i].id = i + 1;
        list[i].position = (ie_vector){(double)i, luck(game, frame / 3, i), 0};
        list[i].attraction = list[i].salience = (float)luck(game, frame / 4, 50 + i);
    }
    ie_crowd_pack(game->crowd, list, count, now_ms);
    ie_record_frame(game->recorder, list, listed, count, now_ms);
    for (size_t i = 0; i < MEMBERS; i++) {
        if (i == 3 && frame == 5) {
            ie_record_leave(game->recorder, i, listed[i], now_ms);
            game->memories[i] = (ie_memory){0};
        }
        if (i != 3 || frame < 5 || frame > 9)
            step_member(game, i, &list[i]);
    }
}

static void play_part(crowd_game *game, const char *name, bool rolls_back)
{
    crowd_game saved = *game;
    memset(game->memories, 0, sizeof game->memories);
    ie_record_part(game->recorder, 0, name);
    for (int frame = 0; frame < FRAMES; frame++) {
        saved = frame == 12 ? *game : saved;
        if (frame == 16 && rolls_back) {
            rolls_back = false;
            frame = 12;
            *game = saved;
            ie_record_rollback(game->recorder, (int64_t)frame * FRAME_MS);
        }
        play_frame(game, frame);
    }
}

text record_crowd(ie_detail detail, uint64_t seed, bool rolls_back)
{
    text out = {0};
    arena room = {0};
    ie_recorder_options options = {.sink = text_sink,
                                   .user = &out,
                                   .max_observers = MEMBERS,
                                   .detail = (uint8_t)detail,
                                   .says_coverage = true,
                                   .max_crowd = LISTED};
    crowd_game game = {.profile = ie_profile_default(), .seed = seed << 32};
    size_t size = ie_recorder_size(&options);
    game.recorder = ie_recorder_init(arena_allocate(&room, size, 1), size, &options);
    size = ie_crowd_size(LISTED);
    game.crowd = ie_crowd_init(arena_allocate(&room, size, 1), size, LISTED);
    ie_prepare(&game.profile, &game.prepared);
    ie_record_profile(game.recorder, &(ie_named_profile){.profile = &game.profile});
    play_part(&game, "Street", rolls_back);
    game.seed++;
    play_part(&game, NULL, false);
    ie_recorder_finish(game.recorder);
    arena_free(&room);
    text_string(&out);
    return out;
}
