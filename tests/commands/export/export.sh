#!/bin/sh
# `interest export --as scenario` and `--as perfetto`.
. tests/support/cli.sh

record() {
    interest replay "$@" --format jsonl --detail inputs -o game.jsonl
}

changes() {
    interest replay "$@" --format jsonl --detail changes | grep '"type":"step"'
}

market() {
    cat >market.json <<'END'
{"clock": {"end": 6},
 "contexts": {"idle": {"affinity": {"animal": 0.9}}, "alert": {"exclude": ["animal"]}},
 "profiles": {"calm": {"angle_floor": 0.5, "min_dwell": 0.5}},
 "observers": [{"name": "Guard",
                "context": [{"at": 0, "value": "idle"}, {"at": 5, "value": "alert"}]}],
 "candidates": [{"name": "Busker", "position": [3, 0, 0], "attraction": 0.6123456},
                {"name": "Dog", "tags": ["animal"], "salience": 1,
                 "position": [{"at": 1, "value": [4, 30, 0]}, {"at": 4, "value": [4, 0, 0]}]}]}
END
    record market.json
}

test_a_stretch_of_the_showcase_replays_as_it_was_recorded() {
    record "$SHOWCASE"
    exits 0 interest export game.jsonl --as scenario --from 8 --to 40 -o bug.json
    changes game.jsonl --from 8 --to 40 >recorded
    changes bug.json >replayed
    same recorded replayed
    has bug.json '"memory": {"target": "Performer", "chosen_at": 4.0'
    equal "$(awk 'length > 100' bug.json)" ""
}

test_a_straight_walk_takes_few_keys_and_an_even_rate_no_ticks() {
    market
    exits 0 interest export game.jsonl --as scenario
    has out '"clock": {"hz": 10, "start": 0.0, "end": 6.0}' '{"at": 4.0, "value": [4, 0, 0]}]' \
        '"attraction": 0.6123}' '{"from": 5.0, "to": 6.0, "target": "Busker"}'
    equal "$(grep -o '"value": \[' out | count_lines)" 3
    lacks out ticks
    lacks out allow_invalid
    exits 0 interest export game.jsonl --as scenario --exact
    has out '"attraction": 0.6123456}'
}

test_inputs_are_not_rounded_where_that_would_change_a_decision() {
    echo '{"clock": {"end": 1}, "candidates": [{"name": "A", "attraction": 0.7},
        {"name": "B", "attraction": 0.7000004}]}' >tie.json
    exits 0 interest export tie.json --as scenario
    has out '"attraction": 0.7000004' '"target": "B"' "exact inputs"
}

test_what_observers_see_alike_is_written_once() {
    cat >square.json <<'END'
{"clock": {"end": 3}, "profiles": {"default": {"angle_floor": 1}},
 "actors": [{"name": "Ann", "position": [0, 0, 0]},
            {"name": "Bob", "position": [2, 0, 0], "perception": {"Bell": 0.25}},
            {"name": "Cy", "position": [0, 2, 0]}],
 "candidates": [{"name": "Bell", "bearing": [1, 0, 0]}],
 "events": [{"at": 1.05, "candidate": "Bell"}]}
END
    exits 0 interest export square.json --as scenario
    equal "$(grep -c '"id": ' out)" 4
    equal "$(grep -c '"candidate": "Bell"' out)" 1
    has out '"name": "Ann", "self": "Ann"' '"perception": {"Bell": 0.25}' \
        '{"at": 1.05, "candidate": "Bell"}'
    exits 0 interest export square.json --as scenario --observer Bob
    lacks out '"observer":'
    lacks out '"name": "Bob", "id"'
}

test_observers_come_and_go_as_they_did() {
    echo '{"clock": {"end": 8}, "candidates": [{"name": "Dog"}], "observers": [{"name": "Host"},
        {"name": "Guest", "present": [{"at": 0, "value": false}, {"at": 1, "value": true},
         {"at": 2, "value": false}, {"at": 4, "value": true}]}]}' >visit.json
    record visit.json
    exits 0 interest export game.jsonl --as scenario -o bug.json
    has bug.json '{"at": 1.0, "value": true}, {"at": 2.0, "value": false}' \
        '{"observer": "Guest", "from": 1.0, "to": 1.9, "target": "Dog"}'
    lacks bug.json ticks
    changes visit.json >recorded
    changes bug.json >replayed
    same recorded replayed
    exits 0 interest check bug.json
}

