/*
 * usage: town steady|rollback|wrong [DUMP]   records itself to standard output, and a bug key to
 * DUMP
 *
 * The game of tests/project/playtest.sh, on the public headers alone. In each of two levels, 200
 * townsfolk come and go, a thief runs past a wall and shouts, and two guards search. The `rollback`
 * peer hears of the thief late: it guesses that he stands still, then goes back and plays again.
 * The `wrong` peer does too, but has one input wrong for one frame.
 */
#include <interest/interest.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FOLK = 200, THIEF = 1000, GUARDS = 2, POINTS = 4, FRAMES = 30, FRAME_MS = 100, LATE = 4 };

/* All that a rollback restores. */
typedef struct state {
    ie_memory memories[FOLK];
    ie_roamer guards[GUARDS];
    ie_vector posts[GUARDS];
    unsigned char map[4096];
    size_t map_size;
} state;

static state now;
static ie_prepared prepared;
static ie_named_profile profile = {.name = "folk", .profile = &prepared.profile};
static ie_crowd *crowd;
static ie_map *map;
static ie_recorder *recorder;
static ie_flight *flight;
static char folk_names[FOLK][16];
static const char *const point_names[] = {NULL, "Well", "Barn", "Gate", "Stall"};
static const char *const guard_names[] = {NULL, "Ada", "Bert"};
static ie_named_map named_map = {.points = {point_names, POINTS + 1},
                                 .agents = {guard_names, GUARDS + 1}};

static void must(ie_status status)
{
    if (status != IE_OK) {
        fprintf(stderr, "%s\n", ie_status_name(status));
        exit(1);
    }
}

static bool to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

/* Every seventh is away for eight frames of a level, each at its own time. */
static bool is_there(int who, int frame)
{
    int leaves = who % 23 - 3;
    return who % 7 != 0 || frame < leaves || frame >= leaves + 8;
}

static ie_vector place_of(int who, int level, int frame)
{
    int row = who / 20;
    return (ie_vector){who % 20 * 2 + (who % 5 == 0 ? frame * 0.125 : 0), row * 2 + level, 0};
}

/* A wall along x = 20 hides each side from the other. */
typedef struct view {
    const ie_candidate *list;
    ie_vector from;
} view;

static float sees(void *user, size_t index)
{
    const view *own = user;
    return (own->from.x < 20) == (own->list[index].position.x < 20) ? 1 : 0;
}

static void step_member(int who, int level, int frame, const ie_candidate *list)
{
    view own = {list, place_of(who, level, frame)};
    ie_member member = {&prepared, sees, &own, .self = (uint64_t)who + 1,
                        .observer = {own.from, {0, who % 2 ? 1 : -1, 0}}};
    ie_answer room[FOLK + 1];
    ie_answers answers = {room, FOLK + 1};
    ie_memory before = now.memories[who];
    ie_decision decision;
    ie_step_record step = {(size_t)who,        folk_names[who],       &profile,
                           .before = &before,  .decision = &decision, .member = &member,
                           .answers = &answers};
    must(ie_crowd_step_keeping(crowd, &member, &now.memories[who], &decision, NULL, &answers));
    must(ie_record_step(recorder, &step));
    must(ie_flight_step(flight, &step));
}

static void step_folk(int level, int frame, ie_candidate thief)
{
    int64_t now_ms = (int64_t)frame * FRAME_MS;
    ie_candidate list[FOLK + 1] = {thief};
    const char *names[FOLK + 1] = {"Thief"};
    size_t count = 1;
    for (int who = 0; who < FOLK; who++) {
        if (is_there(who, frame)) {
            list[count] = ie_candidate_default();
            list[count].id = (uint64_t)who + 1;
            list[count].position = place_of(who, level, frame);
            list[count].attraction = (float)(who % 11) / 16;
            names[count++] = folk_names[who];
        } else if (now.memories[who].has_stepped) {
            now.memories[who] = (ie_memory){0};
            must(ie_record_leave(recorder, (size_t)who, folk_names[who], now_ms));
            must(ie_flight_leave(flight, (size_t)who, folk_names[who], now_ms));
        }
    }
    must(ie_crowd_pack(crowd, list, count, now_ms));
    must(ie_record_frame(recorder, list, names, count, now_ms));
    must(ie_flight_frame(flight, list, names, count, now_ms));
    for (int who = 0; who < FOLK; who++) {
        if (is_there(who, frame))
            step_member(who, level, frame, list);
    }
}

/* A guard gets anywhere in half a second. */
static void step_guard(size_t i, int frame, ie_recorder *const both[2])
{
    int64_t now_ms = (int64_t)frame * FRAME_MS;
    ie_roamer *guard = &now.guards[i];
    if (frame == 0) {
        ie_roam_options options = {.linger_min_ms = 100, .linger_max_ms = 300, .claim = true};
        must(ie_roam_begin(guard, &options, i + 1, i + 1, now_ms));
        for (size_t k = 0; k < 2; k++)
            must(ie_record_roam_begin(both[k], &named_map, guard, now.posts[i], 0));
    }
    bool arrives = guard->phase == IE_ROAM_WALKING && frame % 5 == 4;
    if (arrives)
        now.posts[i] = guard->destination;
    ie_query query = ie_query_default();
    query.position = now.posts[i];
    ie_roam_result result;
    must(ie_roam_step(map, guard, &query, arrives ? IE_REPORT_ARRIVED : IE_REPORT_NOTHING, now_ms,
                      &result, NULL));
    for (size_t k = 0; k < 2; k++)
        must(ie_record_roam_step(both[k], &named_map, guard, query.position, &result, NULL));
}

