#!/bin/sh
# Comparing runs that have parts, rollbacks and late joiners, or that cover different stretches.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh

# record FILE DETAIL ARGUMENT...
record() {
    into=$1 detail=$2
    shift 2
    interest replay --format jsonl --detail "$detail" -o "$into" "$@"
}

# trace FILE: a trace of changes with the lines of standard input, whose single quotes stand for double ones
trace() {
    awk 'BEGIN {print "{\047type\047:\047header\047,\047format\047:\047interest-trace\047,\047version\047:1,\047name\047:\047T\047,\047detail\047:\047changes\047}"}
        {print; steps += /Acquire/}
        END {print "{\047type\047:\047end\047,\047steps\047:" steps ",\047changes\047:" steps "}"}' | tr "'" '"' >"$1"
}

# acquires MS TARGET
acquires() {
    echo "{'type':'step','t_ms':$1,'observer':'G','decision':'Acquire','reason':'HighestScore','target':'$2','previous':null}"
}

# level NAME TARGET
level() {
    echo "{'type':'part','t_ms':0,'name':'$1'}"
    acquires 0 "$2"
}

# As release 1.0 wrote a trace: with nothing about what it covers.
without_coverage() {
    grep -vE '"type":"(covers|first_step|last_step)"' | sed 's/,"others":[0-9]*//'
}

write_idle() {
    cat >idle.json <<'END'
{"clock": {"end": 6}, "observers": [{"name": "Ann"}, {"name": "Idle"}],
 "candidates": [{"name": "Bell", "observer": "Ann", "salience": 1,
   "present": [{"at": 0, "value": false}, {"at": 1, "value": true}, {"at": 4, "value": false}]}]}
END
}

test_a_guess_that_was_rolled_back_is_no_difference() {
    { acquires 100 Dog; } | trace a.jsonl
    { acquires 100 Cat; echo "{'type':'rollback','t_ms':100}"; acquires 100 Dog; } | trace b.jsonl
    exits 0 interest diff a.jsonl b.jsonl --strict
    has out '0 steps rolled back' '1 step rolled back' 'Every record that they share is the same'
    exits 0 interest diff a.jsonl b.jsonl --format json
    has out '"rolled_back": 0' '"rolled_back": 1'
    { acquires 100 Dog; echo "{'type':'rollback','t_ms':100}"; acquires 100 Cat; } | trace b.jsonl
    exits 1 interest diff a.jsonl b.jsonl
    has out 'at 0.1 s, G: target is "Dog" in A and "Cat" in B'
}

test_a_difference_is_placed_in_its_part() {
    { level Market Dog; level Harbour Gull; } | trace a.jsonl
    { level Market Dog; level Harbour Crab; } | trace b.jsonl
    exits 1 interest diff a.jsonl b.jsonl
    has out 'in part 2, at 0.0 s, G: target' 'Targets of G in part 2' '1 of 2 changes'
    exits 1 interest diff a.jsonl b.jsonl --format json
    has out '{"observer": "G", "part": 2, "from_ms": 0' '"record": "step", "part": 2'
    exits 0 interest diff a.jsonl b.jsonl --part Market
}

test_a_run_that_begins_in_a_later_part_is_paired_by_its_name() {
    { level Market Dog; level Harbour Gull; } | trace whole.jsonl
    level Harbour Gull | trace dump.jsonl
    exits 0 interest diff dump.jsonl whole.jsonl
    has out '1 step of B in parts that A lacks (0.0 to 0.0 s in part 1)'
    level Harbour Crab | trace dump.jsonl
    exits 1 interest diff whole.jsonl dump.jsonl --part 2
    has out 'in part 2, at 0.0 s, G: target is "Gull" in A and "Crab" in B'
}

test_a_clock_that_restarts_is_compared_at_any_two_details() {
    interest stream --record inputs.jsonl >replies <<'END'
{"t_ms": 500, "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 600, "candidates": [{"name": "Dog", "salience": 1}]}
{"type": "reset"}
{"t_ms": 0, "candidates": [{"name": "Cat", "salience": 1}]}
END
    for detail in changes full; do
        record own.jsonl $detail inputs.jsonl
        exits 0 interest diff inputs.jsonl own.jsonl --strict
        has out 'the same at all 3 steps'
    done
}

# New leads Old by less than the switch margin, so whoever saw Old first keeps it.
test_one_who_joins_late_began_without_the_others_memory() {
    cat >host.json <<'END'
{"clock": {"end": 6}, "profiles": {"default": {"attraction_weight": 0, "affinity_weight": 0}},
 "candidates": [{"name": "Old", "salience": 0.8},
   {"name": "New", "salience": 0.9, "present": [{"at": 0, "value": false}, {"at": 1, "value": true}]}]}
END
    sed 's/"end": 6/"start": 3, "end": 6/' host.json >late.json
    exits 1 interest diff host.json late.json --format json
    has out "\"causes\": {\"B began without A's memory\": 31}"
    record late.jsonl changes late.json
    exits 1 interest diff late.jsonl host.json
    has out "31  A began without B's memory"
}

test_a_trace_of_changes_holds_nothing_beyond_what_it_covers() {
    write_idle
    record early.jsonl changes idle.json --to 2
    exits 0 interest diff idle.json early.jsonl
    has out 'the same at all 42 steps compared' '80 steps of A after B ends (2.1 to 6.0 s)'
    record idle.jsonl changes idle.json --observer Idle
    exits 0 interest diff idle.json idle.jsonl
    has out 'the same at all 61 steps compared' 'by observers that B lacks (0.0 to 6.0 s): Ann'
    exits 0 interest diff idle.json idle.jsonl --observer Idle --strict
}

test_a_trace_of_changes_that_says_nothing_is_trusted_only_if_it_counts_the_same_steps() {
    write_idle
    interest replay idle.json --format jsonl --detail changes --to 2 | without_coverage >early.jsonl
    exits 0 interest diff idle.json early.jsonl
    has out 'after B ends'
    sed 's/, {"at": 4, "value": false}//' idle.json >stays.json
    interest replay stays.json --format jsonl --detail changes | without_coverage >stays.jsonl
    exits 0 interest diff stays.json stays.jsonl --strict
    exits 1 interest diff idle.json stays.jsonl
    has out 'differently at 21 of 122 steps'
}

test_picks_are_compared_as_far_as_both_runs_cover() {
    cat >patrol.json <<'END'
{"clock": {"end": 10}, "roamers": [{"name": "Rex", "speed": 2, "linger": 1}],
 "map": {"visited": 1, "points": [{"name": "Here", "position": [2, 0, 0]}, {"name": "There", "position": [4, 0, 0]}]}}
END
    # Rex picks every two seconds: one to walk, and one to linger.
    record middle.jsonl steps patrol.json --from 3 --to 7
    exits 0 interest diff patrol.json middle.jsonl
    has out 'the same 2 picks' '4 picks of A that B does not cover'
    exits 1 interest diff patrol.json middle.jsonl --strict
    sed 's/"linger": 1/"linger": 9/' patrol.json >slow.json
    exits 1 interest diff slow.json middle.jsonl
    has out 'they differ at 2 of 2 picks' 'A  no more picks'
}

run_tests
