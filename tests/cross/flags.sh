#!/bin/sh
# Builds the library as a game would, with the game's flags alone. Each build must give the same
# bits, or be refused, or fail its self-check; and a refusal or failure must name the flag.
set -eu
out=$CROSS/flags
steps=100000
rm -rf "$out"
mkdir -p "$out"

# outcome CC FLAG...: the hash, or the words of the refusal or of the self-check
outcome() {
    cc=$1 runner=''
    shift
    case $cc in *aarch64*) runner='qemu-aarch64 -L /usr/aarch64-linux-gnu' ;; esac
    if ! $cc "$@" -Iinclude -Isrc -fsyntax-only src/lib/common/exact.c 2>"$out/errors"; then
        echo "refused: $(grep error: "$out/errors")"
        return
    fi
    host=$out/$(echo "$cc" | tr -cd 'a-z0-9').o
    [ -f "$host" ] || cat tests/cross/hash.c tests/support/awkward.c |
        $cc -O1 -ffp-contract=off -Iinclude -Isrc -Itests -c -o "$host" -x c -
    cat src/lib/common/*.c src/lib/kernel/*.c src/lib/map/*.c src/lib/state/*.c |
        $cc "$@" -Iinclude -Isrc -c -o "$out/library.o" -x c -
    # shellcheck disable=SC2086 # a list of words
    $cc $link_flags -o "$out/hash" "$host" "$out/library.o" -lm
    $runner "$out/hash" $steps || :
}

# expect PATTERN CC FLAG...
expect() {
    pattern=$1
    shift
    found=$(outcome "$@")
    echo "$* $link_flags: $found"
    # shellcheck disable=SC2254 # it is a pattern
    case $found in
    $pattern) tried=$((tried + 1)) ;;
    *) echo "That should have been: $pattern" && exit 1 ;;
    esac
}

tried=0 link_flags=''
same="$(outcome gcc -std=c11 -O1 -ffp-contract=off | grep -o '^[0-9a-f]\{16\} ')*"
arm=aarch64-linux-gnu-gcc

for compiler in gcc clang; do
    expect "$same" $compiler -O3 -march=native -ffp-contract=fast
    expect "$same" $compiler -Os -fno-math-errno -fno-trapping-math -funsigned-char
    expect 'refused*-ffast-math*' $compiler -ffast-math
    expect 'refused*-Ofast*' $compiler -Ofast
    expect 'refused*-ffinite-math-only*' $compiler -ffinite-math-only
done
expect "$same" $arm -O2
expect "$same" 'clang --target=aarch64-linux-gnu' -O2 -ffp-contract=fast
expect "$same" clang -O2 -march=native -ffast-math -fno-fast-math -w

for flag in -funsafe-math-optimizations -freciprocal-math -fno-signed-zeros -mfpmath=387 \
    -fsingle-precision-constant; do
    expect "refused*$flag*" gcc $flag
done
expect 'refused*-mfpmath=sse*' i686-linux-gnu-gcc
expect 'refused*-mfpmath=sse*' 'clang --target=i686-linux-gnu' -mno-sse2

# clang defines no macro for these.
for flag in -funsafe-math-optimizations -freciprocal-math -fno-signed-zeros -fno-honor-nans \
    -fno-honor-infinities; do
    expect "self-check*$flag*" clang -O1 $flag
done

# Linking with it turns on flush-to-zero for the whole program.
link_flags=-ffast-math
expect 'self-check*to zero*' gcc -O0
expect 'self-check*to zero*' $arm -O0
echo "$tried sets of flags give the same bits, or say why not"
