#!/bin/sh
# `interest export --as scenario` of a run that has a map.
. tests/support/cli.sh

STEALTH=$ROOT/scenarios/stealth.json

# picks RUN [OPTION]...: the time, agent and point of each
picks() {
    interest replay "$@" --format jsonl --detail changes |
        sed -n 's/^{"type":"best","t_ms":\([^,]*\),"agent":\([^,]*\),"point":\([^,]*\),.*/\1 \2 \3/p'
}

# exports RUN [OPTION]...: as bug.json, which passes and picks as the run does
exports() {
    picks "$@" >recorded
    [ -s recorded ] || fail "the stretch has no pick"
    exits 0 interest export "$@" --as scenario -o bug.json
    cp err said
    picks bug.json >replayed
    same recorded replayed
    exits 0 interest check bug.json
    equal "$(cat err)" ''
}

# Rat walks 8 to Shelf by 4 s, and leaves at 5 s for Sack, which is 10 away and was bumped at 1 s.
larder() {
    cat >larder.json <<'END'
{"clock": {"end": 20},
 "map": {"decay": 0.25, "states": {"Forage": {"speed": 2, "claim": true}},
         "points": [{"name": "Shelf", "position": [8, 0, 0]},
                    {"name": "Sack", "position": [0, 6, 0], "strength": 0.5, "tags": "Soft"},
                    {"name": "Bin", "position": [0, 20, 0], "strength": 0.75},
                    {"name": "Crumb", "position": [0, 30, 0]}]},
 "roamers": [{"name": "Rat", "state": "Forage"}],
 "events": [{"at": 1, "type": "bump", "point": "Sack", "amount": 2.5}]}
END
}

test_the_map_and_its_roamers_are_kept_as_they_stood() {
    larder
    interest replay larder.json --format jsonl -o game.jsonl
    for run in larder.json game.jsonl; do
        exports $run --from 7 --to 12
        has bug.json '"start": 7.0' '"Forage": {"speed": 2, "claim": true}' \
            '{"name": "Sack", "position": [0, 6, 0], "strength": 0.5, "tags": ["Soft"]}' \
            '{"at": 7.0, "type": "bump", "point": "Sack", "amount": 1}' \
            '{"at": 4.0, "type": "visit", "agent": "Rat", "point": "Shelf"}' \
            '"position": [4.8, 2.4, 0]' \
            '"resume": {"began": 0.0, "heading_for": "Sack", "previous": "Shelf"}' \
            '{"at": 11.0, "agent": "Rat", "picks": "Crumb"}'
        lacks bug.json observers
        equal "$(cat said)" ''
    done
    exports larder.json --from 4.5
    has bug.json '"arrived": 4.0'
}

test_a_wrong_pick_is_edited_and_a_setting_mends_it() {
    larder
    interest export larder.json --as scenario --from 7 --to 12 |
        sed 's/"picks": "Crumb"/"picks": "Bin"/' >bug.json
    exits 1 interest check bug.json
    # From Sack, Bin then scores 0.75 * 26/40 and Crumb 1 * 16/40.
    exits 0 interest check bug.json --set map.states.Forage.range=40
}

test_any_stretch_of_the_stealth_scene_keeps_its_roamers_looks_and_picks() {
    interest replay "$STEALTH" --format jsonl --detail inputs -o game.jsonl
    for from in 0 8 13.7 29 30.4 41.3 50.4; do
        for run in "$STEALTH" game.jsonl; do
            exports "$run" --from $from
            has bug.json '"roamers"' '"draws"' '"observer": "Ada"'
            lacks bug.json '"type": "best"'
        done
    done
}

test_chance_is_kept_without_a_seed() {
    cat >lucky.json <<'END'
{"clock": {"end": 90},
 "map": {"visited": 9, "points": [{"name": "P", "grid": {"min": [0, 0, 0], "max": [9, 9, 0], "spacing": 3}}],
         "states": {"A": {"stray": 0.5, "linger": [0, 2], "duration": [5, 15], "then": "B", "speed": 3},
                    "B": {"speed": 1, "stray": 1, "claim": true, "duration": 7, "then": "A", "exclude": "P 2",
                          "considerations": [{"input": "SinceVisit", "max": 40}]}}},
 "roamers": [{"name": "X", "state": "A", "seed": 5}, {"name": "Y", "stray": 0.3, "speed": 2},
             {"name": "Z", "state": "B", "start": 40}],
 "events": [{"at": 20, "type": "remove", "point": "P 6"}, {"at": 45, "type": "roam", "state": "A"},
            {"at": 50, "type": "add", "point": "New", "position": [1, 1, 0], "strength": 3},
            {"at": 55, "type": "noise", "position": [9, 9, 0], "loudness": 2},
            {"at": 60, "type": "best", "agent": "Radio", "range": 9}]}
END
    interest replay lucky.json --format jsonl -o game.jsonl
    for run in lucky.json game.jsonl; do
        exports $run --from 33.3
        has bug.json '"stray": [' '"start": 40.0' '"type": "roam"' '"agent": "Radio"'
        equal "$(cat said)" ''
    done
}

