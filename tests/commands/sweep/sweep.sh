#!/bin/sh
. tests/support/cli.sh

# Each score is the candidate's attraction. A is 0.6, but 0.4 from 2 s to 3 s and 0 from 8 s. B is 0.7
# from 4 s to 5 s, and has an event at 3.5 s that adds nothing.
write_scene() {
    cat >scene.json <<'END'
{"name": "Scene", "clock": {"end": 10},
 "profiles": {"default": {"salience_weight": 0, "affinity_weight": 0, "novelty_beta": 0}},
 "candidates": [
  {"name": "A", "tags": ["a"], "attraction": [{"at": 0, "value": 0.6, "ease": "hold"},
    {"at": 2, "value": 0.4, "ease": "hold"}, {"at": 3, "value": 0.6, "ease": "hold"},
    {"at": 8, "value": 0}]},
  {"name": "B", "attraction": [{"at": 0, "value": 0, "ease": "hold"},
    {"at": 4, "value": 0.7, "ease": "hold"}, {"at": 5, "value": 0}]}],
 "events": [{"at": 3.5, "candidate": "B"}],
 "expect": [{"to": 7.9, "target": "A"}, {"max_changes": 4},
            {"profile": "default", "at": 9, "target": "B"}]}
END
}

# shards COUNT OPTION...
shards() {
    count=$1
    shift
    for shard in $(seq "$count"); do
        interest sweep "$SHOWCASE" "$@" --shard "$shard/$count" -o "part$shard"
    done
}

test_each_measure_is_what_the_rules_give() {
    write_scene
    exits 0 interest sweep scene.json --vary release=0.35,0.45 --vary switch_margin=0.05,0.12 --format csv
    # A margin of 0.05 lets B in from 4 s to 5 s, and a release of 0.45 drops A from 2 s to 3 s.
    cat >expected <<'END'
release,switch_margin,changes,acquires,switches,clears,flickers,mean_hold_ms,shortest_hold_ms,no_target,event_delay_ms,events_missed,differing,expect_failed
0.35,0.05,4,1,2,1,1,2667,1000,0.2000,500,0,10,1
0.35,0.12,2,1,0,1,0,8000,8000,0.2000,,1,0,0
0.45,0.05,6,2,2,2,2,1750,1000,0.3000,500,0,20,2
0.45,0.12,4,2,0,2,1,3500,2000,0.3000,,1,10,1
END
    same out expected
}

test_one_field_gets_its_ranges_and_the_room_of_its_value() {
    write_scene
    exits 0 interest sweep scene.json --vary release=0.3:0.6:0.05
    has out "0.30 to 0.40" "2 changes, just as with the base" "4 changes, 10 steps unlike the base" \
        "release is 0.35, and gives the same decisions from 0.001 to 0.4" \
        "5 profiles measured; 3 meet all 2 expectations" \
        "2 skipped as invalid: release may not be above acquire"
    exits 0 interest sweep scene.json --vary release=0.3:0.6:0.05 --format json
    has out '{"from":0.45,"to":0.5,"changes":4,"differing":10}' '"invalid":2' '"complete":true' \
        '"room":{"from":0.001,"to":0.4,"below":"untried","above":"change"}'
}

test_the_showcase_differs_from_greedy_as_published() {
    exits 0 interest sweep "$SHOWCASE" --vary release=0.35,0.5 --vary switch_margin=0.001,0.12 \
        --vary min_dwell=0 --format csv
    equal "$(cut -d, -f4,14 out | tr '\n' ' ')" "changes,differing 10,16 8,0 11,91 9,75 "
    exits 0 interest sweep "$SHOWCASE" --vary release=0.2:0.5:0.1 --vary switch_margin=0.1:0.3:0.1
    equal "$(awk 'length > 100' out)" ""
}

test_a_row_is_what_replay_gives_for_the_same_settings() {
    for setting in max_range=14 contexts.walking.affinity.music=0.9 novelty_half_life=700ms; do
        exits 0 interest sweep "$SHOWCASE" --vary $setting --vary max_stare=3 --format csv
        changes=$(interest replay "$SHOWCASE" --set $setting --set max_stare=3 --format jsonl |
            grep -cE '"(Acquire|Switch|Clear)"')
        equal "$(sed -n 2p out | cut -d, -f3)" "$changes"
    done
}

