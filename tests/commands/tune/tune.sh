#!/bin/sh
. tests/support/cli.sh

# write_scene EXPECTATIONS: each score is the candidate's attraction. A is 0.6, but 0.3 from 2 s to
# 3 s, 0.1 from 5 s to 6 s, and 0.4 from 8 s.
write_scene() {
    cat >scene.json <<END
{"clock": {"end": 10},
 "profiles": {"default": {"salience_weight": 0, "affinity_weight": 0}},
 "candidates": [{"name": "A", "attraction": [{"at": 0, "value": 0.6, "ease": "hold"},
   {"at": 2, "value": 0.3, "ease": "hold"}, {"at": 3, "value": 0.6, "ease": "hold"},
   {"at": 5, "value": 0.1, "ease": "hold"}, {"at": 6, "value": 0.6, "ease": "hold"},
   {"at": 8, "value": 0.4}]}],
 "expect": [
$1]}
END
}

test_from_greedy_it_finds_the_eight_changes_of_the_showcase() {
    exits 0 interest tune "$SHOWCASE" -p greedy --vary release --vary switch_margin -o tuned.json
    has out "Before:  11 changes" "After:   8 changes (4 acquires, 1 switch, 3 clears)" "Wrote tuned.json"
    exits 0 interest sweep "$SHOWCASE" -p tuned.json --vary min_dwell=0 --format csv
    equal "$(cut -d, -f2,13 out | sed 1d)" 8,0
    lacks tuned.json contexts
}

test_it_finds_them_among_more_fields_and_leaves_the_needless_alone() {
    for seed in 1 2 3; do
        exits 0 interest tune "$SHOWCASE" -p greedy --vary release --vary switch_margin --vary acquire \
            --vary lost_grace --vary max_stare --seed $seed --format json
        has out '"after":{"changes":8,' '"field":"max_stare","was":0,"value":0,' \
            '"field":"lost_grace","was":0,"value":0,'
    done
}

test_it_stops_well_inside_on_the_side_nearest_the_start() {
    write_scene '{"at": 2.5, "target": "A"}, {"at": 5.5, "target": null}'
    exits 0 interest tune scene.json --vary release --format json
    has out '"was":0.35,"value":0.25,"room":{"from":0.101,"to":0.3,"below":"change","above":"change"}'
    exits 0 interest tune scene.json --vary release --set release=0.3
    equal "$(tail -n 1 out)" "To try it, add: --set release=0.25"
    exits 0 interest tune scene.json --vary release --set release=0.1234
    equal "$(tail -n 1 out)" "To try it, add: --set release=0.2"
    exits 0 interest tune scene.json --vary release --set release=0.2345
    has out "already meets all 2 expectations"
    lacks out "--set"
}

test_it_keeps_to_the_range_that_it_is_given() {
    write_scene '{"at": 2.5, "target": "A"}'
    exits 0 interest tune scene.json --vary release=0.02:0.07
    has out "--set release=0.07"
    exits 1 interest tune scene.json --vary release=0.32:0.5 --tries 200
    has out "Never met, even alone"
    exits 2 interest tune scene.json --vary release=0.6:0.9
    has err "release may not be above acquire"
}

test_a_seed_repeats_whatever_the_jobs() {
    set -- "$SHOWCASE" -p greedy --vary release --vary switch_margin --vary min_dwell --seed 7
    interest tune "$@" >one
    interest tune "$@" -j 3 >three
    same one three
}

test_it_names_just_the_expectations_that_pull_against_each_other() {
    write_scene '{"at": 1, "target": "A"},
{"at": 2.5, "target": "A"},
{"at": 5.5, "target": null},
{"at": 9, "target": null}'
    echo old >tuned.json
    exits 1 interest tune scene.json --vary release --tries 500 -o tuned.json
    sed -n '/pull against each other/,/^$/p' out >conflict
    has conflict 'scene.json:9: {"at": 2.5, "target": "A"}' 'scene.json:11: {"at": 9, "target": null}'
    equal "$(grep -c scene.json conflict)" 2
    has out "Nearest:" "1 failed expectation"
    equal "$(cat tuned.json)" old
    exits 1 interest tune scene.json --vary release --tries 500 --format json
    has out '"found":false' '"conflicts":[[{"file":"scene.json","line":9,'
}

test_it_finds_a_stare_limit_and_a_rest() {
    exits 0 interest tune "$ROOT/scenarios/stare.json" -p off --vary max_stare --vary look_away
    has out "3.901 s to 4 s" "1.901 s to 2 s"
}

test_a_tuned_affinity_survives_in_the_file() {
    cat >scene.json <<'END'
{"clock": {"end": 1}, "observers": [{"name": "O", "context": "idle"}],
 "contexts": {"idle": {"affinity": {"dog": 0.1, "cat": 0.2}, "exclude": ["rat"]}, "busy": {}},
 "candidates": [{"name": "Dog", "tags": ["dog"]}], "expect": [{"target": "Dog"}]}
END
    exits 0 interest tune scene.json --vary contexts.idle.affinity.dog -o -
    has out '"idle": {"affinity": {"cat": 0.2, "dog": 0.6}, "exclude": ["rat"], "fallback_affinity": 0.5}'
    lacks out busy
    mv out tuned.json
    exits 0 interest replay scene.json -p tuned.json
    has out Acquire
}

