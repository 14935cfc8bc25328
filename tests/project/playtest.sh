#!/bin/sh
# A whole game's playtest, from tests/hosts/town.c: a crowd, a map, two levels and two peers.
. tests/support/cli.sh

town() {
    # shellcheck disable=SC2086 # each is a list of words
    [ -x town ] || $CC $CFLAGS -I"$ROOT/include" -o town "$ROOT/tests/hosts/town.c" "$BUILD/libinterest.a" -lm
    ./town "$@"
}

test_two_peers_are_in_sync_until_one_input_is_wrong() {
    for peer in steady rollback wrong; do town $peer >$peer.jsonl; done
    exits 0 interest diff steady.jsonl rollback.jsonl --strict
    has out "select the same at all 11554 steps" "same 24 picks" 3048
    # Frame 13 of the second level.
    exits 1 interest diff steady.jsonl wrong.jsonl
    tr '\n' ' ' <out >said
    has said "in part 2, at 1.3 s" 'candidate "Thief": salience is 0.75 in A and 0 in B'
    exits 0 interest diff steady.jsonl wrong.jsonl --part Market --strict
}

test_the_bug_key_explains_a_look_and_a_pick_and_becomes_a_test() {
    town rollback dump.jsonl >/dev/null
    exits 0 interest audit dump.jsonl
    has out "no violations"
    # The thief shouts at 1 s and 2 s, the second time from near the gate.
    exits 0 interest explain dump.jsonl --at mark:bug-1.5s --observer 'Folk 90'
    has out "Looks at Thief" Novelty
    exits 0 interest explain dump.jsonl --at mark:bug --agent Ada
    has out "Ada picks Gate" "a noise at 2.0 s"
    mkdir scenarios
    exits 0 interest export dump.jsonl --as scenario --from mark:bug-0.5s -o scenarios/bug.json
    has scenarios/bug.json '"picks"' '"Gate"'
    exits 0 interest check
}

run_tests
