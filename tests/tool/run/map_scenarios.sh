#!/bin/sh
# The map in scenarios, with values worked out from interest-map(7).
. tests/support/cli.sh

LINE='"points": [{"name": "A", "position": [10, 0, 0], "tags": "Hiding"},
                 {"name": "B", "position": [30, 0, 0]}]'

# scene MAP_KEYS OTHER_KEYS: writes s.json, and its trace to the file `out`
scene() {
    echo "{\"clock\": {\"end\": 20}, \"map\": {$1}, $2}" >s.json
    exits 0 interest audit s.json
    exits 0 interest replay s.json --format jsonl --detail full
}

# each TYPE KEY...: those keys' values in every record of that type, on one line
each() {
    type=$1
    shift
    grep "^{\"type\":\"$type\"" out | while read -r record; do
        for key; do
            value=${record#*\""$key"\":}
            case $value in \[*) value=${value%%]*}] ;; *) value=${value%%[,\}]*} ;; esac
            printf '%s ' "$value"
        done
    done | tr -d '"' | sed 's/ $//'
}

# refused MAP_KEYS OTHER_KEYS MESSAGE...
refused() {
    echo "{\"clock\": {\"end\": 20}, \"map\": {$1}, $2}" >s.json
    shift 2
    exits 2 interest replay s.json
    grep -q 's\.json:[0-9]*:[0-9]*: ' err || fail "the error has no place"
    has err "$@"
}

test_a_best_event_writes_its_point_and_score_and_needs_no_observer() {
    scene "$LINE" '"events": [{"at": 7, "type": "best", "agent": "Guard", "range": 40},
                              {"at": 8, "type": "best", "agent": "Guard", "range": 10}]'
    has out '{"type":"best","t_ms":7000,"agent":"Guard","point":"A","score":0.75,' \
        '{"type":"best","t_ms":8000,"agent":"Guard","point":null,"score":0,'
    lacks out '"type":"step"'
}

test_events_apply_at_their_own_time_and_then_in_file_order() {
    scene "\"decay\": 1, $LINE" '"events": [
        {"at": 1.375, "type": "best"},
        {"at": 1.125, "type": "set", "point": "B", "strength": 2},
        {"at": 1.125, "type": "bump", "point": "B", "amount": 2},
        {"at": -1, "type": "best"}, {"at": 20.001, "type": "best"}]'
    equal "$(each best t_ms point strongest)" "-1000 A 1 1375 B 3.75"
}

test_a_clue_ignores_loudness_and_any_other_noise_scales_with_it() {
    scene "\"decay\": 0, \"clues\": {\"Door\": {\"radius\": 20, \"heat\": 4},
           \"Step\": {\"radius\": 0, \"heat\": 0}}, $LINE" '"events": [
        {"at": 1, "type": "noise", "position": [10, 0, 0], "kind": "Step", "loudness": 9},
        {"at": 1, "type": "best"},
        {"at": 2, "type": "noise", "position": [0, 0, 0], "kind": "Door", "loudness": 9},
        {"at": 2, "type": "best"},
        {"at": 3, "type": "noise", "position": [-2, 0, 0], "kind": "Cough", "loudness": 3},
        {"at": 3, "type": "best"},
        {"at": 4, "type": "bump_near", "position": [5, 0, 0], "radius": 10, "amount": -2},
        {"at": 4, "type": "best"}]'
    equal "$(each best strongest)" "1 3 6 5"
}

test_visits_tags_and_exclusions_rule_points_out() {
    scene "\"visited\": 5, $LINE" '"events": [
        {"at": 0, "type": "visit", "agent": "G", "point": "A"},
        {"at": 4.999, "type": "best", "agent": "G"}, {"at": 4.999, "type": "best", "agent": "H"},
        {"at": 5, "type": "best", "agent": "G"}, {"at": 6, "type": "best", "exclude": ["A"]},
        {"at": 7, "type": "best", "position": [30, 0, 0], "tags": ["Hiding"]},
        {"at": 8, "type": "remove", "point": "A"}, {"at": 8, "type": "best"},
        {"at": 9, "type": "clear"}, {"at": 9, "type": "best"}]'
    equal "$(each best point)" "B A A B A B null"
}

test_a_tie_goes_to_the_name_that_appears_first_in_the_file() {
    scene '' '"events": [{"at": 2, "type": "add", "point": "Late", "position": [1, 0, 0]},
        {"at": 1, "type": "add", "point": "Early", "position": [-1, 0, 0]},
        {"at": 3, "type": "best"}]'
    equal "$(each add point id) $(each best point)" "Early 2 Late 1 Late"
}

