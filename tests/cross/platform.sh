#!/bin/sh
# usage: platform.sh build NAME   builds the command and the hash program for one platform
#        platform.sh check NAME   and then runs both; a missing tool is a failure like any other
set -eu
action=$1 name=$2
out=$CROSS/$name

cc=gcc ar=ar cflags=-O1 ldflags=-static threads=-pthread exe='' runner=''
case $name in
gcc-O[03] | clang-O[03]) cc=${name%-*} cflags="-${name#*-} -Werror" ldflags='' ;;
gcc-native | clang-native) cc=${name%-*} cflags='-O2 -march=native -Werror' ldflags='' ;;
musl) cc=musl-gcc ;;
i686) cc=i686-linux-gnu-gcc cflags='-O1 -msse2 -mfpmath=sse' ;;
aarch64) cc=aarch64-linux-gnu-gcc cflags=-O2 runner=qemu-aarch64 ;;
s390x) cc=s390x-linux-gnu-gcc runner=qemu-s390x ;;
windows)
    cc=x86_64-w64-mingw32-gcc ldflags='-static -s' threads='' exe=.exe runner=wine
    cflags='-O2 -Wno-float-conversion' # mingw's own isfinite() sets it off
    mkdir -p "$out"
    x86_64-w64-mingw32-windres tests/cross/windows.rc "$out/manifest.o"
    ldflags="$ldflags $out/manifest.o"
    WINEPREFIX=$(cd "$CROSS" && pwd)/wine
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    ;;
wasm)
    cc='clang --target=wasm32-wasi' ar=$(clang -print-prog-name=llvm-ar) threads='' exe=.wasm
    ldflags=-Wl,-z,stack-size=4194304,--stack-first runner='node --no-warnings tests/cross/wasi.mjs'
    ;;
*)
    echo "There is no platform named $name." >&2
    exit 2
    ;;
esac
case $cc in *-*-gcc) ar=${cc%gcc}ar ;; esac

build() {
    $MAKE -s BUILD="$out" CC="$cc" AR="$ar" CFLAGS="$cflags" LDFLAGS="$ldflags" EXE="$exe" \
        THREAD_FLAGS="$threads" CMOCKA_CFLAGS='' "$@"
}

set --
if [ "$cc" != gcc ] && [ "$cc" != clang ]; then
    build "$out/cJSON.o"
    set -- CJSON_LIBS="$out/cJSON.o" \
        CJSON_CFLAGS="-DCJSON_HIDE_SYMBOLS -isystem $CJSON_SOURCE -isystem $CJSON_SOURCE/.."
fi
build "$@" "$out/interest$exe" "$out/hash$exe"
[ "$action" = check ] || exit 0

wanted=$(cat tests/cross/hash.txt)
found=$($runner "$out/hash$exe" | tr -d '\r')
if [ "${found% *}" != "$wanted" ]; then
    echo "The hash is \"$found\", but tests/cross/hash.txt has $wanted."
    exit 1
fi
rm -rf "$out/場 é"
LC_ALL=C.UTF-8 $runner "$out/interest$exe" init "$out/場 é" >/dev/null
test -s "$out/場 é/golden/starter.jsonl"
$runner "$out/interest$exe" plot scenarios/showcase.json -p stable -p greedy | cmp - golden/showcase.compare.svg
$runner "$out/interest$exe" check >"$out/check.txt" || { cat "$out/check.txt" && exit 1; }
echo "hash $found; $(tail -n 1 "$out/check.txt" | grep .)"
