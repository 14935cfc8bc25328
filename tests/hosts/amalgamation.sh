#!/bin/sh
# The two files under games' own flags. rules.mk also links the library's unit tests against them.
. tests/support/cli.sh

WARNINGS='-Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wcast-qual -Wcast-align
    -Wformat=2 -Wswitch-enum -Wimplicit-fallthrough -Wredundant-decls'
C_WARNINGS='-Wmissing-prototypes -Wstrict-prototypes -Wvla'

# quiet COMPILER ARGUMENT...: in a folder that holds only the amalgamation
quiet() {
    cp "$BUILD/interest.c" "$BUILD/interest.h" "$BUILD/interest.hpp" .
    # shellcheck disable=SC2086 # lists of words
    case $1 in
    *++) exits 0 "$@" $WARNINGS -Wold-style-cast -Wzero-as-null-pointer-constant ;;
    *) exits 0 "$@" $WARNINGS $C_WARNINGS ;;
    esac
}

test_it_compiles_without_a_warning_in_any_dialect() {
    for compiler in gcc clang x86_64-w64-mingw32-gcc; do
        for dialect in c11 gnu17 c2x; do
            quiet $compiler -std=$dialect -fsyntax-only interest.c
        done
    done
}

test_it_gives_the_same_bits_under_a_games_own_flags() {
    quiet clang -O2 -march=native -ffp-contract=fast -funsigned-char -c interest.c
    $CC -O1 -ffp-contract=off -I"$ROOT/include" -I"$ROOT/src" -I"$ROOT/tests" -o hash interest.o \
        "$ROOT/tests/cross/hash.c" "$ROOT/tests/support/awkward.c" -lm
    equal "$(./hash | cut -d ' ' -f 1)" "$(cat "$ROOT/tests/cross/hash.txt")"
}

test_the_headers_compile_as_cpp_without_a_warning() {
    echo '#include "interest.hpp"' >game.cpp
    quiet g++ -std=c++20 -fsyntax-only game.cpp
    quiet clang++ -std=c++17 -fno-exceptions -fno-rtti -fsyntax-only game.cpp
}

test_bad_seconds_are_refused_even_under_a_games_fast_maths() {
    cat >game.cpp <<'END'
#include "interest.hpp"
#include <cstdlib>
int main(int, char **argv) { return interest::to_milliseconds(std::atof(argv[1])) ? 0 : 1; }
END
    quiet clang++ -std=c++17 -O2 -ffast-math game.cpp
    exits 0 ./a.out 1.5
    for seconds in nan inf -inf 1e16; do exits 1 ./a.out $seconds; done
}

run_tests
