#!/bin/sh
# `interest export --as tuning`.
. tests/support/cli.sh

STEALTH=$ROOT/scenarios/stealth.json

test_a_scenarios_tuning_changes_nothing_in_it() {
    for scenario in "$STEALTH" "$SHOWCASE"; do
        exits 0 interest export "$scenario" --as tuning -o game.json
        exits 0 interest validate game.json
        exits 0 interest diff "$scenario" -p game.json
    done
    has game.json '"stable"' '"greedy"' '"seated"'
}

test_it_has_the_search_but_no_points() {
    exits 0 interest export "$STEALTH" --as tuning --set map.states.Search.speed=4 --set acquire=0.4
    has out '"decay": 0.25' '"Door": {"radius": 12, "heat": 4}' '"speed": 4' '"linger": [1, 3]' \
        '"guard": {"acquire": 0.4, "release": 0.2, "lost_grace": 1'
    lacks out Locker
}

test_a_recording_gives_what_it_shows() {
    interest replay "$STEALTH" --format jsonl | exits 0 interest export - --as tuning
    has out '"decay": 0.25' '"Door": {"radius": 12, "heat": 4}' '"range": 40' '"speed": 3.5' \
        '"duration": 20' '"then": "Patrol"' '"acquire": 0.3'
    interest replay "$STEALTH" --format jsonl --detail changes -o changes.jsonl
    exits 2 interest export changes.jsonl --as tuning
}

test_a_file_comes_out_whole_without_what_it_extends() {
    echo '{"profiles": {"guard": {"acquire": 0.6}}, "map": {"decay": 2}}' >base.json
    echo '{"extends": "base.json", "profiles": {"dog": {"release": 0.1}}}' >game.json
    exits 0 interest export game.json --as tuning --set map.visited=5
    has out '"guard": {"acquire": 0.6}' '"dog": {"release": 0.1}' '"decay": 2, "visited": 5'
    lacks out extends
    exits 2 interest export game.json --as tuning --from 1
    has err 'is a tuning file'
}

test_an_exported_scenario_takes_its_profiles_from_the_file() {
    interest export "$SHOWCASE" --as tuning -o game.json
    exits 0 interest export "$SHOWCASE" --as scenario -p game.json --from 8 --to 10 -o bug.json
    has bug.json '"tuning": "game.json"' '"profile": "stable"'
    lacks bug.json '"profiles"'
    lacks bug.json '"contexts"'
    exits 0 interest check bug.json
}

run_tests
