#!/bin/sh
# Every command, flag, exit code, JSON key and CSV column of 1.0, with the values that 1.0 gives.
. tests/compat/releases.sh

test_every_command_takes_every_flag_that_it_took() {
    exits 2 interest audit --no-such-flag
    refusal=$(sed -n '1s/.*audit\(.*\)--no-such-flag.*/\1/p' err)
    released --help | sed -n 's/^  \([a-z]*\)  *[A-Z].*/\1/p' >commands
    equal "$(count_lines commands)" 14
    for command in $(xargs <commands); do
        exits 0 interest "$command" --help
        for flag in $(released "$command" --help | sed -nE 's/^  ((-.), )?(--[a-z-]+).*/\2 \3/p'); do
            both "$command" "$flag"
            lacks err "${refusal:?}"
        done
    done
}

test_replay_keeps_its_records_and_columns() {
    copy_released_project
    for detail in changes steps inputs full; do
        for name in guard stealth host-bugs; do
            keeps_json replay scenarios/$name.json --to 12 --detail $detail --format jsonl
        done
    done
    for detail in changes steps full; do
        keeps_csv replay scenarios/guard.json --to 12 --detail $detail --format csv
    done
    keeps_csv replay scenarios/stealth.json --map --format csv
    keeps_csv replay scenarios/showcase.json -p greedy --set release=0.3 --hz 7 --from 5 --format csv
}

test_check_and_validate_keep_their_keys() {
    copy_released_project
    keeps_json check scenarios/showcase.json scenarios/stealth.json --format json
    keeps_json check scenarios/dwell.json --set min_dwell=0 --format json
    echo '{"clock": {"end": -1}}' >bad.json
    keeps_json validate scenarios golden/dwell.jsonl bad.json --format json
}

test_diff_keeps_its_keys() {
    copy_released_project
    keeps_json diff scenarios/showcase.json -p stable -p greedy --format json
    keeps_json diff golden/showcase.stable.jsonl golden/showcase.greedy.jsonl --strict --format json
    sed 's/"speed": [0-9.]*/"speed": 0.7/' scenarios/stealth.json >scenarios/slow.json
    keeps_json diff scenarios/stealth.json scenarios/slow.json --format json
}

test_explain_keeps_its_keys() {
    copy_released_project
    keeps_json explain scenarios/showcase.json --at 42 --format json
    keeps_json explain scenarios/showcase.json --at 8.4 --candidate Jogger --format json
    keeps_json explain scenarios/showcase.json --candidate Fox --format json
    keeps_json explain scenarios/square.json --at 1 --format json
    keeps_json explain scenarios/stealth.json --at 20 --agent Ada --format json
}

test_audit_keeps_its_keys() {
    copy_released_project
    keeps_json audit scenarios/showcase.json -p greedy --format json
    keeps_json audit scenarios/stealth.json --format json
    sed 's/"acquire":0.5,/"acquire":0.9,/' golden/dwell.jsonl >wrong.jsonl
    keeps_json audit wrong.jsonl --format json
    has out '"passed": false'
}

test_sweep_and_tune_keep_their_keys_and_columns() {
    copy_released_project
    set -- scenarios/showcase.json -p greedy --vary release=0.3,0.4 --vary switch_margin=0.02,0.2
    keeps_json sweep "$@" --format json
    keeps_csv sweep "$@" --format csv
    keeps_json tune scenarios/showcase.json -p greedy --vary release --vary switch_margin --format json
    keeps_json tune scenarios/showcase.json -p greedy --vary max_range --tries 20 --format json
}

test_stream_and_export_keep_their_keys() {
    copy_released_project
    printf '%s\n' '{"t_ms": 0, "candidates": [{"name": "Dog", "position": [2, 0, 0], "attraction": 1}]}' \
        '{"t_ms": 100, "candidates": []}' '{"t_ms": 50}' >requests
    (INPUT=requests && keeps_json stream)
    keeps_json export scenarios/guard.json --as perfetto
    keeps_json export scenarios/showcase.json --as scenario --from 8 --to 10
}

test_the_schemas_keep_their_keys() {
    for kind in scenario profile; do
        both schema $kind
        for file in before out; do
            jq -r '.. | .properties? | objects | keys[]' $file | sort -u >$file.keys
        done
        has before.keys acquire
        equal "$(comm -23 before.keys out.keys)" ''
    done
}

test_a_strict_audit_that_passed_still_passes() {
    copy_released_project
    # With 1.0's kinds ignored, only a later kind could fail it.
    ignored=$(sed -n '/X(FLICKER/,$s/^ *X([A-Z_]*, "\([a-z_]*\)".*/--ignore \1/p' "$RELEASE/src/analysis/rules.h")
    for scenario in scenarios/*.json; do
        case $scenario in *square*) set -- --to 1 ;; *) set -- ;; esac
        # shellcheck disable=SC2086 # a list of words
        exits 0 interest audit "$scenario" --strict $ignored "$@"
    done
    exits 1 interest audit scenarios/showcase.json -p greedy --strict
}

test_a_scenario_with_doubtful_settings_exits_as_it_did() {
    cat >doubtful.json <<'END'
{"clock": {"end": 2}, "map": {"points": [{"name": "Hall", "position": [1, 0, 0]}], "states": {"Search": {}}},
 "roamers": [{"name": "Guard"}],
 "observers": [{"name": "Guard", "on_lost": {"state": "Search"}},
               {"name": "Camera", "yaw": {"keys": [{"at": 0, "value": 350}, {"at": 2, "value": 10}]}}],
 "candidates": [{"name": "Dog", "position": [2, 0, 0], "attraction": 1}]}
END
    for command in validate replay audit 'audit --strict' 'check --update' check; do
        # shellcheck disable=SC2086 # a list of words
        both $command doubtful.json
    done
    exits 0 interest validate doubtful.json
}

test_additions_are_allowed_and_losses_are_not() {
    lost() { jq -nr --argjson old "$1" --argjson new "$2" -f "$ROOT/tests/compat/lost.jq"; }
    equal "$(lost '{"a": [1, {"b": 2}], "c": "as it was said"}' \
        '{"a": [0, 1, {"b": 2, "d": 3}], "c": "reworded", "e": 4}')" ''
    equal "$(lost '{"a": [{"b": null}]}' '{"a": [{}]}')" '.a[0].b is gone'
    equal "$(lost '{"a": "Keep"}' '{"a": "keep"}')" '.a was "Keep", and is "keep"'
    equal "$(lost '[1, 2]' '[2, 1]')" '[1] was 2, and is 1'
}

run_tests
