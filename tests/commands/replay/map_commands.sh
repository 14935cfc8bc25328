#!/bin/sh
# replay, check, diff, explain and audit on runs with a map.
. tests/support/cli.sh

STEALTH=$ROOT/scenarios/stealth.json

# hunt BUMP EXPECTATIONS: R picks A at 0 s, B at 3.5 s and nothing at 9.5 s, unless B is bumped
hunt() {
    cat >s.json <<END
{"clock": {"end": 12},
 "map": {"decay": 0, "states": {"Hunt": {"speed": 4, "range": 40, "then": "Rest"}},
         "points": [{"name": "A", "position": [10, 0, 0]}, {"name": "B", "position": [30, 0, 0]}]},
 "roamers": [{"name": "R", "state": "Hunt"}],
 "events": [{"at": 0, "type": "bump", "point": "B", "amount": $1}],
 "expect": [$2]}
END
}

# altered SED_SCRIPT: audits the hunt's trace after that edit
altered() {
    hunt 0 ''
    interest replay s.json --format jsonl | sed "$1" >t.jsonl
    exits 1 interest audit t.jsonl
}

test_a_trace_replays_to_the_same_bytes_and_passes_the_audit_at_every_detail() {
    for detail in changes steps inputs full; do
        interest replay "$STEALTH" --format jsonl --detail $detail >t.jsonl
        exits 0 interest replay t.jsonl --format jsonl --detail $detail
        same out t.jsonl
        exits 0 interest audit t.jsonl
    done
}

test_a_stretch_of_a_run_keeps_what_the_map_needs_to_stand_alone() {
    interest replay "$STEALTH" --format jsonl --detail full --from 36 --to 37 --observer Ada >t.jsonl
    equal "$(grep -c '"type":"best"' t.jsonl)" 2
    exits 0 interest audit t.jsonl
    interest explain "$STEALTH" --at 37 --agent Ada >whole
    exits 0 interest explain t.jsonl --at 37 --agent Ada
    same out whole
}

test_text_tells_each_pick_and_what_led_to_it() {
    hunt 3 ''
    exits 0 interest replay s.json --observer R
    has out '+3 makes its strength 4.' 'Strength 4 after a bump at 0.0 s; 30 away.' \
        '2 picks and 1 arrival on the map.'
    exits 0 interest replay s.json --from 8
    lacks out '(bump)'
    has out '1 pick and 0 arrivals'
}

test_csv_has_a_row_for_each_of_the_maps_records_in_the_window() {
    hunt 0 ''
    exits 0 interest replay s.json --format csv --detail changes --from 3 --to 4
    equal "$(cut -d, -f1-7 out | xargs)" \
        "t_ms,type,agent,event,point,score,position_x 3500,best,R,,B,0.5,10 3500,roam,R,Picked,B,,10"
    exits 0 interest replay "$STEALTH" --format csv --map
    has out '8000,noise,'
    exits 2 interest replay "$STEALTH" --map
}

test_expectations_about_picks_and_states_pass_when_they_hold() {
    hunt 0 '{"at": 3.499, "picks": "A"}, {"at": 3.5, "agent": "R*", "picks": "B"}, {"picks": null},
        {"from": 0.001, "never_picks": "A"}, {"to": 9.499, "state": "Hunt"},
        {"from": 9.5, "state": "Rest"}'
    exits 0 interest check --update s.json
    has out '6 expectations: all passed'
}

test_each_expectation_that_fails_says_what_happened_instead() {
    hunt 0 '{"at": 4, "picks": "A"}, {"from": 4, "to": 9, "picks": "B"}, {"never_picks": "B"},
        {"from": 5, "state": "Hunt"}, {"at": 1, "state": "Rest"}, {"from": 2, "state": "Rest"}'
    exits 1 interest check --update s.json
    has out 'R should pick A at 4.0 s, but its last pick, at 3.5 s, is B' \
        'R should pick B from 4.0 s to 9.0 s, but does not' 'at 3.5 s R should not pick B' \
        'at 9.5 s R should be in the state Hunt, but is in Rest' \
        'at 1.0 s R should be in the state Rest' 'at 2.0 s R should be in the state Rest'
}

test_check_finds_a_pick_that_left_its_golden_file() {
    hunt 0 ''
    exits 0 interest check --update s.json
    hunt 9 ''
    exits 1 interest check s.json
}

