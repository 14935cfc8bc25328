#!/bin/sh
# Observers who come and go, and what a scenario counts for the kernel: seeds, repeats and watchers.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh

# trace DETAIL [OPTION]...: of s.json
trace() {
    exits 0 interest replay s.json --format jsonl --detail "$@"
}

test_one_who_is_not_present_does_not_look_and_returns_with_a_fresh_memory() {
    echo '{"clock": {"hz": 1, "end": 5}, "candidates": [{"name": "Cat", "attraction": 1}],
        "observers": [{"name": "Ann", "present": [{"at": 0, "value": false}, {"at": 1, "value": true},
            {"at": 2.5, "value": false}, {"at": 5, "value": true}]}]}' >s.json
    trace steps
    equal "$(sed -n 's/{"type":"\([a-z]*\)","t_ms":\([0-9]*\)000.*/\1\2/p' out | tr '\n' ' ')" 'step1 step2 leave3 step5 '
    equal "$(grep -c '"decision":"Acquire"' out)" 2
}

test_an_observer_has_a_seed_only_where_its_profile_has_variety() {
    echo '{"clock": {"end": 0}, "observers": [{"name": "Ann"}, {"name": "Bob"}]}' >s.json
    trace inputs -o plain.jsonl
    lacks plain.jsonl '"seed"'
    trace inputs --set variety=0.5
    equal "$(sed -n 's/.*"seed":"\([0-9]*\)".*/\1/p' out | sort -u | count_lines)" 2
    interest replay plain.jsonl --format jsonl --detail inputs --set variety=0.5 -o retuned.jsonl
    same out retuned.jsonl
}

# repeats OBSERVER: the count at each of its steps
repeats() {
    grep "\"candidate\".*\"observer\":\"$1\"" out | sed 's/.*"event_repeats":\([0-9]*\).*/\1/; s/^{.*/0/' | tr -d '\n'
}

test_repeats_are_counted_by_each_observers_own_events_and_profile() {
    echo '{"clock": {"hz": 1, "end": 6}, "candidates": [{"name": "Tap"}],
        "profiles": {"slow": {"habituation": 0.5, "forget_after": 9}, "quick": {"habituation": 0.5, "forget_after": 3}},
        "observers": [{"name": "Ann", "profile": "slow"}, {"name": "Bob", "profile": "quick"}, {"name": "Cy", "profile": "quick"}],
        "events": [{"at": 0, "candidate": "Tap"}, {"at": 1, "candidate": "Tap"}, {"at": 2, "candidate": "Tap"},
                   {"at": 4, "candidate": "Tap", "observer": "Cy"}, {"at": 5, "candidate": "Tap"}]}' >s.json
    trace full
    equal "$(repeats Ann) $(repeats Bob) $(repeats Cy)" '0122233 0122200 0122344'
    trace full --set habituation=0
    lacks out event_repeats
}

run_tests