test_a_row_is_what_replay_gives_with_fields_that_the_cache_does_not_know() {
    for setting in reaction=2 variety=0.9 habituation=0.9 urgent_priority=1; do
        changes=$(interest replay "$SHOWCASE" --set $setting --set max_stare=1 --format jsonl |
            grep -cE '"(Acquire|Switch|Clear)"')
        exits 0 interest sweep "$SHOWCASE" --vary $setting --vary max_stare=1 --format csv
        equal "$(sed -n 2p out | cut -d, -f3)" "$changes"
        exits 0 interest sweep "$SHOWCASE" --set $setting --vary max_stare=1 --format csv
        equal "$(sed -n 2p out | cut -d, -f2)" "$changes"
    done
}

test_a_recording_sweeps_like_its_scenario_and_runs_add_up() {
    write_scene
    interest replay scene.json --format jsonl --detail inputs -o recording
    interest sweep scene.json --vary release=0.3,0.45 --format csv | cut -d, -f-12 >expected
    interest sweep - --vary release=0.3,0.45 --format csv <recording | cut -d, -f-12 >found
    same found expected
    exits 0 interest sweep scene.json recording --vary release=0.45 --format csv
    has out "0.45,8,4,0,4,2,3500,2000,0.3000,,2,20,1"
}

test_expectations_that_name_a_profile_count_only_on_request() {
    write_scene
    exits 0 interest sweep scene.json --vary release=0.35 --expect default
    has out "0 meet the 1 expectation"
    exits 2 interest sweep scene.json --vary release=0.35 --expect defualt
    has err 'no expectation names the profile "defualt"; did you mean "default"?'
}

test_decisions_that_move_the_map_are_followed() {
    exits 0 interest sweep "$ROOT/scenarios/stealth.json" --vary lost_grace=0,1 --format json
    failed=$(sed -n 's/^{"lost_grace.*"expect_failed":\([0-9]*\).*/\1/p' out | tr '\n' ' ')
    case $failed in [1-9]*" 0 ") ;; *) fail "failed expectations: $failed" ;; esac
}

test_jobs_change_no_byte() {
    set -- "$SHOWCASE" --vary max_range=15,25 --vary release=0.2:0.6:0.01 --vary min_dwell=0:5:0.1
    interest sweep "$@" >one
    interest sweep "$@" -j 3 >three
    same one three
}

test_merged_shards_are_the_unsharded_bytes_in_every_format() {
    set -- --vary release=0.3:0.6:0.05 --vary min_dwell=0,4
    for format in text csv json svg; do
        interest sweep "$SHOWCASE" "$@" --format $format >whole 2>err
        shards 3 "$@" --format $format
        exits 0 interest sweep --merge part3 part1 - <part2
        same out whole
    done
    exits 0 interest sweep --merge part1 part2 part3 --format csv
    has out "release,min_dwell,changes"
    interest sweep "$SHOWCASE" --vary release=0.2:0.3:0.05 >whole
    shards 5 --vary release=0.2:0.3:0.05
    exits 0 interest sweep --merge part*
    same out whole
}

# refused WORDS FILE...
refused() {
    words=$1
    shift
    echo old >merged
    exits 2 interest sweep --merge "$@" -o merged
    has err "$words"
    equal "$(cat merged out)" old
}

test_merge_refuses_missing_repeated_mismatched_and_damaged_shards() {
    set -- --vary release=0.2:0.5:0.05
    shards 3 "$@"
    refused "shard 2 of 3 is missing" part1 part3
    refused "shards 2 to 3 of 3 are missing" part1
    refused "shard 1 is given twice" part1 part2 part3 part1
    refused "is not a shard" part1 part2 "$SHOWCASE"
    interest sweep "$SHOWCASE" "$@" --shard 3/4 -o other
    refused "different numbers of shards" part1 part2 other
    interest sweep "$SHOWCASE" --vary release=0.2:0.6:0.05 --shard 3/3 -o other
    refused "they differ in --vary" part1 part2 other
    interest sweep "$SHOWCASE" "$@" --shard 3/3 --format csv -o other
    refused "they differ in --format" part1 part2 other
    # Neither of these changes a decision of the base.
    interest sweep "$SHOWCASE" "$@" --shard 3/3 --set min_dwell=0.5 -o other
    refused "they differ in their runs, profiles or expectations" part1 part2 other
    sed 's/"max_changes": 8/"max_changes": 9/' "$SHOWCASE" >edited.json
    interest sweep edited.json "$@" --shard 3/3 -o other
    refused "they differ in their runs, profiles or expectations" part1 part2 other
    sed '$d' part3 >other
    refused "other was cut short" part1 part2 other
    sed '3s/\[666,/[667,/' part3 >other
    refused "its checksum is wrong" part1 part2 other
    sed 3d part3 >other
    refused "other:3: this shard is damaged" part1 part2 other
}

