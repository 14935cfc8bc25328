#!/bin/sh
# Tuning files, in scenarios and under -p, and the search's settings under --set.
. tests/support/cli.sh

# Without a claim both guards head for A, which is nearer. At 2 m/s, A is 2 s away.
write_game() {
    cat >game.json <<'END'
{"contexts": {"watch": {"affinity": {"player": 1}, "fallback_affinity": 0.1}},
 "profiles": {"folk": {"max_range": 20, "min_dwell": 0.6}, "hunter": {"extends": "folk", "lost_grace": 2}},
 "map": {"decay": 0.25, "clues": {"Door": {"radius": 10, "heat": 4}},
         "states": {"Search": {"speed": 2, "linger": 5, "claim": true, "exclude": "Elsewhere"}}}}
END
    level ''
}

# level MAP_KEYS [KEYS]
level() {
    cat >level.json <<END
{"tuning": "game.json", "clock": {"end": 3}, ${2:-} "golden": [],
 "observers": [{"name": "G1", "profile": "hunter", "on_lost": {"seconds": 0}}],
 "candidates": [{"name": "Thief", "tags": "player", "position": [6, 0, 0], "attraction": 1,
                 "present": [{"at": 0, "value": true}, {"at": 0.5, "value": false}]}],
 "map": {$1 "points": [{"name": "A", "position": [4, 0, 0]}, {"name": "B", "position": [8, 0, 0]}]},
 "roamers": [{"name": "G1", "state": "Search"}, {"name": "G2", "state": "Search"}],
 "events": [{"at": 1, "type": "noise", "position": [0, 0, 0], "kind": "Glass"}]}
END
}

trace() {
    exits 0 interest replay --format jsonl "$@"
}

test_a_scenario_takes_its_profiles_contexts_options_and_states_from_the_file() {
    write_game
    trace level.json
    has out '"name":"hunter"' '"max_range":20' '"lost_grace_ms":2000' '"affinity":{"player":1}' \
        '"decay":0.25' '"Door":{"radius":10,"heat":4}' '"agent":"G2","point":"B"' \
        '"t_ms":2000,"agent":"G1","event":"Arrived"'
    equal "$(cat err)" ''
}

test_a_scenario_overrides_key_by_key_and_heirs_follow() {
    write_game
    level '"visited": 7, "clues": {"Door": {"heat": 1}}, "states": {"Search": {"speed": 4}},' \
        '"profiles": {"folk": {"max_range": 15}}, "contexts": {"watch": {"fallback_affinity": 0.9}},'
    trace level.json
    has out '"max_range":15' '"min_dwell_ms":600' '"affinity":{},"fallback_affinity":0.9' \
        '"decay":0.25,"visited_ms":7000' '"Door":{"radius":10,"heat":1}' '"agent":"G2","point":"B"' \
        '"t_ms":1000,"agent":"G1","event":"Arrived"'
    level '"clues": {"Glass": {"heat": 1}},'
    exits 2 interest validate level.json
    has err 'map.clues.Glass: "radius" is missing'
}

test_a_file_extends_another_beside_it_and_is_of_that_kind() {
    write_game
    mkdir sub
    mv game.json sub/base.json
    echo '{"extends": "base.json"}' >sub/middle.json
    echo '{"extends": "sub/middle.json", "map": {"decay": 2}}' >game.json
    trace level.json
    has out '"decay":2,' '"lost_grace_ms":2000'
    exits 0 interest validate sub/middle.json
    has out 'a valid tuning'
    echo '{"extends": "../game.json", "profiles": {}}' >sub/base.json
    exits 2 interest validate game.json
    has err 'this makes a cycle'
}

