#!/bin/sh
# From a game to a regression test, and the README's example.
. tests/support/cli.sh

# build SOURCE: as the program `game`
build() {
    # shellcheck disable=SC2086 # each is a list of words
    $CC $CFLAGS -I"$ROOT/include" -o game "$ROOT/$1" "$BUILD/libinterest.a" -lm
}

test_the_embedding_example_is_under_40_lines_and_follows_the_slam_of_a_door() {
    [ "$(wc -l <"$ROOT/src/hosts/example.c")" -lt 40 ] || fail "it is too long"
    build src/hosts/example.c
    exits 0 ./game
    same out "$ROOT/tests/hosts/example.txt"
}

test_a_playtest_is_recorded_audited_retuned_exported_and_kept() {
    # The lead changes hands by 0.06 every second, for six: too small a margin switches five times.
    build tests/hosts/game.c
    ./game 0.01 >playtest.jsonl
    exits 0 interest audit playtest.jsonl
    has out "no violations"

    echo '{"switch_margin": 0.12}' >calmer.json
    exits 1 interest diff playtest.jsonl -p calmer.json --format json
    tr -d ' \n' <out >found
    has found '"changes":[6,1]'
    equal "$(grep -o '"a":"Bo","b":"Ann","cause":"switch_margin"' found | grep -c .)" 3

    # The scenario starts in mid-stare, and shares the game's profile file.
    mkdir scenarios
    echo '{"switch_margin": 0.01}' >guard.json
    exits 0 interest export playtest.jsonl --as scenario --from mark:twitchy --to 5.5 \
        -p guard.json -o scenarios/twitchy.json
    exits 0 interest check
    exits 0 interest replay scenarios/twitchy.json
    has out "0 acquires, 3 switches"

    # The test notices the fix, and the fixed game does what diff foretold.
    cp calmer.json guard.json
    exits 1 interest check
    has out twitchy
    ./game 0.12 >fixed.jsonl
    interest replay playtest.jsonl -p calmer.json --format jsonl >foretold.jsonl
    exits 0 interest diff fixed.jsonl foretold.jsonl
}

run_tests