test_a_crowds_frames_give_one_list_of_candidates() {
    echo '{"clock": {"end": 4}, "profiles": {"default": {"acquire": 0.3, "release": 0.2}},
        "occluders": [{"name": "Wall", "min": [4, 0, -1], "max": [5, 7, 1]}],
        "actors": [{"name": "V", "count": 12, "speed": 2,
                    "scatter": {"min": [0, 0, 0], "max": [10, 10, 0]}}]}' >crowd.json
    interest replay crowd.json --format jsonl --detail frames -o game.jsonl
    has game.jsonl '"answers"'
    exits 0 interest export game.jsonl --as scenario --from 1 -o bug.json
    equal "$(grep -c '"id": ' bug.json)" 12
    changes crowd.json --from 1 | grep -v NotRecorded >recorded
    changes bug.json >replayed
    same recorded replayed
    exits 0 interest check bug.json
}

# replays_alike RUN [OPTION]...: exports it as bug.json, which changes target as the run does
replays_alike() {
    exits 0 interest export "$@" --as scenario -o bug.json
    changes "$@" | grep -v NotRecorded >recorded
    changes bug.json >replayed
    [ -s recorded ] || fail "nothing changes"
    same recorded replayed
}

test_a_reaction_under_way_a_seed_and_repeats_are_kept() {
    cat >slow.json <<'END'
{"clock": {"end": 12},
 "profiles": {"p": {"reaction": 0.5, "variety": 0.5, "habituation": 0.3, "novelty_beta": 1}},
 "observers": [{"name": "Ann"}, {"name": "Bob", "seed": 7}],
 "candidates": [{"name": "Drip", "attraction": 0, "salience": 0}],
 "events": [{"at": 0, "candidate": "Drip"}, {"at": 4, "candidate": "Drip"},
            {"at": 8, "candidate": "Drip"}]}
END
    record slow.json
    replays_alike game.jsonl --from 4.2
    has bug.json '"name": "Bob", "seed": 7' '"noticing": "Drip", "noticing_at": 4.0' \
        '{"at": 4.0, "candidate": "Drip", "repeats": 1}' '"repeats": 2}'
    equal "$(grep -c seed bug.json)" 1
}

test_the_scenario_counts_watchers_unless_it_lacks_some_of_them() {
    echo '{"clock": {"end": 2}, "observers": [{"name": "A"}, {"name": "B"}, {"name": "C"}],
        "candidates": [{"name": "Man", "attraction": 1, "max_watchers": 2}, {"name": "Boy"}]}' >few.json
    record few.json
    replays_alike game.jsonl
    has bug.json '"max_watchers": 2'
    lacks bug.json '"watchers"'
    replays_alike game.jsonl --observer B
    has bug.json '"watchers": 2' '"target": "Boy"'
}

test_with_a_profile_file_the_test_follows_the_fix() {
    market
    mkdir -p "game/my tuning" game/tests/bugs
    tuning="game/my tuning/guard.json"
    echo '{"angle_floor": 0.5, "contexts": {"idle": {"affinity": {"animal": 0.9}}}}' >"$tuning"
    exits 0 interest export game.jsonl --as scenario -p "$tuning" -o game/tests/bugs/dog.json
    mv game moved
    has moved/tests/bugs/dog.json '"guard": "../../my tuning/guard.json"' '"alert": {'
    lacks moved/tests/bugs/dog.json affinity
    lacks moved/tests/bugs/dog.json angle_floor
    changes moved/tests/bugs/dog.json >before
    has before '"target":"Dog"'
    echo '{"contexts": {"idle": {"exclude": ["animal"]}}}' >"moved/my tuning/guard.json"
    changes moved/tests/bugs/dog.json >after
    lacks after Dog
}

