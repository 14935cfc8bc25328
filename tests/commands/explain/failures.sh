#!/bin/sh
# What `check` says of an expectation that fails.
. tests/support/cli.sh

# M picks at 0, 1 and 2 s, with a range of 20, 100 and 0.5.
three_picks() {
    cat >picks.json <<END
{"clock": {"end": 5}, "golden": [],
 "map": {"decay": 0, "points": [{"name": "A", "position": [1, 0, 0]}, {"name": "Locker 1", "position": [-30, 0, 0]},
                                {"name": "Locker 2", "position": [9, 0, 0]}]},
 "events": [{"at": 0, "type": "best", "agent": "M", "range": 20}, {"at": 1, "type": "best", "agent": "M", "range": 100},
            {"at": 2, "type": "best", "agent": "M", "range": 0.5}],
 "expect": [$1]}
END
    exits 1 interest check picks.json
}

test_a_missed_pick_says_what_was_picked_and_why_the_point_lost_where_it_came_closest() {
    three_picks '{"picks": "Locker 2"}'
    has out 'it picks A (2 times) and nothing' 'the pick in which Locker 2 came closest' 'At 1.0 s M picks A' \
        'It scores 0.91, and loses to A'
    three_picks '{"to": 0.5, "picks": "Locker 1"}'
    has out 'At 0.0 s M picks A' 'It scores 0, since it is out of range'
    lacks out closest
}

test_a_pattern_is_explained_by_the_best_point_that_fits_it() {
    three_picks '{"at": 1, "picks": "Locker *"}'
    has out 'its last pick, at 1.0 s, is A' 'Locker 2 is 9 away'
}

test_a_span_without_a_pick_is_told_the_last_one_before() {
    three_picks '{"from": 1.2, "to": 1.8, "picks": "A"}'
    has out 'it makes no pick then, and its last, at 1.0 s, is A' 'At 1.0 s M picks A'
}

# Two face the lamp, two the door and one nothing. Gone faces the lamp until 1 s.
five_and_one_who_leaves() {
    cat >share.json <<END
{"clock": {"end": 3}, "golden": [],
 "candidates": [{"name": "Lamp", "position": [1, 0, 0], "salience": 1}, {"name": "Door", "position": [-1, 0, 0], "salience": 1}],
 "observers": [{"name": "East 1"}, {"name": "East 2"}, {"name": "West 1", "forward": [-1, 0, 0]},
               {"name": "West 2", "forward": [-1, 0, 0]}, {"name": "Far", "position": [0, 99, 0]},
               {"name": "Gone", "present": [{"at": 0, "value": true}, {"at": 1, "value": false}]}],
 "expect": [$1]}
END
}

test_a_missed_share_says_who_looked_where_and_what_kept_them() {
    five_and_one_who_leaves '{"at": 0.5, "share": {"target": "Lamp", "min": 0.9}}'
    exits 1 interest check share.json
    has out 'but is 0.50; 2 look at Door and 1 at nobody' '2  looking at Door' 'West 1, West 2' \
        '2  Lamp scores under acquire' '1  Lamp is out of range'
}

test_a_share_is_of_those_who_are_there() {
    five_and_one_who_leaves '{"to": 0.9, "share": {"target": "Lamp", "min": 0.5, "max": 0.5}},
        {"from": 1, "share": {"target": "Lamp", "min": 0.4, "max": 0.4}}, {"at": 2, "share": {"target": null, "min": 0.2, "max": 0.2}}'
    exits 0 interest check share.json
}

test_an_expectation_of_one_who_is_not_there_cannot_pass() {
    five_and_one_who_leaves '{"at": 2, "observer": "Gone", "target": "Lamp"}'
    exits 1 interest check share.json
    has out 'Gone is not there to be tested at 2.0 s'
    five_and_one_who_leaves '{"observer": "Gone", "acquires": "Door"}'
    exits 1 interest check share.json
    has out 'Gone at 0.9 s'
}

run_tests
