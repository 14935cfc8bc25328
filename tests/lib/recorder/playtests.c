/* The records of crowds, parts, leaving and rollbacks, against lines worked out from the manual. */
#include "support/unit.h"
#include "tool/base/base.h"

#include <interest/interest.h>

#include <stdlib.h>
#include <string.h>

enum { MEMBERS = 3, LISTED = 4 };

/* Three people in a row, who all face a lamp that outshines them. */
typedef struct game {
    text out;
    arena arena;
    ie_recorder *recorder;
    ie_flight *flight;
    ie_crowd *crowd;
    ie_profile profile;
    ie_prepared prepared;
    ie_candidate list[LISTED];
    ie_member members[MEMBERS];
    ie_memory memories[MEMBERS];
    float lamp_seen;
} game;

static const char *const listed[] = {"Ann", "Bo", "Cy", "Lamp"};

static game *begin(ie_detail detail, size_t history)
{
    game *g = allocate(1, sizeof *g);
    ie_recorder_options options = {.sink = text_sink,
                                   .user = &g->out,
                                   .max_observers = MEMBERS,
                                   .detail = (uint8_t)detail,
                                   .max_crowd = LISTED,
                                   .says_coverage = detail == IE_DETAIL_CHANGES};
    size_t size = history ? ie_flight_size(&options, history) : ie_recorder_size(&options);
    if (history)
        g->flight = ie_flight_init(arena_allocate(&g->arena, size, 1), size, &options);
    else
        g->recorder = ie_recorder_init(arena_allocate(&g->arena, size, 1), size, &options);
    size = ie_crowd_size(LISTED);
    g->crowd = ie_crowd_init(arena_allocate(&g->arena, size, 1), size, LISTED);
    g->profile = ie_profile_default();
    ie_prepare(&g->profile, &g->prepared);
    for (size_t i = 0; i < LISTED; i++) {
        g->list[i] = ie_candidate_default();
        g->list[i].id = i + 1;
        g->list[i].position.y = (double)i;
        g->list[i].enabled = i == MEMBERS;
    }
    g->list[MEMBERS].position = (ie_vector){3, 1, 0};
    g->list[MEMBERS].attraction = g->list[MEMBERS].salience = 1;
    for (size_t i = 0; i < MEMBERS; i++) {
        g->members[i] = (ie_member){&g->prepared, .self = i + 1, .observer = ie_observer_default()};
        g->members[i].observer.position = g->list[i].position;
    }
    return g;
}

static void end(game *g)
{
    text_free(&g->out);
    arena_free(&g->arena);
    free(g);
}

static ie_status step_member(game *g, size_t i, size_t room_for_answers)
{
    ie_answer room[LISTED];
    ie_answers answers = {.items = room, .capacity = room_for_answers};
    ie_memory before = g->memories[i];
    ie_decision decision;
    ie_step_record step = {i,
                           listed[i],
                           &(ie_named_profile){.profile = &g->profile},
                           .before = &before,
                           .decision = &decision,
                           .member = &g->members[i],
                           .answers = &answers};
    step.status =
        ie_crowd_step_keeping(g->crowd, step.member, &g->memories[i], &decision, NULL, &answers);
    return g->flight ? ie_flight_step(g->flight, &step) : ie_record_step(g->recorder, &step);
}

static void play_frame(game *g, int64_t now_ms)
{
    ie_crowd_pack(g->crowd, g->list, LISTED, now_ms);
    assert_int_equal(g->flight ? ie_flight_frame(g->flight, g->list, listed, LISTED, now_ms)
                               : ie_record_frame(g->recorder, g->list, listed, LISTED, now_ms),
                     IE_OK);
    for (size_t i = 0; i < MEMBERS; i++)
        assert_int_equal(step_member(g, i, LISTED), IE_OK);
}