test_a_mistake_is_reported_in_the_file_that_has_it() {
    write_game
    echo '{"profiles": {"hunter": {"release": 0.9}}}' >game.json
    exits 2 interest replay level.json
    has err 'game.json:1:25: profiles.hunter: release may not be above acquire'
    echo '{"profiles": {"hunter": {}}, "map": {"states": {"Search": {"linger": [3, 1]}}}}' >game.json
    exits 2 interest replay level.json
    has err 'game.json:1:70: map.states.Search.linger'
    echo '{"map": {"points": [{"name": "A", "position": [0, 0]}]}}' >game.json
    exits 2 interest replay level.json
    has err 'game.json:1:10: map.points: unknown key'
    rm game.json
    exits 2 interest replay level.json
    has err 'level.json:1:12: tuning: there is no tuning file game.json'
}

test_a_file_of_the_wrong_kind_is_called_what_it_is() {
    write_game
    exits 2 interest replay level.json -p hunter=game.json
    has err 'game.json is a tuning file, not a profile file'
    sed 's/"decay"/"points": [], &/' game.json >points.json
    exits 2 interest replay level.json -p points.json
    has err 'points.json is neither a profile file nor a tuning file'
    echo '{"acquire": 0.4, "release": 0.3}' >game.json
    exits 2 interest replay level.json
    equal "$(cat err)" 'interest: game.json is a profile file, not a tuning file; name it under "profiles"'
}

test_validate_warns_of_a_tuning_files_slips() {
    echo '{"profiles": {"a": {"look_away": 3}}, "map": {"states": {"Hunt": {"then": "patrol"}, "Patrol": {}}}}' >t.json
    exits 0 interest validate t.json
    has err 'look_away has no effect while max_stare is 0' 'no state "patrol"; did you mean "Patrol"?'
}

test_the_games_other_calls_and_a_pick_in_a_state_can_be_events() {
    echo '{"clock": {"end": 9}, "map": {"states": {"Near": {"range": 5}},
      "points": [{"name": "A", "position": [1, 0]}, {"name": "B", "position": [2, 0]}, {"name": "C", "position": [6, 0]}]},
      "events": [{"at": 0, "type": "claim", "agent": "X", "point": "A"}, {"at": 1, "type": "best", "agent": "Y"},
        {"at": 2, "type": "release", "agent": "X"}, {"at": 2, "type": "best", "agent": "Y"},
        {"at": 3, "type": "visit", "agent": "Y", "point": "A"},
        {"at": 3, "type": "best", "agent": "Y", "state": "Near", "leave_out": "B"},
        {"at": 9, "type": "forget_visits", "before": 4}, {"at": 9, "type": "best", "agent": "Y"}]}' >s.json
    trace s.json
    equal "$(sed -n 's/.*"best".*"point":"*\([A-Za-z]*\).*/\1/p' out | xargs)" 'B A null A'
    sed 's/"leave_out"/"range": 3, &/' s.json >both.json
    exits 2 interest validate both.json
    has err 'events[5].range: this pick has the keys of the state "Near"'
}

test_only_a_resumed_roamer_may_start_before_the_clock() {
    echo '{"clock": {"start": 5, "end": 9}, "map": {"points": [{"name": "A", "position": [7, 0]}]},
           "roamers": [{"name": "G", "start": 3, "resume": {"heading_for": "A"}}]}' >s.json
    trace s.json
    has out '"t_ms":8000,"agent":"G","event":"Arrived"'
    sed 's/, "resume": {[^}]*}//' s.json >plain.json
    exits 2 interest validate plain.json
    has err "the clock's start, 5.0 s, or later"
}

