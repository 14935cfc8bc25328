#!/bin/sh
. tests/support/cli.sh

test_an_observer_counts_only_while_it_is_there() {
    cat >scene.json <<'END'
{"clock": {"end": 10}, "candidates": [{"name": "A", "attraction": 1}],
 "observers": [{"name": "O", "present": [{"at": 0, "value": true}, {"at": 2.05, "value": false},
                                         {"at": 3, "value": true}]}]}
END
    interest replay scene.json --format jsonl --detail inputs -o recording
    # Two holds, of 2 s and 7 s. No decision ended either, and coming back is no flicker.
    for run in scene.json recording; do
        exits 0 interest sweep $run --vary release=0.3 --format csv
        equal "$(sed 1d out)" "0.3,2,2,0,0,0,4500,,0.0000,,0,0,0"
    done
}

# Level 1 has A for 1 s. Level 2 has it for 3 s.
write_levels() {
    echo '{"clock": {"end": 1}, "candidates": [{"name": "A", "attraction": 1}]}' >one.json
    sed 's/"end": 1/"end": 3/' one.json >three.json
    {
        interest replay one.json --format jsonl --detail inputs | sed '$d'
        echo '{"type":"part","t_ms":0,"name":"Cellar"}'
        interest replay three.json --format jsonl --detail inputs | sed '1,3d;$d'
        echo '{"type":"end","steps":42}'
    } >recording
}

test_parts_add_up_and_one_can_be_chosen() {
    write_levels
    exits 0 interest sweep recording --vary release=0.3 --format json
    has out '"steps":42' '{"release":0.3,"changes":2,"acquires":2,"switches":0,"clears":0,"flickers":0,"mean_hold_ms":2000,'
    exits 0 interest sweep recording --vary release=0.3 --part Cellar --format json
    has out '"steps":31' '{"release":0.3,"changes":1,' '"mean_hold_ms":3000'
}

test_a_recorded_crowd_says_how_many_steps_lacked_an_answer() {
    cat >crowd.json <<'END'
{"clock": {"end": 1}, "observers": [{"name": "O", "sight": {"half_angle": 170, "range": 50}}],
 "actors": [{"name": "Far", "count": 20, "attraction": 0, "scatter": {"min": [900, 0, 0], "max": [9000, 9000, 0]}}],
 "candidates": [{"name": "Post", "attraction": 1, "salience": 1, "position": [35, 0, 0]}]}
END
    interest replay crowd.json --format jsonl --detail frames -o recording
    exits 0 interest sweep recording --vary max_range=30,300 --format csv -j 2
    equal "$(cut -d, -f1,14 out | tr '\n' ' ')" "max_range,unanswered 30,0 300,11 "
}

run_tests
