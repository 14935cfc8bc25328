#!/bin/sh
# `interest export --as c`: the header is compiled into a game, whose recording must be the run's.
. tests/support/cli.sh

# build [FLAG]...: game.c, with the library
build() {
    # shellcheck disable=SC2086 # each is a list of words
    $CC $CFLAGS -std=c11 -Wall -Wextra -Wconversion -Wpedantic -Werror -I"$ROOT/include" "$@" \
        game.c "$BUILD/libinterest.a" -lm -o game
}

# Records the profile, and then 40 steps in each context of a dog that runs past a busker.
write_game() {
    cat >game.c <<'END'
#include "tuning.h"
#include <stdio.h>
static bool to_stdout(void *user, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, user) == size;
}
int main(void)
{
    static char bytes[1 << 16], scratch[1 << 14];
    static ie_context contexts[IE_MAX_CONTEXTS];
    ie_profile profile = PROFILE(contexts);
    ie_named_profile named = NAMED(&profile);
    ie_recorder_options options = {"Game", to_stdout, stdout, tuned_tag_names(), TUNED_TAG_COUNT,
                                   1, 2, .detail = IE_DETAIL_STEPS};
    ie_recorder *recorder = ie_recorder_init(bytes, sizeof bytes, &options);
    ie_record_profile(recorder, &named);
#ifdef STEPS
    ie_prepared prepared;
    ie_prepare(&profile, &prepared);
    ie_memory memory = {0};
    ie_candidate cast[] = {ie_candidate_default(), ie_candidate_default()};
    cast[0].id = 1, cast[0].tags = UINT64_C(1) << TUNED_TAG_MUSIC, cast[0].position.x = 6;
    cast[1].id = 2, cast[1].tags = UINT64_C(1) << TUNED_TAG_ANIMAL, cast[1].position.x = 3;
    for (int k = 0; k <= 64; k++) {
        cast[1].position.y = 16 - k / 2.0;
        ie_inputs inputs = {&prepared, cast, 2, .now_ms = k * 125, .observer = ie_observer_default()};
        inputs.observer.context = k < 36 ? TUNED_CALM_CONTEXT_IDLE : TUNED_CALM_CONTEXT_ALERT;
        ie_memory before = memory;
        ie_decision decision;
        ie_trace trace = {0};
        ie_step(ie_workspace_init(scratch, sizeof scratch, 2), &inputs, &memory, &decision, &trace);
        ie_step_record step = {0, "Guard", &named, &inputs, (const char *[]){"Busker", "Dog"}, NULL,
                               &before, &decision, .trace = &trace};
        ie_record_step(recorder, &step);
    }
#endif
    (void)scratch;
    return ie_recorder_finish(recorder) != IE_OK;
}
END
}

write_tuning() {
    cat >calm.json <<'END'
{"angle_floor": 0.123456789, "min_dwell": "333ms", "max_range": 1e3, "switch_margin": 1e-7,
 "lost_grace": 2, "contexts": {"idle": {"affinity": {"music": 0.6, "animal": 1}},
    "alert": {"require": ["music"], "exclude": ["animal"], "fallback_affinity": 0.7}}}
END
    cat >game.json <<'END'
{"name": "Game", "clock": {"hz": 8, "end": 8}, "profiles": {"calm": "calm.json"},
 "observers": [{"name": "Guard",
                "context": [{"at": 0, "value": "idle"}, {"at": 4.5, "value": "alert"}]}],
 "candidates": [{"name": "Busker", "tags": ["music"], "position": [6, 0, 0]},
                {"name": "Dog", "tags": ["animal"],
                 "position": [{"at": 0, "value": [3, 16, 0]}, {"at": 8, "value": [3, -16, 0]}]}]}
END
}

test_a_game_built_with_the_header_decides_as_the_scenario_does() {
    write_tuning
    write_game
    interest export calm.json --as c --tag music=40 -o tuning.h
    has tuning.h "TUNED_TAG_ANIMAL = 0," "TUNED_TAG_MUSIC = 40,"
    build -DSTEPS -DPROFILE=tuned_calm_profile -DNAMED=tuned_calm_named
    ./game >played.jsonl
    interest replay game.json --format jsonl -o replayed.jsonl
    same played.jsonl replayed.jsonl
    has played.jsonl '"decision":"Switch"'
}

test_a_file_a_scenario_and_a_recording_give_the_same_header() {
    write_tuning
    interest replay game.json --format jsonl --detail full -o game.jsonl
    interest export calm.json --as c --set release=0.25 -o file.h
    interest export game.json --as c --set release=0.25 -o scenario.h
    interest export game.jsonl --as c --set release=0.25 -o trace.h
    same file.h scenario.h
    same file.h trace.h
    has file.h "profile.release = 0.25f;"
}

test_hostile_names_stay_text() {
    cat >game.json <<'END'
{"name": "Game", "clock": {"end": 0}, "profiles": {"*/ \"\n#error ??/": {}},
 "contexts": {"count": {}, "a b": {}, "a-b": {"require": ["\\", "\u001b1"]}, "%s%n": {},
              "警戒": {"affinity": {"猫": 1, "犬": 0, "count": 0.5, "\"};": 0.25}}},
 "observers": [{"name": "A", "context": "count"}]}
END
    write_game
    interest export game.json --as c -o tuning.h
    equal "$(tr -d ' -~\n' <tuning.h)" ""
    build -DPROFILE=tuned_error_profile -DNAMED=tuned_error_named
    ./game | grep -v '"type":"end"' >played.jsonl
    interest replay game.json --format jsonl | grep -v -e '"type":"end"' -e '"type":"step"' >wanted
    same played.jsonl wanted
}