test_an_interrupt_keeps_the_finished_rows_and_the_old_file() {
    echo old >rows.json
    interest sweep "$SHOWCASE" --vary max_range=25:1000000:0.01 --vary release=0.35 --format json \
        -j 2 -o rows.json 2>err &
    until [ -n "$(find . -name '*.part' -size +0)" ]; do sleep 0.05; done
    kill $!
    exits 143 wait $!
    equal "$(cat rows.json)" old
    has rows.json.partial '"complete":false'
    equal "$(find . -name '*.part')" ""
}

test_an_interrupt_says_how_many_rows_it_wrote() {
    interest sweep "$SHOWCASE" --vary max_range=25:1000000:1 --format csv -j 2 >rows 2>said &
    until [ -s rows ]; do sleep 0.05; done
    kill $!
    exits 143 wait $!
    finished=$(sed -n 's/.*interrupted after \([0-9]*\) of 999976 profiles/\1/p' said)
    equal "$(sed 1d rows | cut -d, -f1 | cksum)" "$(seq 25 $((24 + finished)) | cksum)"
}

test_the_heat_map_shows_every_cell_and_keeps_names_as_text() {
    write_scene
    sed 's/"Scene"/"<b>\&"/' scene.json >odd.json
    exits 0 interest sweep odd.json --vary release=0.35,0.45,0.6 --vary switch_margin=0.05,0.12 \
        --format svg --measure differing
    has out "&lt;b&gt;&amp;" "release 0.45, switch_margin 0.05: 20<" "release 0.6, switch_margin 0.12: invalid"
    # The four sides of the one cell that passes.
    equal "$(grep -c '<path class="pass"' out)" 4
    equal "$(grep -c '<rect class="s7".*<title>' out)" 1
}

# misuse WORDS OPTION...
misuse() {
    words=$1
    shift
    exits 2 interest sweep "$SHOWCASE" "$@"
    has err "$words"
    equal "$(cat out)" ""
}

test_bad_usage_is_explained() {
    misuse "sweep needs --vary"
    misuse 'did you mean "release"?' --vary relase=0.1
    misuse "needs FIELD=FROM:TO:STEP" --vary release
    misuse "needs FIELD=FROM:TO:STEP" --vary release=0.1:0.2
    misuse "STEP must be above 0" --vary release=0.1:0.2:0
    misuse "FROM may not be above TO" --vary release=0.3:0.2:0.1
    misuse "at most 1, not 50" --vary release=0.1:50:0.1
    misuse 'found "" for release' --vary release=0.1,
    misuse "names release twice" --vary release=0.1 --vary Release=0.2
    misuse "more than 10^15 rows" --vary max_range=1:1e30:1e-30
    misuse 'no observer has the profile "greedy"' --vary greedy.release=0.1
    misuse 'there is no context "seatd"' --vary contexts.seatd.fallback_affinity=0.1
    misuse 'nothing has the tag "musik"' --vary contexts.seated.affinity.musik=0.1
    misuse "no combination makes a valid profile" --vary release=0.8,0.9
    misuse "exactly two fields" --vary release=0.1 --format svg
    misuse "at most 256 values a side" --vary release=0.1 --vary acquire=0.2:1:0.001 --format svg
    misuse "--merge takes no --vary" --merge --vary release=0.1
}

test_a_number_too_small_for_a_float_is_zero() {
    exits 2 interest sweep "$SHOWCASE" --vary angle_floor=0:1:1e-320
    has err 'STEP must be above 0'
    exits 2 interest tune "$SHOWCASE" --vary angle_floor=0:1e-320
    has err 'FROM below TO'
}

run_tests