# A scores 0.6, and then 0.3, and must be kept: release falls from 0.35 to 0.25.
write_scene_with_a_profile_file() {
    write_scene '{"at": 2.5, "target": "A"}, {"at": 5.5, "target": null}'
    sed 's/{"default": {.*}},/{"folk": "folk.json"},/' scene.json >s.json
    echo '{"salience_weight": 0, "affinity_weight": 0}' >base.json
}

# edits BEFORE AFTER [OPTION...]: both with printf's escapes
edits() {
    printf '%b' "$1" >folk.json
    printf '%b' "$2" >expected
    shift 2
    exits 0 interest tune s.json --vary release -o folk.json "$@"
    same folk.json expected
}

test_onto_a_file_it_changes_only_the_tuned_values() {
    write_scene_with_a_profile_file
    base='"extends": "base.json"'
    edits "\0357\0273\0277// folk\r\n{$base, \"Release\" : 0.35 /* low */}" \
        "\0357\0273\0277// folk\r\n{$base, \"Release\" : 0.25 /* low */}"
    edits "{$base, \"release\": null}" "{$base, \"release\": 0.25}"
    edits "{$base, \"release\": 0.250}" "{$base, \"release\": 0.250}"
    edits "{$base, \"release\": 0.25, \"min_dwell\": \"0ms\"}" \
        "{$base, \"release\": 0.25, \"min_dwell\": \"100ms\"}" --vary min_dwell --set min_dwell=0.1
    equal "$(cat err)" ''
    edits "{$base}" "{$base, \"release\": 0.25}" --set acquire=0.55
    has err "its acquire is 0.5, but the values were tuned with 0.55"
}

test_it_adds_a_missing_value_in_the_style_of_the_file() {
    write_scene_with_a_profile_file
    base='"extends": "base.json"'
    edits '{"extends":"base.json"}' '{"extends":"base.json","release":0.25}'
    edits "{\r\n\t$base // a, }\r\n}\r\n" "{\r\n\t$base, // a, }\r\n\t\"release\": 0.25\r\n}\r\n"
    edits "{\n   $base, /* a\n b */\n}" "{\n   $base, /* a\n b */\n   \"release\": 0.25,\n}"
    edits '{}' '{"release": 0.25}' -p base.json
    edits '{ // none\n}' '{ // none\n  "release": 0.25\n}' -p base.json
    for encoding in UTF-16LE UTF-16BE; do
        start='\0357\0273\0277/* \0303\0251 \0360\0237\0220\0225 */ {"extends":"base.json"'
        printf '%b}' "$start" | iconv -f UTF-8 -t $encoding >folk.json
        printf '%b,"release":0.25}' "$start" | iconv -f UTF-8 -t $encoding >expected
        exits 0 interest tune s.json --vary release -o folk.json
        same folk.json expected
    done
}

test_an_inherited_context_is_added_whole_and_an_own_one_is_edited() {
    echo '{"clock": {"end": 1}, "golden": [], "profiles": {"folk": "folk.json"},
 "candidates": [{"name": "Dog", "tags": ["dog"]}], "expect": [{"target": "Dog"}]}' >s.json
    echo '{"contexts": {"idle": {"affinity": {"dog": 0.1}, "exclude": ["rat"]}}}' >base.json
    echo '{"extends": "base.json"}' >folk.json
    exits 0 interest tune s.json --vary contexts.idle.affinity.dog -o folk.json
    has folk.json '{"extends": "base.json", "contexts": {"idle": {"affinity": {"dog": 0.6}, "exclude": ["rat"]'
    exits 0 interest check s.json
    echo '{"contexts": {"idle": {"fallback_affinity": 0.1}}}' >folk.json
    exits 0 interest tune s.json --vary contexts.idle.affinity.dog -o folk.json
    equal "$(cat folk.json)" '{"contexts": {"idle": {"fallback_affinity": 0.1, "affinity": {"dog": 0.6}}}}'
}

test_it_fills_an_empty_file_and_leaves_json_that_is_no_profile() {
    write_scene_with_a_profile_file
    : >empty
    exits 0 interest tune scene.json --vary release -o empty
    has empty '"release": 0.25' '"acquire": 0.5'
    echo '{"release": 0.3 "acquire": 0.6}' >broken.json
    for other in broken.json s.json; do
        cp $other before
        exits 2 interest tune scene.json --vary release -o $other
        has err "$other is not a profile file"
        same $other before
    done
}

test_it_refuses_what_it_cannot_tune() {
    exits 2 interest tune "$SHOWCASE"
    has err "tune needs --vary"
    exits 2 interest tune "$SHOWCASE" --vary release=0.5:0.2
    has err "with FROM below TO"
    write_scene ''
    exits 2 interest tune scene.json --vary release
    has err "nothing to aim for"
    write_scene '{"profile": "default", "at": 2.5, "target": "A"}'
    exits 2 interest tune scene.json --vary release
    has err "as in --expect default"
    exits 0 interest tune scene.json --vary release --expect default
    interest replay scene.json --format jsonl --detail full -o recording
    exits 2 interest tune recording --vary release
    has err "is a trace"
    exits 2 interest tune "$SHOWCASE" scene.json --vary max_range
    has err "no one value to start from"
    exits 2 interest tune "$SHOWCASE" scene.json --vary release -o tuned.json
    has err "one file cannot hold profiles that differ"
}

run_tests