test_diff_names_the_first_differing_pick_and_its_cause() {
    hunt 0 ''
    interest replay s.json --format jsonl >a.jsonl
    exits 0 interest diff a.jsonl s.json
    has out 'the same 3 picks'
    hunt 3 ''
    exits 1 interest diff a.jsonl s.json
    has out 'amount is 0 in A and 3 in B' 'R, from pick 1' 'A  A at 0.0 s, scoring 0.75' \
        'B  B at 0.0 s, scoring 0.25'
    exits 1 interest diff a.jsonl s.json --format json
    has out '"differing_picks":3' '"b":{"t_ms":0,"point":"B","score":0.25}'
}

test_explain_says_why_that_point_and_why_not_another() {
    hunt 3 ''
    exits 0 interest explain s.json --at 1
    tr '\n' ' ' <out >words
    has words 'At 0.0 s R picks B, with a score of 0.25.' 'a bump at 0.0 s added 3.' \
        'It scores 0.19, and loses to B, mainly on strength: 0.25 against 1.00.'
    hunt 0 ''
    exits 0 interest explain s.json --at 10 --point A
    tr '\n' ' ' <out >words
    has words 'picks nothing' 'was visited lately: 7 s ago, and a visit counts for 30.0 s'
    exits 0 interest explain s.json --point B --format json
    has out '{"t_ms":3500,"agent":"R","state":"Hunt","point":"B","score":0.5,'
}

test_a_trace_with_only_a_map_reads_as_its_scenario_does() {
    hunt 3 ''
    interest replay s.json --format jsonl >t.jsonl
    interest explain s.json --at 1 >whole
    exits 0 interest explain t.jsonl --at 1
    same out whole
}

test_explain_refuses_what_it_cannot_tell() {
    exits 2 interest explain "$STEALTH" --at 9 --agent Adda
    has err 'did you mean "Ada"'
    exits 2 interest explain "$STEALTH" --at 9 --point Crate
    has err 'did you mean "Crates"'
    exits 2 interest explain "$ROOT/golden/stealth.jsonl" --at 9 --agent Ada
    has err 'only the detail "changes"'
    exits 2 interest explain "$SHOWCASE" --at 9 --point Fox
    has err 'no pick on a map'
}

test_the_audit_catches_a_roamer_that_breaks_the_rules() {
    altered 's/"linger_ms":1000/"linger_ms":1001/'
    has out 'its linger has not passed'
    altered 's/"state":"Hunt"/&,"duration_ms":3500/'
    has out 'its duration has passed'
    altered 's/"NoPoint"/"TimedOut"/'
    has out 'its duration has not passed'
    altered 's/"Arrived"/"PointLost"/'
    has out 'it has lost no point'
    altered 's/,"leave_out":"A"//'
    has out 'leave_out'
    altered 's/"t_ms":3500/"t_ms":2000/'
    has out 'the map was already changed at 2.5 s'
}

test_the_audit_catches_a_pick_that_ignores_a_change() {
    altered 's/"amount":0/"amount":9/'
    has out 'pick at 0.0 s, R: point is A, and should be B'
}

test_the_audit_catches_a_prediction_from_where_the_target_really_is() {
    interest replay "$STEALTH" --format jsonl --from 30 --to 31 |
        sed '/"predict"/s/"last_position":\[[^,]*/"last_position":[33/; s/"place":\[[^,]*/"place":[45/' >t.jsonl
    exits 1 interest audit t.jsonl
    has out 'prediction at 30.4 s, Ada: last_position is 33'
}

test_a_malformed_record_of_the_map_gets_a_located_error() {
    altered 's/"amount":0/"amount":"lots"/'
    has out 't.jsonl:5: syntax'
    exits 2 interest replay t.jsonl
    has err 't.jsonl:5: "amount" is "lots", expected a number'
}

test_no_guard_of_the_stealth_scenario_walks_through_a_wall() {
    interest replay "$STEALTH" --format jsonl --detail full | tr '[]' ',,' | awk -F, '
        /"type":"occluder"/ { n++; x0[n] = $4; y0[n] = $5; x1[n] = $9; y1[n] = $10 }
        /"type":"step"/ {
            sub(/.*"position":,/, "")
            steps++
            for (i = 1; i <= n; i++) inside += $1 > x0[i] && $1 < x1[i] && $2 > y0[i] && $2 < y1[i]
        }
        END { print n, x1[1], steps, inside }' >found
    equal "$(cat found)" "3 24 1803 0"
}

run_tests