test_p_replaces_whole_what_has_the_same_name_and_leaves_the_rest() {
    write_game
    echo '{"profiles": {"hunter": {"acquire": 0.4}, "ghost": {"acquire": 0.7}},
           "contexts": {"watch": {"fallback_affinity": 0.5}, "unused": {}},
           "map": {"visited": 1, "clues": {"Glass": {"radius": 5, "heat": 1}},
                   "states": {"Search": {"duration": 1, "then": "Rest"}, "Rest": {"range": 1}}}}' >new.json
    trace level.json -p new.json
    has out '"max_range":30' '"acquire":0.4' '"affinity":{},"fallback_affinity":0.5' \
        '"decay":0.25,"visited_ms":1000' '"Door":{"radius":10,"heat":4},"Glass":{"radius":5,"heat":1}' \
        '"kind":"Glass","bumped":1' '"agent":"G2","point":"A"' '"state":"Rest"' '"range":1}'
    lacks out unused
    trace level.json -p new.json -p ghost
    has out '"name":"ghost"' '"acquire":0.7'
    trace level.json --detail inputs -o run.jsonl
    trace run.jsonl -p new.json
    has out '"acquire":0.4' '"max_range":30'
    echo '{"profiles": {"nobody": {}}}' >other.json
    trace level.json -p other.json
    has err 'the tuning file changes nothing'
}

test_a_files_keys_for_agents_yield_to_the_scenario_but_not_under_p() {
    echo '{"roamers": {"G*": {"speed": 4, "claim": true}}}' >t.json
    echo '{"tuning": "t.json", "clock": {"end": 3}, "roamers": [{"name": "G1", "speed": 2}, {"name": "G2"}],
           "map": {"points": [{"name": "A", "position": [4, 0]}, {"name": "B", "position": [8, 0]}]}}' >s.json
    trace s.json
    has out '"t_ms":2000,"agent":"G1","event":"Arrived"' '"t_ms":2000,"agent":"G2","event":"Arrived"'
    trace s.json -p t.json
    has out '"t_ms":1000,"agent":"G1","event":"Arrived"'
}

test_each_kind_of_setting_reaches_the_search() {
    write_game
    trace level.json --set map.decay=1 --set map.visited=250ms --set map.clues.Door.radius=3 \
        --set map.clues.Glass.radius=5 --set map.states.Search.claim=false \
        --set map.states.speed=none --set roamers.G2.speed=8 --set map.states.Search.linger=2s \
        --set on_lost.radius=7 --set 'observers.G?.on_lost.amount=0.5'
    has out '"decay":1,"visited_ms":250' '"Door":{"radius":3,"heat":4},"Glass":{"radius":5,"heat":2}' \
        '"t_ms":0,"agent":"G2","point":"A"' '"t_ms":500,"agent":"G2","event":"Arrived"' \
        '"linger_ms":2000' '"radius":7,"amount":0.5'
}

test_a_setting_that_names_nothing_says_what_there_is() {
    write_game
    refused() {
        exits 2 interest replay level.json --set "$1"
        has err "$2"
    }
    refused map.decai=1 'did you mean "decay"?'
    refused decay=1 'write map.decay'
    refused G1.claim=true 'write map.states.NAME.claim or roamers.NAME.claim'
    refused map.decay=-1 'decay must be 0 or more, not -1'
    refused map.states.Search.claim=maybe 'expected true or false'
    refused map.states.Serch.range=1 'unknown state "Serch"; did you mean "Search"?'
    refused map.clues.Dor.heat=1 'unknown clue "Dor"; did you mean "Door"?'
    refused roamers.G1.linger=1 '"G1" begins in a state, so set map.states.Search.linger'
    refused map.states.Search.considerations.1.max=1 'has no such consideration'
    refused observers.G2.on_lost.radius=1 'unknown observer with on_lost "G2"'
    exits 2 interest replay "$SHOWCASE" --set map.decay=1
    has err 'map.decay needs a run that has a map'
}

test_a_profile_may_be_called_map() {
    echo '{"clock": {"end": 0}, "profiles": {"map": {}}}' >s.json
    trace s.json --set map.release=0.25
    has out '"release":0.25'
}

test_a_project_that_init_wrote_is_valid_schemas_and_all() {
    exits 0 interest init
    exits 0 interest validate .
    has out 'interest.schema.json: a JSON Schema' 'interest.tuning.json: a valid tuning' \
        'starter.json: a valid scenario'
    exits 0 interest schema tuning
    same out interest.tuning.schema.json
}

run_tests