test_a_grid_keeps_its_last_row_and_leaves_skipped_numbers_unused() {
    scene '"points": [{"name": "F", "grid": {"min": [0, 0, 0], "max": [0.3, 0.1, 0], "spacing": 0.1,
            "skip": [{"min": [0.2, 0, 0], "max": [0.3, 0, 0]}]}}]' '"events": []'
    equal "$(each add point)" "F 1 F 2 F 5 F 6 F 7 F 8"
    has out '"point":"F 6","id":"4","position":[0.1,0.1,0]'
}

test_considerations_multiply_the_score_and_height_follows_the_up_axis() {
    high='"points": [{"name": "Z", "position": [0, 0, 3]}, {"name": "Y", "position": [0, 3, 0]}]'
    pick='"events": [{"at": 0, "type": "best", "range": 6, "considerations":
                      [{"input": "height", "max": 6, "curve": "quadratic"}]}]'
    scene "$high" "$pick"
    equal "$(each best point score)" "Z 0.125"
    scene "$high" "\"world\": {\"up\": \"y\"}, $pick"
    equal "$(each best point score)" "Y 0.125"
}

test_the_world_scales_default_distances_and_never_written_ones() {
    scene '"points": [{"name": "A", "position": [1400, 0, 0]}]' '"world": {"units_per_meter": 100},
        "roamers": [{"name": "R"}], "events": [{"at": 1, "type": "best", "range": 50}]'
    equal "$(each map noise_radius) $(each best range)" "2400 12000 50 12000"
    has out '"t_ms":10000,"agent":"R","event":"Arrived"'
}

test_a_roamer_walks_lingers_and_ends_at_the_same_times_at_any_rate() {
    scene "$LINE" '"roamers": [{"name": "R", "speed": 4, "linger": 0.25, "then": "Patrol"}]'
    equal "$(each roam t_ms event)" \
        "0 Began 0 Picked 2500 Arrived 2750 Picked 7750 Arrived 8000 NoPoint"
    has out '"then":"Patrol"'
    interest replay s.json --format jsonl --detail full --hz 0.3 >slow
    same out slow
}

test_a_roamer_stops_where_it_is_when_its_time_is_up_and_takes_up_the_next_state() {
    scene "$LINE, \"states\": {\"Home\": {\"exclude\": \"A\", \"speed\": 13}}" \
        '"roamers": [{"name": "R", "speed": 2, "start": 1, "duration": 2, "then": "Home"}]'
    has out '"t_ms":3000,"agent":"R","event":"TimedOut","position":[4,0,0]' \
        '"t_ms":5000,"agent":"R","event":"Arrived","position":[30,0,0]'
}

test_a_roamer_follows_a_moved_point_and_turns_from_a_removed_one() {
    scene "$LINE" '"roamers": [{"name": "R", "speed": 1}], "events": [
        {"at": 2, "type": "add", "point": "A", "position": [2, 8, 0]},
        {"at": 6, "type": "remove", "point": "A"}]'
    has out '"t_ms":6000,"agent":"R","event":"PointLost","position":[2,4,0]'
    equal "$(each best t_ms point)" "0 A 6000 B"
}

test_a_visit_that_ends_a_roamers_claim_turns_it_at_once() {
    scene "$LINE" '"roamers": [{"name": "R", "speed": 1, "claim": true}],
        "events": [{"at": 2, "type": "visit", "agent": "R", "point": "A"}]'
    has out '"t_ms":2000,"agent":"R","event":"PointLost","position":[2,0,0]'
}

test_claims_spread_a_group_out() {
    scene "$LINE" '"roamers": [{"name": "R"}, {"name": "S"}]'
    equal "$(each best point | cut -c 1-3)" "A A"
    scene "$LINE" '"roamers": [{"name": "R", "claim": true}, {"name": "S"}]'
    equal "$(each best point | cut -c 1-3)" "A B"
}

test_a_state_that_finds_nothing_tries_again_each_second() {
    scene '"states": {"S": {"then": "S"}}' '"roamers": [{"name": "R", "state": "S", "start": 18}]'
    equal "$(each best t_ms)" "18000 19000 20000"
}

test_a_map_makes_room_for_as_many_visits_as_there_are() {
    scene '"points": [{"name": "F", "grid": {"min": [0, 0, 0], "max": [19, 14, 0], "spacing": 1}}]' \
        '"roamers": [{"name": "R", "speed": 100, "linger": 0}]'
    equal "$(grep -c Arrived out) $(grep -c NoPoint out)" "300 1"
}

