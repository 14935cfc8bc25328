#!/bin/sh
# Programs that were built with 1.0, on today's shared library and today's headers.
. tests/compat/releases.sh

OLD_SHARED=$RELEASE/build/libinterest.so.1.0.0

# build PROGRAM ARGUMENT...: with 1.0's headers and shared library
build() {
    program=$1
    shift
    $CC -O1 -ffp-contract=off -I"$RELEASE/include" -o "$program" "$@" "$OLD_SHARED" -lm
}

# with LIBRARY COMMAND...: runs it as if that library were the one installed
with() {
    mkdir -p lib
    ln -sf "$1" lib/libinterest.so.1
    shift
    LD_LIBRARY_PATH=$PWD/lib "$@"
}

test_its_hash_program_prints_its_hash() {
    build hash -I"$RELEASE/tests" -I"$RELEASE/src" "$RELEASE/tests/cross/hash.c" \
        "$RELEASE/tests/support/awkward.c"
    exits 0 with "$SHARED" ./hash
    equal "$(cut -d ' ' -f 1 out)" "$(cat "$RELEASE/tests/cross/hash.txt")"
}

test_its_example_and_its_recording_game_run() {
    build example "$RELEASE/src/hosts/example.c"
    exits 0 with "$SHARED" ./example
    same out "$RELEASE/tests/hosts/example.txt"
    build game "$RELEASE/tests/hosts/game.c"
    with "$OLD_SHARED" ./game 0.01 >old.jsonl
    with "$SHARED" ./game 0.01 >new.jsonl
    exits 0 interest diff old.jsonl new.jsonl --strict
}

test_a_game_that_it_saved_goes_on_as_it_would_have() {
    build saves "$ROOT/tests/compat/saves.c"
    with "$OLD_SHARED" ./saves write >expected
    has expected MinimumDwell Picked
    exits 0 with "$SHARED" ./saves resume
    same out expected
}

# Its status is a set of bits. 4 alone is a change that is compatible, such as a new function.
test_abidiff_finds_no_incompatible_change() {
    abidiff --no-added-syms "$OLD_SHARED" "$SHARED" >out 2>err || [ $? = 4 ] || fail "abidiff objects"
}

# abidiff gives a moved member the same status as a use of reserved bytes, so this tells them apart.
test_its_declarations_still_hold() {
    $CC -E -I"$RELEASE/include" "$RELEASE/include/interest/interest.h" |
        awk '/^# [0-9]/ { ours = /include\/interest\//; next } ours' |
        awk -f "$ROOT/tests/compat/declarations.awk" >declarations.c
    has declarations.c ie_candidate.position IE_HIGHER_PRIORITY ie_map_saved_counts
    exits 0 "$CC" -std=c11 -fsyntax-only -I"$ROOT/include" declarations.c
}

test_its_cpp_compiles_with_todays_headers() {
    # shellcheck disable=SC2046 # a list of words
    exits 0 "$CXX" -std=c++17 -fsyntax-only -I"$ROOT/include" -I"$RELEASE/tests" \
        $(pkg-config --cflags cmocka) "$RELEASE/tests/hosts/cpp.cpp"
}

run_tests