test_check_keeps_the_scenario_until_an_expectation_is_edited() {
    market
    interest export game.jsonl --as scenario --from 2 -o bug.json
    exits 0 interest check bug.json
    sed 's/"target": "Dog"}/"target": "Busker"}/' bug.json >wanted.json
    exits 1 interest check wanted.json
    exits 0 interest export game.jsonl --as scenario --set contexts.idle.affinity.animal=0 \
        --set salience_weight=0
    lacks out '"target": "Dog"'
}

test_settings_on_top_of_a_file_extend_it() {
    market
    echo '{"contexts": {"idle": {}}}' >guard.json
    exits 0 interest export game.jsonl --as scenario -p calm=guard.json --set release=0.25 \
        --set contexts.idle.fallback_affinity=1
    has out '"guard": "guard.json"' '"guard (2)": {"extends": "guard", "release": 0.25}' \
        '"idle (2)": {"fallback_affinity": 1}'
}

test_a_mark_finds_the_stretch_and_is_noted_on_its_expectation() {
    interest stream --record game.jsonl >/dev/null <<'END'
{"t_ms": 0, "candidates": [{"name": "Dog"}]}
{"t_ms": 150, "type": "mark", "text": "stares"}
{"t_ms": 170, "candidates": [{"name": "Dog"}]}
{"t_ms": 180, "candidates": []}
{"t_ms": 400, "candidates": []}
END
    exits 0 interest export - --as scenario --to mark:stares <game.jsonl
    has out '"to": 0.0, "target": "Dog", "note": "marked at 0.15 s: stares"'
    exits 0 interest export game.jsonl --as scenario --from mark:stares
    has out '"ticks": [0.17, 0.18, 0.4]'
}

test_a_recording_that_broke_the_rules_is_written_but_exits_1() {
    market
    sed '/"t_ms":300,/s/HighestScore/MinimumDwell/' game.jsonl >broken.jsonl
    exits 1 interest export broken.jsonl --as scenario -o bug.json
    has err "at 0.3 s Guard has Keep Busker (MinimumDwell) in the run, but Keep Busker (Highest"
    exits 0 interest replay bug.json
}

test_what_cannot_be_exported_leaves_the_old_file() {
    market
    echo old >bug.json
    interest replay market.json --format jsonl -o steps.jsonl
    exits 2 interest export steps.jsonl --as scenario -o bug.json
    has err 'only the detail "steps"'
    exits 2 interest export game.jsonl --as scenario --from 99 -o bug.json
    has err "no step"
    exits 2 interest export game.jsonl -o bug.json
    has err "--as scenario"
    exits 2 interest export game.jsonl --as c --exact -o bug.json
    equal "$(cat bug.json)" old
}

test_perfetto_gets_the_window() {
    market
    exits 0 interest export game.jsonl --as perfetto --to 0.5
    has out traceEvents Busker
    cp out short
    exits 0 interest export game.jsonl --as perfetto
    [ "$(wc -c <out)" -gt "$(wc -c <short)" ]
}

test_a_step_with_no_context_is_left_out_even_if_the_trace_says_it_passed() {
    interest replay "$SHOWCASE" --format jsonl --detail full --to 1 |
        sed '/"type":"step","t_ms":500,/s/"context":"[a-z]*"/"context":null/' >trace.jsonl
    exits 0 interest export trace.jsonl --as scenario
    has err 'left out 1 failed step'
}

test_an_exported_scenario_keeps_its_world_and_follows_its_profile_file() {
    echo '{"clock": {"end": 1}, "world": {"up": "y", "units_per_meter": 100},
           "candidates": [{"name": "A", "attraction": 1, "position": [500, 0, 0]}]}' >cm.json
    echo '{"acquire": 0.4}' >game.json
    interest replay cm.json --format jsonl --detail inputs >cm.jsonl
    for run in cm.jsonl 'cm.jsonl -p game.json' 'cm.json -p game.json'; do
        # shellcheck disable=SC2086 # several words
        exits 0 interest export $run --as scenario -o test.json
        has test.json '"world": {"up": "y", "units_per_meter": 100}'
        lacks test.json max_range
        exits 0 interest check test.json
    done
    echo '{"acquire": 0.4, "max_range": 100}' >game.json
    exits 1 interest check test.json
}

run_tests