/* What has been written since the last call, or a whole dump, with ' for ". */
static const char *written(game *g)
{
    g->out.size = 0;
    if (g->flight)
        ie_flight_dump(g->flight, text_sink, &g->out);
    else
        ie_recorder_flush(g->recorder);
    char *copy = arena_text(&g->arena, text_string(&g->out), g->out.size);
    for (char *quote = copy; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return copy;
}

static size_t count_in(const char *whole, const char *part)
{
    size_t count = 0;
    for (; (whole = strstr(whole, part)); whole++)
        count++;
    return count;
}

static float see_lamp(void *user, size_t index)
{
    return index == MEMBERS ? ((game *)user)->lamp_seen : 1;
}

TEST(a_frame_in_which_nothing_changes_takes_two_lines)
{
    game *g = begin(IE_DETAIL_FRAMES, 0);
    play_frame(g, 0);
    assert_non_null(strstr(
        written(g),
        "{'type':'member','slot':1,'observer':'Bo','decision':'Acquire','reason':'HighestScore',"
        "'target':'Lamp','target_id':'4','previous':null,'profile':'default','context':'0',"
        "'forward':[1,0,0],'self':'2','at_self':true}\n"));
    play_frame(g, 100);
    assert_string_equal(written(g), "{'type':'frame','t_ms':100}\n"
                                    "{'type':'members','from':0,'count':3}\n");
    ie_recorder_finish(g->recorder);
    assert_non_null(strstr(text_string(&g->out), "\"steps\":6,\"changes\":3}"));
    end(g);
}

TEST(a_member_that_walks_with_its_candidate_is_written_once)
{
    game *g = begin(IE_DETAIL_FRAMES, 0);
    play_frame(g, 0);
    written(g);
    g->list[1].position.x = g->members[1].observer.position.x = 0.5;
    play_frame(g, 100);
    assert_string_equal(written(g), "{'type':'frame','t_ms':100,'changed':1}\n"
                                    "{'type':'input','id':'2','position':[0.5,1,0]}\n"
                                    "{'type':'members','from':0,'count':3}\n");
    g->list[1].position.x = 0.75;
    play_frame(g, 200);
    assert_non_null(strstr(written(g), "{'type':'members','from':0,'count':1}\n"
                                       "{'type':'member','slot':1,'position':[0.5,1,0]}\n"
                                       "{'type':'members','from':2,'count':1}\n"));
    end(g);
}

TEST(answers_are_written_when_they_change_and_never_in_part)
{
    game *g = begin(IE_DETAIL_FRAMES, 0);
    g->members[2].perceive = see_lamp;
    g->members[2].user = g;
    g->lamp_seen = 1;
    play_frame(g, 0);
    assert_int_equal(count_in(written(g), "'answers':{'4':1}}"), 1);
    play_frame(g, 100);
    assert_null(strstr(written(g), "answers"));
    g->lamp_seen = 0;
    play_frame(g, 200);
    assert_non_null(strstr(written(g), "'decision':'Clear','reason':'CurrentInvalid','target':null,"
                                       "'previous':'Lamp','previous_id':'4','answers':{'4':0}}"));
    assert_int_equal(step_member(g, 2, 0), IE_INSUFFICIENT_CAPACITY);
    assert_string_equal(written(g), "");
    end(g);
}

TEST(a_member_needs_a_frame_that_was_recorded)
{
    game *g = begin(IE_DETAIL_FRAMES, 0);
    assert_int_equal(step_member(g, 0, LISTED), IE_INVALID_ARGUMENT);
    play_frame(g, 0);
    assert_int_equal(ie_record_frame(g->recorder, g->list, NULL, LISTED + 1, 1),
                     IE_INSUFFICIENT_CAPACITY);
    assert_int_equal(step_member(g, 0, LISTED), IE_INVALID_ARGUMENT);
    end(g);
    g = begin(IE_DETAIL_INPUTS, 0);
    assert_int_equal(ie_record_frame(g->recorder, g->list, NULL, LISTED, 0), IE_INVALID_ARGUMENT);
    end(g);
}

TEST(a_part_stands_alone)
{
    game *g = begin(IE_DETAIL_FRAMES, 0);
    written(g);
    play_frame(g, 0);
    const char *first = written(g);
    play_frame(g, 100);
    ie_record_part(g->recorder, 0, "Again");
    assert_non_null(strstr(written(g), "'count':3}\n{'type':'part','t_ms':0,'name':'Again'}\n"));
    memset(g->memories, 0, sizeof g->memories);
    play_frame(g, 0);
    assert_string_equal(written(g), first);
    end(g);
}

TEST(a_trace_of_changes_says_who_was_there_and_when)
{
    game *g = begin(IE_DETAIL_CHANGES, 0);
    g->list[MEMBERS].enabled = false;
    play_frame(g, 0);
    play_frame(g, 100);
    ie_record_leave(g->recorder, 1, "Bo", 150);
    assert_string_equal(strchr(written(g), '\n') + 1,
                        "{'type':'covers'}\n"
                        "{'type':'first_step','t_ms':0,'observer':'Ann'}\n"
                        "{'type':'first_step','t_ms':0,'observer':'Bo'}\n"
                        "{'type':'first_step','t_ms':0,'observer':'Cy'}\n"
                        "{'type':'last_step','t_ms':100,'observer':'Bo'}\n"
                        "{'type':'leave','t_ms':150,'observer':'Bo'}\n");
    /* The leave is taken back, and then happens again before Bo has stepped. */
    ie_record_rollback(g->recorder, 150);
    ie_record_leave(g->recorder, 1, "Bo", 150);
    ie_record_part(g->recorder, 0, NULL);
    assert_string_equal(written(g), "{'type':'rollback','t_ms':150}\n"
                                    "{'type':'leave','t_ms':150,'observer':'Bo'}\n"
                                    "{'type':'last_step','t_ms':100,'observer':'Ann'}\n"
                                    "{'type':'last_step','t_ms':100,'observer':'Cy'}\n"
                                    "{'type':'part','t_ms':0,'name':null}\n");
    end(g);
}

TEST(a_dump_with_room_for_everything_is_the_plain_recording)
{
    game *plain = begin(IE_DETAIL_FRAMES, 0), *kept = begin(IE_DETAIL_FRAMES, 1 << 16);
    ie_record_part(plain->recorder, 0, "One");
    ie_flight_part(kept->flight, 0, "One");
    for (int i = 0; i < 10; i++) {
        game *g = i % 2 ? kept : plain;
        g->members[0].perceive = see_lamp;
        g->members[0].user = g;
        g->lamp_seen = i < 6 ? 1 : 0.25f;
        g->list[MEMBERS].position.y += 0.125;
        play_frame(g, (int64_t)(i / 2) * 100);
    }
    ie_record_leave(plain->recorder, 2, "Cy", 450);
    ie_flight_leave(kept->flight, 2, "Cy", 450);
    ie_record_rollback(plain->recorder, 300);
    ie_flight_rollback(kept->flight, 300);
    ie_recorder_finish(plain->recorder);
    written(kept);
    assert_string_equal(text_string(&kept->out), text_string(&plain->out));
    assert_non_null(strstr(text_string(&kept->out), "\"answers\":{\"4\":0.25}"));
    end(plain);
    end(kept);
}

TEST(a_dump_keeps_its_part_and_begins_its_map_once)
{
    for (size_t history = 20000; history < 20800; history += 37) {
        game *g = begin(IE_DETAIL_FRAMES, history);
        ie_map_counts capacity = {.points = 1};
        size_t size = ie_map_size(&capacity);
        ie_map *map = ie_map_init(arena_allocate(&g->arena, size, 1), size, &capacity, NULL);
        ie_map_add(map, 1, (ie_vector){0}, 1, 0, 0);
        ie_flight_part(g->flight, 0, "Cellar");
        for (int64_t now_ms = 0; now_ms < 10000; now_ms += 100) {
            ie_named_map named = {.map = map};
            ie_recorder *recorder = ie_flight_map(g->flight, &named, now_ms);
            ie_map_change bump = {now_ms, .point = 1, .amount = 1, .operation = IE_MAP_BUMP};
            ie_map_apply(map, &bump);
            ie_record_map_change(recorder, &named, &bump);
            play_frame(g, now_ms);
        }
        const char *dump = written(g), *its_map = strstr(dump, "{'type':'map'");
        assert_true(starts_with(strchr(dump, '\n'), "\n{'type':'part','t_ms':0,'name':'Cellar'}"));
        assert_int_equal(count_in(dump, "{'type':'map'"), 1);
        assert_true(strstr(dump, "'frame'") < strstr(dump, "'member'"));
        size_t frames = count_in(dump, "'frame'"), bumps = count_in(dump, "'bump'");
        assert_int_equal(bumps, count_in(its_map, "'frame'"));
        assert_true(frames > 15 && frames < 100 && bumps + 3 >= frames);
        end(g);
    }
}

TEST(links_joins_and_suspicion_are_written_with_their_names)
{
    game *g = begin(IE_DETAIL_STEPS, 0);
    ie_map_options options = ie_map_options_default();
    options.follow_links = true;
    ie_map_counts capacity = {.points = 3, .links = 2};
    size_t size = ie_map_size(&capacity);
    ie_map *map = ie_map_init(arena_allocate(&g->arena, size, 1), size, &capacity, &options);
    ie_named_map named = {map, .points = {listed, LISTED},
                          .links = {(const char *[]){NULL, "Door"}, 2}};
    ie_map_add_all(map, (ie_vector[]){{0, 0, 0}, {3, 4, 0}, {9, 9, 9}}, NULL, 3, 0, 0, 0, NULL);
    written(g);
    ie_link door = {.id = 1, .from = 1, .to = 2, .one_way = true};
    ie_map_change changes[] = {
        {.operation = IE_MAP_LINK, .link = &door},
        {.operation = IE_MAP_BUMP_NEAR, .radius = 5},
        {.operation = IE_MAP_SUSPECT, .suspicion = &(ie_suspicion){.speed = 5, .radius = 20}},
        {1000, .operation = IE_MAP_SEE, .seen = (uint64_t[]){2, 3}, .seen_count = 2},
        {1000, .operation = IE_MAP_CLOSE, .link = &door}};
    for (size_t i = 0; i < LENGTH_OF(changes); i++) {
        ie_map_apply(map, &changes[i]);
        ie_record_map_change(g->recorder, &named, &changes[i]);
    }
    assert_string_equal(
        written(g), "{'type':'link','t_ms':0,'link':'Door','from':'Bo','to':'Cy','one_way':true}\n"
                    "{'type':'bump_near','t_ms':0,'position':[0,0,0],'radius':5,'amount':0,'joins':"
                    "'Bo','bumped':2}\n"
                    "{'type':'suspect','t_ms':0,'position':[0,0,0],'seen_ms':0,'speed':5,'radius':"
                    "20,'amount':0,"
                    "'joins':'Bo','bumped':1}\n"
                    "{'type':'see','t_ms':1000,'seen':['Cy','Lamp'],'bumped':0}\n"
                    "{'type':'close','t_ms':1000,'link':'Door'}\n");
    ie_record_map(g->recorder, &named, 1000);
    const char *whole = written(g);
    assert_non_null(strstr(whole, "'follow_links':true,'clues':{},'points':3,'links':1}"));
    assert_non_null(strstr(whole, "'to':'Cy','length':5,'one_way':true,'closed':true}"));
    assert_non_null(strstr(whole, "'bumped':0,'through':['Bo'],'stopped':['Cy']}"));
    end(g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_in_which_nothing_changes_takes_two_lines),
        cmocka_unit_test(a_member_that_walks_with_its_candidate_is_written_once),
        cmocka_unit_test(answers_are_written_when_they_change_and_never_in_part),
        cmocka_unit_test(a_member_needs_a_frame_that_was_recorded),
        cmocka_unit_test(a_part_stands_alone),
        cmocka_unit_test(a_trace_of_changes_says_who_was_there_and_when),
        cmocka_unit_test(a_dump_with_room_for_everything_is_the_plain_recording),
        cmocka_unit_test(a_dump_keeps_its_part_and_begins_its_map_once),
        cmocka_unit_test(links_joins_and_suspicion_are_written_with_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
