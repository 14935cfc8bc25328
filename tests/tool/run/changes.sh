#!/bin/sh
# A trace of changes leaves most steps out, and must still tell the story of its run.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh

# record FILE RUN ARGUMENT...   as a game would that does not say what its trace covers
record() {
    into=$1
    shift
    interest replay --format jsonl --detail changes "$@" |
        sed -E '/"(covers|first_step|last_step)"/d; s/,"others":[0-9]+//' >"$into"
}

# Both watch Cat from 0 to 10 s, but a bell takes Bob away from 6 to 7.5 s.
write_bell() {
    cat >bell.json <<'END'
{"clock": {"end": 10}, "observers": [{"name": "Ann"}, {"name": "Bob"}],
 "candidates": [{"name": "Cat", "attraction": 1}, {"name": "Bell", "attraction": 0.1, "observer": "Bob"}],
 "events": [{"at": 6, "candidate": "Bell"}]}
END
    record whole.jsonl bell.json
}

# A holds from 0 s on a score that could not acquire it, so the reset at 2 s ends that, until 6 s.
test_a_reset_that_is_no_change_still_ends_the_look() {
    cat >reset.json <<'END'
{"clock": {"hz": 1, "end": 8}, "events": [{"at": 2, "type": "reset"}],
 "profiles": {"default": {"attraction_weight": 0, "affinity_weight": 0}},
 "candidates": [{"name": "A", "salience": [{"at": 0, "value": 1, "ease": "hold"},
   {"at": 1, "value": 0.4, "ease": "hold"}, {"at": 6, "value": 1}]}]}
END
    sed 's/{"at": 2, "type": "reset"}//' reset.json >steady.json
    record reset.jsonl reset.json
    record steady.jsonl steady.json
    exits 1 interest diff steady.json reset.jsonl --format json
    has out '"steps": 9, "differing": 4' '"causes": {"reset": 4}' '"record": "reset", "t_ms": 2000'
    exits 1 interest diff reset.json steady.jsonl --format json
    has out '"steps": 9, "differing": 4'
    exits 0 interest diff reset.jsonl reset.jsonl
    has out 'the same at all 2 changes'
    exits 0 interest explain reset.jsonl --at 3
    has out 'Observer at 2.0 s' 'Looks at nothing.' NotRecorded
}

test_a_window_opens_with_the_targets_that_are_held() {
    write_bell
    record cut.jsonl bell.json --from 3
    record recut.jsonl whole.jsonl --from 3
    equal "$(sed '$d' recut.jsonl)" "$(sed '$d' cut.jsonl)"
    exits 0 interest explain whole.jsonl --candidate Cat --from 3 --to 5
    has out 'to Ann: 1 look, 2.0 s' 'to Bob: 1 look, 2.0 s'
    exits 0 interest replay whole.jsonl --from 3 --to 5
    lacks out steps
}

test_the_last_look_lasts_until_the_last_record() {
    write_bell
    exits 0 interest explain whole.jsonl --candidate Cat
    has out 'to Ann: 1 look, 7.5 s' 'may have gone on'
    exits 0 interest export whole.jsonl --as perfetto --observer Ann
    has out '"name":"Cat","cat":"target","dur":7500000'
}

test_nothing_is_compared_before_a_cut_trace_begins() {
    write_bell
    record cut.jsonl bell.json --from 3
    exits 0 interest diff bell.json cut.jsonl
    has out 'the same at all 142 steps' '60 steps of A before B begins'
    record late.jsonl "$ROOT/scenarios/stealth.json" --from 30
    exits 0 interest diff "$ROOT/scenarios/stealth.json" late.jsonl
    has out 'Every record that they share is the same' 'they make the same'
    interest replay "$ROOT/scenarios/stealth.json" --format jsonl --from 30 --to 45 -o middle.jsonl
    exits 0 interest diff "$ROOT/scenarios/stealth.json" middle.jsonl
    has out 'they make the same'
}

test_another_starting_memory_is_named_as_the_cause() {
    echo '{"clock": {"end": 1}, "observers": [{"name": "Ann", "memory": {"target": "Cat"}}],
        "candidates": [{"name": "Cat"}, {"name": "Dog"}]}' >cat.json
    sed 's/"target": "Cat"/"target": "Dog"/' cat.json >dog.json
    record cat.jsonl cat.json
    exits 1 interest diff cat.jsonl dog.json --format json
    has out '"causes": {"memory": 11}' '"record": "memory"'
}

run_tests