test_agents_that_walk_their_own_ways_have_each_pick_asked_from_where_they_stood() {
    larder
    # A recording that begins in mid-roam, as a flight recorder's does.
    interest replay larder.json --format jsonl | grep -v -e Began -e '"type":"end"' >game.jsonl
    exports game.jsonl --from 7
    has said 'asked from where the agent stood'
    has bug.json '{"at": 7.0, "type": "claim", "agent": "Rat", "point": "Sack"}' \
        '{"at": 10.0, "type": "visit", "agent": "Rat", "point": "Sack"}' \
        '{"at": 11.0, "type": "best", "agent": "Rat", "position": [0, 6, 0], "leave_out": "Sack"}'
    lacks bug.json roamers
    # One whose walk to Sack takes a second longer than its pace says.
    interest replay larder.json --format jsonl --to 12 |
        sed -e 's/"t_ms":11000/"t_ms":12000/' -e 's/"t_ms":10000/"t_ms":11000/' >game.jsonl
    exports game.jsonl
    sed 's/"picks": "Crumb"/"picks": "Bin"/' bug.json >wanted.json
    has wanted.json '"state": "Forage"'
    exits 1 interest check wanted.json
}

test_links_doors_walls_and_a_spreading_suspicion_are_kept() {
    cat >cells.json <<'END'
{"clock": {"end": 30},
 "occluders": [{"name": "Bars", "from": [6, -9, 0], "to": [7, 19, 0]}],
 "map": {"points": [{"name": "Hall", "strength": 0.2,
                     "grid": {"min": [0, 0, 0], "max": [4, 16, 0], "spacing": 4}},
                    {"name": "Cell", "position": [8, 0, 0], "strength": 0.3}],
         "links": [{"within": 5}, {"name": "Door", "from": "Hall 2", "to": "Cell", "length": 6}],
         "states": {"Hunt": {"speed": 3, "shared_visits": true, "claim": true}}},
 "roamers": [{"name": "A", "state": "Hunt", "position": [5, 16, 0]}, {"name": "B", "state": "Hunt"}],
 "events": [{"at": 2, "type": "close", "link": "Door"}, {"at": 9, "type": "open", "link": "Door"},
            {"at": 3, "type": "suspect", "position": [0, 16, 0], "speed": 2, "radius": 30, "amount": 5},
            {"at": 5.5, "type": "see", "points": ["Hall 7"]}, {"at": 8, "type": "see"},
            {"at": 12, "type": "see"}, {"at": 14, "type": "noise", "position": [6.9, 2, 0]}]}
END
    interest replay cells.json --format jsonl --detail inputs -o game.jsonl
    for run in cells.json game.jsonl; do
        exports $run --from 6
        has bug.json '["Hall 1", "Hall 2"]' '"type": "open", "link": "Door"' '"joins": "Cell"' \
            '{"name": "Door", "from": "Hall 2", "to": "Cell", "length": 6, "closed": true}' \
            '"type": "see", "points": ["Hall 7"]' '"shared_visits": true'
        interest replay $run --format jsonl --from 6 | grep '"type":"best"' | cut -d , -f 5 | cut -c 1-18 >recorded
        interest replay bug.json --format jsonl | grep '"type":"best"' | cut -d , -f 5 | cut -c 1-18 >replayed
        same recorded replayed
    done
    exports cells.json
    has bug.json '"roamers"' '{"name": "Bars", "from": [6, -9, 0], "to": [7, 19, 0], "height": 3}'
}

test_one_agents_picks_are_pinned_while_the_others_still_roam() {
    exits 0 interest export "$STEALTH" --as scenario --observer Bo --from 8 --to 15 -o bug.json
    equal "$(sed -n 's/.*"agent": "\(.*\)", "picks".*/\1/p' bug.json | sort -u)" Bo
    has bug.json '{"name": "Cy"' '"picks": "Locker'
    exits 0 interest check bug.json
}

test_with_a_tuning_file_the_test_follows_the_fix() {
    larder
    echo '{"map": {"decay": 0.25, "states": {"Forage": {"speed": 2, "claim": true}}}}' >game.json
    interest export larder.json -p game.json --as scenario --from 7 --to 12 |
        sed 's/"picks": "Crumb"/"picks": "Bin"/' >bug.json
    has bug.json '"tuning": "game.json"'
    lacks bug.json decay
    exits 1 interest check bug.json
    echo '{"map": {"decay": 0.25, "states": {"Forage": {"speed": 2, "range": 40}}}}' >game.json
    exits 0 interest check bug.json
}

test_a_stretch_with_no_pick_is_refused() {
    larder
    exits 2 interest export larder.json --as scenario --from 6 --to 7
    has err 'no step or pick'
}

run_tests