/* `known` is the last frame for which this peer has the thief's input. */
static void play_frame(int level, int frame, int known, float thief_salience)
{
    int64_t now_ms = (int64_t)frame * FRAME_MS;
    int moved = frame < known ? frame : known;
    ie_candidate thief = ie_candidate_default();
    thief.id = THIEF;
    thief.position = (ie_vector){5 + moved, 9, 0};
    thief.salience = thief_salience;
    thief.event_time_ms = (int64_t)(moved / 10) * 10 * FRAME_MS;
    thief.event_strength = moved >= 10 ? 1 : 0;
    ie_recorder *const both[] = {recorder, ie_flight_map(flight, &named_map, now_ms)};
    if (thief.event_strength > 0 && thief.event_time_ms == now_ms) {
        ie_map_change shout = {now_ms, .position = thief.position, .amount = 1,
                               .kind = IE_PLAIN_NOISE, .operation = IE_MAP_HEARD};
        must(ie_map_apply(map, &shout));
        for (size_t k = 0; k < 2; k++)
            must(ie_record_map_change(both[k], &named_map, &shout));
    }
    for (size_t i = 0; i < GUARDS; i++)
        step_guard(i, frame, both);
    step_folk(level, frame, thief);
}

static void guess_and_roll_back(int level, int frame)
{
    int64_t now_ms = (int64_t)frame * FRAME_MS;
    now.map_size = ie_map_save(map, now.map, sizeof now.map);
    state saved = now;
    for (int ahead = frame; ahead < frame + LATE; ahead++)
        play_frame(level, ahead, frame - 1, 0.75f);
    now = saved;
    must(ie_map_load(map, now.map, now.map_size));
    must(ie_record_rollback(recorder, now_ms));
    must(ie_flight_rollback(flight, now_ms));
    must(ie_record_map(recorder, &named_map, now_ms));
}

static void play_level(int level, const char *peer)
{
    static char map_bytes[1 << 16];
    const char *name = level ? "Harbour" : "Market";
    ie_map_options options = ie_map_options_default();
    options.visited_ms = 1200;
    ie_map_counts capacity = {POINTS, POINTS * GUARDS, GUARDS};
    named_map.map = map = ie_map_init(map_bytes, sizeof map_bytes, &capacity, &options);
    for (int id = 1; id <= POINTS; id++)
        must(ie_map_add(map, (uint64_t)id, (ie_vector){id * 8, id % 2 * 12 + level, 0}, 1, 0, 0));
    now = (state){0};
    must(ie_record_part(recorder, 0, name));
    must(ie_flight_part(flight, 0, name));
    must(ie_record_map(recorder, &named_map, 0));
    for (int frame = 0; frame < FRAMES; frame++) {
        if (strcmp(peer, "steady") != 0 && frame % 10 == 8 && frame + LATE <= FRAMES)
            guess_and_roll_back(level, frame);
        bool is_wrong = strcmp(peer, "wrong") == 0 && level == 1 && frame == 13;
        play_frame(level, frame, frame, is_wrong ? 0 : 0.75f);
    }
}

int main(int argc, char **argv)
{
    static char crowd_bytes[1 << 17], recorder_bytes[1 << 19], flight_bytes[2 << 20];
    ie_profile tuning = ie_profile_default();
    tuning.max_range = 20;
    must(ie_prepare(&tuning, &prepared));
    for (int who = 0; who < FOLK; who++)
        snprintf(folk_names[who], sizeof *folk_names, "Folk %d", who + 1);
    ie_recorder_options options = {"Town",
                                   to_file,
                                   stdout,
                                   .max_observers = FOLK,
                                   .detail = IE_DETAIL_FRAMES,
                                   .max_crowd = FOLK + 1};
    crowd = ie_crowd_init(crowd_bytes, sizeof crowd_bytes, FOLK + 1);
    recorder = ie_recorder_init(recorder_bytes, sizeof recorder_bytes, &options);
    flight = ie_flight_init(flight_bytes, sizeof flight_bytes, &options);
    if (argc < 2 || !crowd || !recorder || !flight)
        return 2;
    must(ie_record_profile(recorder, &profile));
    must(ie_flight_profile(flight, &profile));
    for (int level = 0; level < 2; level++)
        play_level(level, argv[1]);
    must(ie_recorder_finish(recorder));
    FILE *dump = argc > 2 ? fopen(argv[2], "wb") : NULL;
    if (dump) {
        must(ie_flight_mark(flight, (int64_t)(FRAMES - 1) * FRAME_MS, "bug"));
        must(ie_flight_dump(flight, to_file, dump));
        return fclose(dump) != 0;
    }
    return 0;
}