test_an_actor_of_a_roamers_name_walks_with_it_faces_its_way_and_is_seen_there() {
    scene '"points": [{"name": "A", "position": [0, 8, 0]}]' '"roamers": [{"name": "R", "speed": 2}],
        "actors": [{"name": "R"}], "observers": [{"name": "O"}]'
    grep '"t_ms":1000,' out >second
    has second '"position":[0,2,0],"forward":[0,8,0]' '"observer":"O","name":"R","id":"1"'
    equal "$(grep -c '"position":\[0,2,0\]' second)" 2
}

# lost ON_LOST: P goes along y = 5 at 2 m/s, is last seen at x = 4, and then turns back
lost() {
    scene '"decay": 0, "points": [{"name": "Ahead", "position": [10, 5, 0], "strength": 0},
                                  {"name": "Really", "position": [-9, 5, 0], "strength": 0}]' '
        "profiles": {"p": {"lost_grace": 1, "acquire": 0.1, "release": 0.05}},
        "observers": [{"name": "G", "forward": [0, 1, 0], "ticks": [0, 1, 2, 3, 4, 5], "on_lost": '"$1"'}],
        "candidates": [{"name": "P", "perception": [{"at": 0, "value": 1, "ease": "hold"}, {"at": 2.5, "value": 0}],
            "position": [{"at": 0, "value": [0, 5, 0]}, {"at": 2, "value": [4, 5, 0]}, {"at": 4, "value": [-9, 5, 0]}]}],
        "events": [{"at": 5, "type": "best"}]'
}

test_when_grace_runs_out_the_map_is_bumped_where_the_target_seemed_to_go() {
    lost '{"seconds": 3, "amount": 5}'
    equal "$(each predict t_ms last_position last_velocity place)" "4000 [4,5,0] [2,0,0] [10,5,0]"
    equal "$(each best point strongest)" "Ahead 5"
    lost '{"seconds": 3, "longest": 1}'
    equal "$(each predict place) $(each best strongest)" "[5,5,0] 2"
}

test_bad_input_gets_a_located_error() {
    none='"events": []'
    refused '"decay": -1' "$none" 'map.decay'
    refused '"points": [{"name": "A", "position": [1e999, 0, 0]}]' "$none" 'position'
    refused '"points": [{"name": "A"}]' "$none" '"position" or a "grid"'
    refused '"points": [{"name": "A", "grid": {"min": [0, 0, 0], "max": [9, 9, 9], "spacing": 0.01}}]' \
        "$none" 'more points than the limit'
    refused "$LINE" '"events": [{"at": 1, "type": "bump", "point": "C", "amount": 1}]' 'unknown point "C"'
    refused "$LINE" '"events": [{"at": 2, "type": "set", "point": "A", "strength": 1},
        {"at": 1, "type": "remove", "point": "A"}]' '"A" is not on the map at 2.0 s'
    refused "$LINE" '"events": [{"at": 1, "type": "best", "range": 0}]' 'range'
    refused "$LINE" '"events": [{"at": 1, "type": "best", "considerations": [{"input": "strength", "min": 2}]}]' \
        'min must be below max'
    refused "$LINE" '"roamers": [{"name": "R", "speed": 0}]' 'speed'
    refused "$LINE" '"roamers": [{"name": "R", "linger": [3, 1]}]' 'the shortest and the longest'
    refused "$LINE" '"roamers": [{"name": "R"}, {"name": "R"}]' 'another roamer'
    refused '"states": {"Search": {}}' '"roamers": [{"name": "R", "state": "Serch"}]' 'did you mean "Search"'
    refused '"states": {"S": {}}' '"roamers": [{"name": "R", "state": "S", "claim": true}]' 'put this key there'
    refused '"states": {"S": {}}' '"observers": [{"name": "O", "on_lost": {"state": "S"}}]' 'no roamer'
    refused "$LINE" '"roamers": [{"name": "R"}], "observers": [{"name": "R", "position": [1, 0, 0]}]' \
        'is a roamer too'
    refused "$LINE" '"roamers": [{"name": "R"}], "expect": [{"picks": "C*"}]' 'unknown point'
    refused "$LINE" '"expect": [{"picks": "A"}]' 'the scenario has none'
    refused "$LINE" '"expect": [{"target": null}]' 'the scenario has none'
    echo '{"clock": {"end": 1}, "roamers": [{"name": "R"}]}' >s.json
    exits 2 interest replay s.json
    has err 'needs a "map"'
}

test_allow_invalid_lets_a_missing_point_reach_the_map_which_refuses_it() {
    scene "$LINE" '"allow_invalid": true, "events": [{"at": 1, "type": "remove", "point": "A"},
        {"at": 2, "type": "bump", "point": "A", "amount": 1}]'
    equal "$(each bump status)" UnknownId
}

run_tests
