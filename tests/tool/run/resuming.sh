#!/bin/sh
# Roamers that start in mid-roam, and recordings whose picks are asked again.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh

# roam ROAMER_KEYS: at 1 unit a second from the origin, between A at 4 and B at 10
roam() {
    echo '{"clock": {"start": 10, "end": 30}, "roamers": [{"name": "Ada", "speed": 1, '"$1"'}],
        "map": {"points": [{"name": "A", "position": [4, 0]}, {"name": "B", "position": [10, 0]}]}}' >s.json
    exits 0 interest audit s.json
    exits 0 interest replay s.json --format jsonl
}

test_a_roamer_resumes_its_walk_with_the_time_that_is_left() {
    roam '"claim": true, "duration": 15, "resume": {"began": 7, "heading_for": "B"}'
    has out '"t_ms":10000,"agent":"Ada","event":"Began"' '"duration_ms":12000' \
        '"t_ms":20000,"agent":"Ada","event":"Arrived","position":[10,0,0],"point":"B"' \
        '"t_ms":22000,"agent":"Ada","event":"TimedOut"'
    lacks out '"best","t_ms":10000'
}

test_a_roamer_resumes_its_linger_and_leaves_out_where_it_was() {
    roam '"linger": [1, 5], "resume": {"began": 0, "arrived": 9, "previous": "A"}, "draws": {"linger": [3, 9]}'
    has out '"best","t_ms":12000,"agent":"Ada","point":"B"' '"leave_out":"A"' \
        '"t_ms":22000,"agent":"Ada","event":"Arrived","position":[10,0,0],"point":"B","linger_ms":5000'
}

test_draws_say_which_picks_stray_and_how() {
    roam '"stray": 0.5, "duration": [1, 20], "draws": {"duration": [19], "stray": [0, "8410982347712"]}'
    has out '"duration_ms":19000'
    equal "$(grep '"best"' out | sed -n 1p | grep -c stray_seed)" 0
    grep '"best"' out | sed -n 2p >second
    has second '"stray_seed":"8410982347712"'
}

# Far is bumped to 3 at 0 s. At 4 s it has 3 - 4 * decay, against Near's 1, of a range of 10.
write_recording() {
    echo '{"clock": {"end": 5}, "map": {"decay": 0, "points": [{"name": "Near", "position": [1, 0]},
        {"name": "Far", "position": [5, 0]}]}, "events": [{"at": 0, "type": "bump", "point": "Far", "amount": 2},
        {"at": 4, "type": "best", "agent": "Ada", "range": 10}]}' >s.json
    interest replay s.json --format jsonl --detail "$1" -o run.jsonl
}

test_a_recordings_pick_is_asked_again_and_it_says_so() {
    write_recording steps
    has run.jsonl '"point":"Far","score":0.5,'
    exits 0 interest replay run.jsonl --format jsonl --set map.decay=1
    has out '"decay":1,' '"point":"Near","score":0.9,'
    has err 'asked again from where the agents really stood'
    write_recording changes
    exits 2 interest replay run.jsonl --set map.decay=1
    has err 'another tuning of the search needs "steps"'
}

test_asking_again_under_the_same_tuning_changes_no_byte() {
    for scenario in stealth heist; do
        interest replay "$ROOT/scenarios/$scenario.json" --format jsonl --detail inputs -o run.jsonl
        decay=$(sed -n 's/.*"decay":\([^,]*\),.*/\1/p' run.jsonl)
        exits 0 interest replay run.jsonl --format jsonl --detail inputs --set "map.decay=$decay"
        same out run.jsonl
    done
}

run_tests