test_tags_and_contexts_that_go_by_number_keep_it() {
    echo '{"contexts": {"10": {}, "2": {"require": ["5", "a"]}, "0": {}, "1": {}, "3": {}, "4": {},
        "5": {}, "6": {}, "7": {}, "8": {}, "9": {}}}' >p.json
    exits 0 interest export p.json --as c --prefix Npc
    has out "NPC_TAG_5 = 5," "NPC_TAG_A = 0," "npc_p_profile("
    equal "$(sed -n 's/^    NPC_P_CONTEXT_\(.*\),/\1/p' out | tr '\n' ' ')" "0 1 2 3 4 5 6 7 8 9 10 "
}

test_a_window_chooses_among_profiles() {
    echo '{"clock": {"end": 2}, "profiles": {"day": {}, "night": {}}, "observers": [{"name": "A",
        "profile": [{"at": 0, "value": "day"}, {"at": 1, "value": "night"}]}]}' >game.json
    exits 0 interest export game.json --as c
    has out tuned_day_profile tuned_night_profile
    exits 0 interest export game.json --as c --from 1
    has out tuned_night_profile
    lacks out tuned_day_profile
}

test_a_game_built_with_the_header_picks_as_the_scenario_does() {
    cat >tuning.json <<'END'
{"map": {"decay": 0.5, "clues": {"Door": {"radius": 9, "heat": 3}, "Bell": {"radius": 1, "heat": 1}},
  "states": {"Search": {"tags": ["Hiding"], "range": 33.3, "linger": [0.5, 2], "claim": true,
                        "speed": 3, "duration": 20, "then": "Rest", "exclude": ["*/ \"Vent"],
                        "considerations": [{"input": "DistanceFrom", "position": [1, 2, 3], "max": 50},
                                           {"input": "Height", "min": -4, "max": 4, "curve": "Power"}]}}},
 "roamers": {"Rat": {"stray": 0.25}}}
END
    cat >level.json <<'END'
{"clock": {"end": 2}, "tuning": "tuning.json",
 "map": {"points": [{"name": "1", "position": [5, 0, 1], "tags": "Hiding"},
                    {"name": "2", "position": [1, 0, 1]}, {"name": "*/ \"Vent", "position": [0, 0, 0]}]},
 "events": [{"at": 0, "type": "noise", "position": [3, 0, 0], "kind": "Door"},
            {"at": 2, "type": "best", "state": "Search"}]}
END
    cat >game.c <<'END'
#include "tuning.h"
#include <stdio.h>
int main(void)
{
    static char bytes[1 << 16];
    ie_map_counts room = {.points = 2};
    ie_map_options options = tuned_map_options();
    ie_map *map = ie_map_init(bytes, sizeof bytes, &room, &options);
    ie_map_add(map, 1, (ie_vector){5, 0, 1}, 1, UINT64_C(1) << TUNED_MAP_TAG_HIDING, 0);
    ie_map_add(map, 2, (ie_vector){1, 0, 1}, 1, 0, 0);
    ie_map_heard(map, (ie_vector){3, 0, 0}, 1, TUNED_NOISE_DOOR, 0, NULL);
    ie_consideration considerations[IE_MAX_CONSIDERATIONS];
    tuned_roam search = tuned_state(TUNED_STATE_SEARCH, considerations);
    ie_pick pick;
    ie_map_best(map, &search.query, 2000, &pick, NULL);
    printf("\"point\":\"%d\",\"score\":%.12f\n\"strongest\":%.12f\n", (int)pick.id, pick.score, pick.strongest);
    fprintf(stderr, "%d %d %d %d %g %s %s %g", (int)search.options.linger_min_ms,
            (int)search.options.linger_max_ms, (int)search.options.duration_max_ms,
            search.options.claim, search.speed, tuned_state_names()[search.options.then],
            search.excluded[0], tuned_roamer(TUNED_ROAMER_RAT, considerations).options.stray);
}
END
    interest export tuning.json --as c -o tuning.h
    build
    exits 0 ./game
    equal "$(cat err)" '500 2000 20000 1 3 Rest */ "Vent 0.25'
    interest replay level.json --format jsonl >replayed.jsonl
    # Without the last digit, which printf rounds.
    has replayed.jsonl "$(sed -n '1s/.$//p' out)" "$(sed -n '2s/.$//p' out)"
}

test_bad_options_are_refused() {
    write_tuning
    exits 2 interest export calm.json --as c --prefix 9lives
    exits 2 interest export calm.json --as c --tag music=64
    exits 2 interest export calm.json --as c --tag music=1 --tag animal=1
    has err "clashes"
    exits 2 interest export calm.json --as c --from 1
    exits 2 interest export calm.json --as c --set release=0.9
    has err "release"
    exits 2 interest export calm.json --as scenario
    has err "not a scenario"
}

run_tests
